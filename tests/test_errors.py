import pickle

import pytest

import ariel_core
from ariel_core.cli.reading import as_flag
from ariel_core.corpus.options import ChoiceNeeded
from ariel_core.errors import Advice, ArielError, Option, as_argument, check_each, located, worded
from user_models.preview import as_control

WORDINGS = as_argument, as_flag, as_control


@pytest.mark.parametrize(
    ("option", "words"),
    [
        (Option("sheet"), [" (sheet=)", " (--sheet)", ""]),
        (
            Option("column", "all"),
            ['use column="all"', "add --column all", "choose the column “all”"],
        ),
        (
            Option("skip_long", True),
            ["use skip_long=True", "add --skip-long", "tick “Skip long rows”"],
        ),
        (
            Option("header", False),
            ["use header=False", "add --no-header", "choose “Is data” for “First row” under More"],
        ),
    ],
)
def test_each_front_end_words_an_option_its_own_way(option, words):
    assert [wording(option) for wording in WORDINGS] == words


def test_an_error_keeps_its_data_when_it_is_located_and_sent_to_another_process():
    def refuse(_):
        raise ChoiceNeeded(Advice("Choose a sheet", Option("sheet"), "."), "sheet", "ab")

    with pytest.raises(ChoiceNeeded) as refusal, located("a.xlsx"):
        check_each([1, 2], "row", refuse)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (type(error), error.option, error.choices) == (ChoiceNeeded, "sheet", ["a", "b"])
    assert error.args == (str(error),) == ("a.xlsx: Row 1: Choose a sheet (sheet=).",)
    assert worded(error, as_flag) == "a.xlsx: Row 1: Choose a sheet (--sheet)."


def test_a_users_own_text_is_never_reworded(tmp_path):
    (tmp_path / "a.csv").write_text("--column,--skip-long,{0}\nso long,au revoir,1", "utf-8")
    with pytest.raises(ArielError) as refusal:
        ariel_core.train(tmp_path / "a.csv", header=True)
    for wording in WORDINGS:
        assert worded(refusal.value, wording).endswith("from: '--column', '--skip-long', '{0}'.")


def test_the_command_names_its_own_flags(ariel, tmp_path):
    (text := tmp_path / "a.txt").write_text("so long", "utf-8")
    assert "or add --force." in ariel("eval", "--model", "abc", "--out", text).stderr
    train = ("train", text, "--kind", "counts", "--dim", 2, "--out", tmp_path / "m")
    assert "Train it without one (--dim)." in ariel(*train).stderr
