import json

import pytest

from ariel_core.cli.options import versus


def test_the_probabilities_of_alternatives(ariel):
    printed = ariel("probability", "--model", "abc", "--starts", "A", "--starts", "BC").stdout
    assert printed == "starts with 'A': 60%\nstarts with 'BC': 25%\n"
    found = json.loads(ariel("probability", "--model=abc", "--contains=C", "--json").stdout)
    assert found["low"] <= 0.6 <= found["high"]


def test_what_is_cut_off_is_told_and_a_pattern_is_refused(ariel):
    command = ["probability", "--model=abc", "--max-tokens=1", "--contains"]
    assert "40% found before the length limit, and 60% is cut off" in ariel(*command, "B").stdout
    found = json.loads(ariel(*command, "B", "--json").stdout)
    assert found["sampling_interval"] + found["interval"] == pytest.approx([0.4, 0.4, 0.4, 1])
    assert "regular expression" in ariel(*command, "(A|B)").stderr


def test_the_likeliest_follow_a_reshaping(ariel):
    first, *_, summary = ariel("likeliest", 2, "--model", "abc", "--min-p", 0.5).stdout.splitlines()
    assert (first, summary) == ("37.5%  AC", "Together they cover 52.5%. The order is proven.")


def test_the_second_side_of_a_contrast_differs_only_in_what_is_given(ariel, tmp_path):
    command = ["contrast", "--model", "abc", "--prompt", "A", "--versus", "--top-k 1"]
    found = json.loads(ariel(*command, "--json", "--out", tmp_path / "pair.svg").stdout)
    assert found["distance"] == pytest.approx(35 / 60)
    assert "B: “A” · abc · top-k 1" in (tmp_path / "pair.svg").read_text("utf-8")
    assert "already exists" in ariel(*command, "--out", tmp_path / "pair.svg").stderr
    assert "at least" in ariel("contrast", "--model=replies-nurse", "--versus=replies-pilot").stdout


def test_the_second_side_can_switch_a_flag_off():
    first = {"chat": True, "stop_at_sentence_end": True, "template_options": {"a": 1}}
    assert versus("base", first) == first | {"model": "base"}
    second = versus("--no-chat --no-stop-at-sentence-end", first)
    assert second == {"chat": False, "stop_at_sentence_end": False, "template_options": {}}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["probability"], "--starts or --contains"),
        (["likeliest", "--model", "toy-ae-16"], "Only a language model"),
        (["contrast", "--versus", "--prompt 'is"], "Check its quotes"),
        (["contrast", "--versus", "--heat 2"], "No such option"),
    ],
)
def test_a_bad_command_is_told_why(ariel, command, message):
    assert message in ariel(*command).stderr
