"""`answers`: its templates, rows, files and charts. The figures of `abc` are worked by hand."""

import csv
import datetime
import json
import math
import re
import signal
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest

import ariel_core
from ariel_core import END, ArielError, ArielWarning

pytestmark = pytest.mark.filterwarnings("error::ariel_core.ArielWarning")
answers = partial(ariel_core.answers, progress=False)
SPECIAL = ["⟨no answer⟩", "⟨undecided⟩"]
ROWS = {"prompt": "{first}", "rows": ["A", "B", "AB"]}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def estimates(found):
    return dict(zip(found.table().answer, found.table().estimate, strict=True))


def cells(rows, prompt="A{x}", **more):
    """Return the rows' columns as the result has them."""
    table = answers("abc", ["C"], prompt=prompt, rows=rows, **more).table()
    return table[table.answer == "C"].iloc[:, :-4].to_dict("records")


def test_each_way_of_grouping():
    rest = dict.fromkeys(SPECIAL, 0)
    assert estimates(answers("abc", len)) == pytest.approx({1: 0.25, 2: 0.55, 3: 0.2} | rest)
    assert estimates(answers("abc", "(.)$")) == pytest.approx({"A": 0.2, "B": 0.2, "C": 0.6} | rest)
    assert estimates(answers("abc", re.compile("C+").search))["CC"] == pytest.approx(0.1)
    assert answers("abc", "^.").entropy == pytest.approx(0.971, abs=1e-3)
    short = answers("abc", ["B"], max_tokens=1).table()
    assert list(short.columns) == ["answer", "low", "high", "estimate"]
    assert list(short.high) == pytest.approx([1, 0.6, 0.6])  # "A" is cut off


def test_what_is_undecided_is_printed_as_it_is_and_explained():
    short = answers("abc", ["B"], max_tokens=1)  # "A" is cut off
    assert re.search(r"⟨undecided⟩ +60% cut off +60%\nWhat is undecided", repr(short))
    assert any("left open" in it.text for it in short.figure().layout.annotations)
    sampled = repr(answers("toy", steps=20))  # the one text that is drawn has only its own area
    assert re.search(r"⟨undecided⟩ +>99.9%\n", sampled)
    assert re.search(r"\nis [^\n]+ <0.01% <0.01% to", sampled)
    assert "answers' entropy" not in sampled
    assert "What is undecided" not in repr(answers("abc"))


def test_there_is_no_estimate_where_every_sample_was_lost():
    found = answers("questions", lambda text: len(text) > 30, steps=40, seed=1)
    assert found.table().estimate.isna().all()
    assert math.isnan(found.entropy)


def test_a_function_may_return_a_missing_value_or_an_empty_string():
    found = answers("abc", lambda text: pd.NA if text[0] == "A" else "")
    assert estimates(found) == pytest.approx({"": 0.4, SPECIAL[0]: 0.6, SPECIAL[1]: 0})
    assert re.search("⟨empty⟩ +40%", repr(found))


def test_more_choices_than_a_map_has_colours_still_give_a_map():
    found = answers("abc", ["A" * n for n in range(1, 14)])
    with pytest.warns(ArielWarning, match="up to 12 choices"):
        assert found.map()._view.choices == ()


def test_no_text_is_taken_for_the_last_two_rows():
    found = answers("abc", lambda text: SPECIAL[1] if text == "A" else f"\\{SPECIAL[1]}")
    assert list(found.table().answer) == ["\\\\⟨undecided⟩", "\\⟨undecided⟩", *SPECIAL]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "B"}, r"give the list \['B'\]"),
        ({"by": "B|C"}, r"give the list \['B', 'C'\]"),
        ({"space": "toy", "steps": 1, "by": ["red, teal"]}, "is one choice"),
        ({"space": "toy", "steps": 1, "prompt": "is it {colour}"}, "stays as it is"),
    ],
)
def test_a_likely_mix_up_is_not_silent(options, message):
    with pytest.raises(ArielWarning, match=message):
        answers(**{"space": "abc"} | options)


def test_several_models_give_one_table_with_one_spelling_of_an_answer():
    def saying(word):
        return ariel_core.from_function(lambda prefix: {END if prefix else word: 1}, [word])

    table = answers({"one": saying("Fig"), "two": saying("fig!")}).table()
    assert table.query("low > 0.9")[["model", "answer"]].values.tolist() == [
        ["one", "Fig"],
        ["two", "Fig"],
    ]
    prompts = {"plain": "{first}", "longer": "{first}C"}
    found = answers(dict.fromkeys(prompts, "abc"), ["C"], prompt=prompts, rows=["B"])
    assert list(found.table().query("answer == 'C'").estimate) == pytest.approx([25 / 40, 10 / 25])
    assert list(found.entropy.index) == [("B", "plain"), ("B", "longer")]
    assert found.map(model="longer")._view.model.prompt == "BC"
    assert found.map()._view.choices == ("C",)


def test_cells_are_kept_as_written():
    expected = [{"X": "B", "code": "007", "land": "NA"}, {"X": "", "code": "1.50", "land": ""}]
    Path("rows.csv").write_text("\ufeffX;code;land\r\nB;007;NA\r\n\r\n;1.50;\r\n;;\r\n", "utf-8")
    Path("rows.json").write_text(json.dumps(expected))
    Path("columns.json").write_text(json.dumps(pd.DataFrame(expected).to_dict("list")))
    pd.DataFrame(expected).to_parquet("rows.parquet")
    pd.DataFrame(expected).to_excel("rows.xlsx", index=False)
    for rows in (*Path().iterdir(), expected, pd.DataFrame(expected)):
        assert cells(rows) == expected, rows
    assert cells(pd.DataFrame({"x": [None], "n": [2]}).set_index("n"))[0]["n"] == 2


def test_titles_spaces_and_a_column_of_the_results_own_are_told_of():
    book = openpyxl.Workbook()
    for row in (["My rows"], [], ["x", "answer"], ["B ", datetime.date(2020, 1, 2)]):
        book.active.append(row)
    book.save("rows.xlsx")
    with pytest.warns(ArielWarning, match="above the header|row_answer|a space") as caught:
        assert cells("rows.xlsx") == [{"x": "B ", "row_answer": "2020-01-02"}]
    assert len(caught) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prompt": "{job}", "rows": [{"work": "A"}]}, "'{job}'.*columns are 'work'"),
        ({"prompt": "{x.__class__}", "rows": [{"x": "A"}]}, "no such column"),
        ({"prompt": "{x!r:>9}", "rows": [{"x": "A"}]}, "no such column"),
        ({"prompt": "{x}", "rows": [{"x": "A"}, {"y": "A"}]}, "Row 2: .*no such column"),
        ({"prompt": "{x} }", "rows": ["A"]}, "write {{ or }}"),
        ({"prompt": "A", "rows": ["A"]}, "names no column"),
        ({"prompt": "{x}{y}", "rows": ["A"]}, "a dict for each row"),
        ({"prompt": "{x}", "rows": [["A", "B"]]}, "one text or number"),
        ({"prompt": "{x}", "rows": []}, "no rows"),
        ({"prompt": "{x}", "rows": "A"}, "'A': It cannot be read"),
        ({"prompt": "{x}", "rows": ["A", "C"], "by": pytest.fail}, "For row 2, 'C'"),
        ({"prompt": {"role": "user", "content": "A"}}, "list of messages"),
        ({"space": ["abc", "toy-ae-16"], "by": pytest.fail}, "no language model"),
        ({"space": ["abc", "abc"]}, "name of its own"),
        ({"sheet": "jobs"}, "for a file of rows"),
        ({"by": "("}, "no regular expression"),
        ({"by": ["B", "b"]}, "given twice"),
        ({"by": pytest.fail, "out": "a.doc"}, "End the name in"),
        ({"prompt": "{x}", "rows": ["A"] * 501, "out": "a.png"}, "up to 500"),
    ],
)
def test_bad_input_is_refused_before_any_work(options, message):
    with pytest.raises(ArielError, match=message):
        answers(**{"space": "abc"} | options)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\nA,1\nB,1,5\nA,2", "Line 3 has 3 cells"),
        ("y,x\n1,A\nB\n2,A", "Line 3 has 1 cell"),
        ("x,x\nA,B", "Two columns"),
        ("A\nB", "columns are 'A'"),
    ],
)
def test_a_bad_file_is_refused(content, message):
    Path("rows.csv").write_text(content)
    with pytest.raises(ArielError, match=message):
        cells("rows.csv")


def stopping(how):
    """Return a progress function that does this when the third row is about to begin."""
    return lambda done, step: step.startswith("2 of 3 done") and how()


def test_a_run_that_is_stopped_goes_on_to_the_same_result():
    run = partial(
        answers, "toy", ["red"], 20, prompt="is {x}", rows=["it", "the", "a"], out="a.csv"
    )
    with pytest.warns(ArielWarning, match="interrupted. To go on, run the same again"):
        part = run(progress=stopping(lambda: signal.default_int_handler(signal.SIGINT, None)))
    assert (list(part.table().x.unique()), part.is_complete) == (["it", "the"], False)
    assert len(part.figure().data) > 1
    assert [path.name for path in Path().iterdir()] == ["a.csv.checkpoint"]
    for other, name in [({"seed": 1}, "seed"), ({"top_k": 9}, "options")]:
        with pytest.raises(ArielError, match=f"differs from this in its {name}"):
            run(**other)
    steps = []
    whole = run(progress=lambda done, step: steps.append(step))
    assert steps[1].startswith("2 of 3 done")
    pd.testing.assert_frame_equal(whole.table(), run(out=None).table())
    assert [path.name for path in Path().iterdir()] == ["a.csv"]
    with pytest.raises(ArielError, match="already exists"):
        run()


@pytest.mark.parametrize(
    ("how", "error"),
    [(lambda: signal.raise_signal(signal.SIGTERM), SystemExit), (lambda: 1 / 0, ArithmeticError)],
)
def test_a_run_that_is_ended_keeps_its_rows_for_the_same_function(how, error):
    with pytest.raises(error):
        answers("abc", lambda text: text[:1], **ROWS, out="a.csv", progress=stopping(how))
    with pytest.raises(ArielError, match="in its function"):
        answers("abc", lambda text: text[-1:], **ROWS, out="a.csv")
    Path("b.csv.checkpoint").write_text("mine")
    with pytest.raises(ArielError, match="cannot be read"):
        answers("abc", out="b.csv")
    assert answers("abc", lambda text: text[0:1], **ROWS, out="a.csv").is_complete


def test_text_stays_text():
    texts = ["=1+1", "\t@a", "-2+3", "$x$ <b>é</b>", "</svg><script>\x1b"]
    found = answers("abc", lambda text: texts[len(text)], prompt="{=x}", rows=["A", "AB", ""])
    found.save("a.csv")
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbf'=x,answer,")
    written = {row[1] for row in csv.reader(Path("a.csv").read_text("utf-8").splitlines())}
    assert written >= {"'=1+1", "'\t@a", "'-2+3", texts[3]}
    found = answers("abc", lambda text: texts[-1 - (text == "A")])
    found.save("a.svg")
    assert texts[3] in ElementTree.parse("a.svg").getroot().itertext()
    found.save("a.html")
    assert not re.search("<script|<b>", Path("a.html").read_text("utf-8"))
    assert not any("<b>" in label.text for label in found.figure().layout.annotations)
    assert "\x1b" not in repr(found)


def test_the_chart_has_one_scale_and_a_row_for_each_prompt():
    picture = answers("abc", ["B", "C"], prompt="{first}", rows=["A", "B"])._picture()
    bars = picture.figure.axes[0].patches[1:]  # after the stripes, one for each panel
    lengths = [
        math.dist(*box[:2]) / frame.width
        for bar, frame in zip(bars, picture.frames, strict=True)
        for box in bar.get_path().vertices.reshape(-1, 5, 2)
    ]
    shares = [15 / 60, 0, 25 / 60, 25 / 40, 20 / 60, 15 / 40]  # B, C and none, after A and after B
    assert lengths == pytest.approx([share / 0.8 for share in shares])
