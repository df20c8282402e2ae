import re

import ariel_core
from ariel_core.bundled import shipped_names
from ariel_core.viewer.page import SUMMARIES, described


def test_each_shipped_language_model_has_a_summary():
    assert set(SUMMARIES) == {
        n for n in shipped_names() if not re.search("-(v?ae|transformer)-", n)
    }


def test_a_folder_does_not_get_the_summary_of_its_namesake(tmp_path):
    ariel_core.train(["a b"], "counts").save(tmp_path / "abc")
    assert described(ariel_core.load(tmp_path / "abc").language)["summary"] == ""
    assert described(ariel_core.load("abc").language)["summary"] == SUMMARIES["abc"]
