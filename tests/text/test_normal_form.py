import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core.text.normal_form import FIRST, LATEST

RELEASED = Path(__file__).with_name("format_1")  # written by 0e238a1, from the lines below
LINES = ["我想喝茶。", "यह घर है।", "İyi — ‘tea’"]


@pytest.mark.parametrize(
    ("text", "words", "shown"),
    [
        ("我想喝茶。", "我 想 喝 茶 。", "我想喝茶。"),
        ("यह घर है।", "यह घर है ।", "यह घर है ।"),
        ("น้ำที่", "น้ ำ ที่", "น้ำที่"),
        ("コーヒーが好き", "コ ー ヒ ー が 好 き", "コーヒーが好き"),
        ("他说：“有 3.5 个 Cat……”", "他 说 ： “ 有 3.5 个 cat … … ”", "他说：“有3.5个cat … … ”"),
        ("“好……”", "“ 好 … … ”", "“好……”"),
        ("안녕 하세요?", "안녕 하세요 ?", "안녕 하세요 ?"),
        ("İSTANBUL I\u0307yi", "istanbul iyi", "istanbul iyi"),
        ("\u200fكيف حالك؟ ٣٫٥، نعم", "كيف حالك ؟ ٣٫٥ ، نعم", "كيف حالك ؟ ٣٫٥ ، نعم"),
        ("צה״ל—col·legi", "צה״ל — col·legi", "צה״ל — col·legi"),
        ("ሰላም። Բարեւ։", "ሰላም ። բարեւ ։", "ሰላም ። բարեւ ։"),
    ],
)
def test_words_of_every_script(text, words, shown):
    assert (LATEST.split(text), LATEST(text)) == (words.split(), shown)


@given(st.text("aİ1.,。我น้\u0301\u0307…“ ๒٫") | st.text())
def test_what_is_shown_has_the_same_words(text):
    assert LATEST.split(LATEST(text)) == LATEST.split_normal(LATEST(text)) == LATEST.split(text)


@given(st.text(st.characters(max_codepoint=127)))
def test_the_versions_agree_on_ascii(text):
    assert LATEST(text) == FIRST(text) == LATEST(f"{text} é").removesuffix("é").strip()


@pytest.mark.parametrize("kind", ["counts", "lstm"])
def test_a_new_model_has_the_new_form(tmp_path, kind):
    ariel_core.train(LINES, kind, keep_case=False, epochs=1, out=tmp_path, progress=False)
    space = ariel_core.load(tmp_path)
    trace = space.trace(space.encode(["我想 喝茶。"])[0])
    assert (trace.text, len(trace.tokens), trace.canonical) == ("我想喝茶。", 5, True)
    assert json.loads((tmp_path / "model.json").read_bytes())["vocabulary"]["normal_form"] == 2


def test_a_folder_that_the_release_wrote_keeps_its_form(ariel, tmp_path):
    stored = (RELEASED / "points.jsonl").read_text("utf-8")
    encoded = ariel("encode", "--model", RELEASED, "--dim", 2, stdin="\n".join(LINES)).stdout
    assert list(map(json.loads, encoded.splitlines())) == list(map(json.loads, stored.splitlines()))
    decoded = ariel("decode", "--model", RELEASED, stdin=stored).stdout
    assert decoded.splitlines() == ["我想喝茶 。", "यह घर है।", "i̇yi — ‘tea'"]
    ariel_core.load(RELEASED).save(tmp_path)
    copy, card = (json.loads((path / "model.json").read_bytes()) for path in (tmp_path, RELEASED))
    assert copy == card | {"format": 6, "dim": 16}
