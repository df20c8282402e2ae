import json
from pathlib import Path
from types import SimpleNamespace

import pytest


def read(name):
    """Return a notebook's cells. Importing `nbformat` for this would take seconds."""
    notebook = json.loads((Path(__file__).parents[2] / f"docs/{name}.ipynb").read_bytes())
    return [
        SimpleNamespace(**cell | {"source": "".join(cell["source"])}) for cell in notebook["cells"]
    ]


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", ())


def test_the_solutions_differ_only_in_the_exercises():
    for blank, solved in zip(read("homework"), read("homework-solutions"), strict=True):
        assert (blank != solved) == is_exercise(blank)


# For each exercise in turn: changes to its solution that are still right, and some that are wrong.
RIGHT = [
    [("return counts", "return {word: n / 7 for word, n in counts.items()}")],
    [("return after[prefix[-1] if prefix else None]", "return dict(after[(None, *prefix)[-1]])")],
    [
        ("Fraction(3, 4) * Fraction(1, 5)", "0.15"),
        ("Fraction(1, 3)", "0.333"),
        ("Fraction(1, 3)", "1 / 3"),
        ('"dogs"', '"Dogs "'),
    ],
    [("math.log2(weights[word] / sum", "math.log2(1.0 * weights[word] / sum")],
    [("return len(parts) > 2 and", "return len(parts) > 2 and 1 *")],
    [
        (", 1 - sum(found.low for found in even))", ", 1)"),
        ("min(", "max("),
        ("high = min(", "high = 1  # "),
        ("high = min(", "high = Fraction(3, 5)  # "),
        ("low = sum(", "low = 0.57  # "),
    ],
]
WRONG = [
    [
        ("[*text.split(), END]", '[*["the"] * len(text.split()), END]'),
        ("[*text.split(), END]", "text.split()"),
        ("in train", "in test"),
        ("return counts", "return counts if len(prefix) < 2 else {END: 1}"),
    ],
    [
        ("+= 1", "= after[last][word] * 2 + 1"),
        ("in train", "in train[:200]"),
        ("+= 1", '+= 1 + (word == "near")'),
        ("prefix[-1]", "prefix[0]"),
    ],
    [("Fraction(1, 5)", "Fraction(1, 4)"), ("Fraction(1, 3)", "0.3"), ('"dogs"', '"dogs sing"')],
    [("math.log2", "math.log"), (", END]", "]"), ("len(sentences)", "200")],
    [
        ("parts[1].endswith", "parts[-2].endswith"),
        ("return len(parts) > 2 and", "return len(parts) < 4 or"),
    ],
    [
        ("7, 9]", "7]"),
        ("found.high", "found.low"),
        ("low > 0.5 or", "low > 0.7 or"),
        ("low = sum(", "low = 0.58  # "),
    ],
]


@pytest.mark.slow
def test_each_check_takes_right_answers_and_refuses_blank_and_wrong_ones():
    blanks, cells, names = read("homework"), read("homework-solutions"), {}
    changes = iter(zip(RIGHT, WRONG, strict=True))

    def passes(answer, check):
        try:
            exec(answer, own := dict(names))
            exec(check, own)
        except AssertionError:
            return False
        return True

    for i, cell in enumerate(cells):
        if is_exercise(cell):
            (right, wrong), check = next(changes), cells[i + 1].source
            assert not passes(blanks[i].source, check)
            for old, new in right + wrong:
                assert old in cell.source
                assert passes(cell.source.replace(old, new), check) == ((old, new) in right), new
        if cell.cell_type == "code":
            exec(cell.source, names)
    scores, shares = names["scores"], names["shares"]
    assert scores["unigram"] > scores["bigram"] > scores["LSTM"]
    assert shares["bigram"] < 0.85 < 0.95 < shares["LSTM"]
