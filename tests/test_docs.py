import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_tables_are_those_of_the_stored_results():
    page = (ROOT / "docs/results.md").read_text("utf-8")
    script = runpy.run_path(ROOT / "benchmarks/tables.py")
    for table in [*script["tables"](), *script["lab_tables"]()]:
        assert table in page


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
