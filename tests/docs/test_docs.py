import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_tables_are_those_of_the_stored_results():
    page = (ROOT / "docs/results.md").read_text("utf-8")
    script = runpy.run_path(ROOT / "benchmarks/tables.py")
    for table in [*script["tables"](), *script["lab_tables"]()]:
        assert table in page


@pytest.mark.slow
def test_the_examples_of_the_command_line_run(ariel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    poems = [f"The {a} {b} sleeps." for a in ("old", "red", "wet") for b in ("cat", "sea", "town")]
    Path("poems.txt").write_text("\n".join(poems))
    block = re.search(r"```sh\n(.*?)```", (ROOT / "docs/cli.md").read_text("utf-8"), re.S)[1]
    printed = []
    for line in block.splitlines():
        piped = None
        for program, *arguments in map(shlex.split, line.split(" | ")):
            if program == "echo":
                (piped,) = arguments
            else:
                result = ariel(*arguments, stdin=piped)
                assert result.exit_code == 0, result.output
                piped = result.stdout
        printed.append(piped)
    assert printed[0] == "is it huge and teal ?\n"
    assert Path("report.html").exists()
    assert Path("planes.pdf").read_bytes().startswith(b"%PDF")
    assert Path("site/index.html").exists()


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
