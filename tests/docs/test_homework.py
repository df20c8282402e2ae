from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient


def read(name):
    return nbformat.read(Path(__file__).parents[2] / f"docs/{name}.ipynb", as_version=4)


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", ())


def test_the_solutions_differ_only_in_the_exercises():
    for blank, solved in zip(read("homework").cells, read("homework-solutions").cells, strict=True):
        assert (blank != solved) == is_exercise(blank)


@pytest.mark.slow
def test_each_check_fails_on_the_blank_and_passes_on_the_solution():
    blanks, notebook = read("homework").cells, read("homework-solutions")
    cells, checks = [], []
    for i, cell in enumerate(notebook.cells):
        if is_exercise(cell):
            checks.append(nbformat.v4.new_code_cell(blanks[i + 1].source))
            checks[-1].metadata.tags = ["raises-exception"]
            cells += [nbformat.v4.new_code_cell(blanks[i].source), checks[-1]]
        cells.append(cell)
    claims = """
assert scores["unigram"] > scores["bigram"] > scores["LSTM"], scores
assert shares["bigram"] < 0.85 and shares["LSTM"] > 0.95, shares"""
    notebook.cells[:] = [*cells, nbformat.v4.new_code_cell(claims)]
    NotebookClient(notebook, timeout=300).execute()
    assert [check.outputs[-1].get("ename") for check in checks] == ["AssertionError"] * 5
