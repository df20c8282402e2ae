"""What goes in comes back: through training, a folder, a command and a file's name."""

import json

import pytest
from PIL import Image

import ariel_core
from ariel_core import ArielError

LINES = ["Hello, NASA!", "\u200b", "⟨empty⟩", "\u200d\u2060", "\xad", "It is ⟨empty⟩."]


@pytest.mark.parametrize("kind", ["counts", "ngram", "lstm"])
def test_every_sentence_comes_back_as_it_was_written(ariel, tmp_path, kind):
    space = ariel_core.train(LINES, kind, epochs=1, progress=False)
    assert space.decode(space.encode(LINES)) == LINES
    text, model = "".join(f"{line}\n" for line in LINES), ("--model", tmp_path)
    ariel("train", "--kind", kind, "--epochs", 1, "--out", tmp_path, stdin=text)
    points = ariel("encode", *model, stdin=text).stdout
    assert [json.loads(line)["text"] for line in points.splitlines()] == LINES
    assert ariel("decode", *model, stdin=points).stdout == text


def test_the_bom_of_a_second_file_is_no_part_of_a_sentence(ariel, tmp_path):
    joined = "\ufeffHello.\n" * 2
    ariel("train", "--kind", "counts", "--out", tmp_path, stdin=joined)
    points = ariel("encode", "--model", tmp_path, stdin=joined).stdout
    assert [json.loads(line)["bits"] for line in points.splitlines()] == [0, 0]


def test_the_empty_sentence_keeps_its_name_where_that_is_no_sentence(ariel, tmp_path):
    ariel("train", "--kind", "ngram", "--out", tmp_path, stdin="Hello!")
    point = ariel("encode", "--model", tmp_path, stdin="⟨empty⟩").stdout
    assert json.loads(point)["text"] == ""
    assert ariel("decode", "--model", tmp_path, stdin=point).stdout == "⟨empty⟩\n"


def test_lower_case_leaves_out_what_it_makes_empty():
    assert ariel_core.train(LINES[:3], keep_case=False).box("hello, nasa!").volume == 1
    with pytest.raises(ArielError, match=r"nothing is left.*keep_case=True"):
        ariel_core.train(LINES[1:3], keep_case=False)


@pytest.mark.parametrize(
    "make",
    [
        lambda out: ariel_core.train(["A"], dim=3, out=out),
        lambda out: ariel_core.train(["A"], "lstm", dim=3, epochs=1, out=out),
        lambda out: ariel_core.record("abc", dim=3, out=out),
        lambda out: ariel_core.load("abc", dim=3),
        lambda out: ariel_core.from_grammar("S -> 'A'", dim=3),
    ],
)
def test_a_folder_remembers_its_dimension(ariel, tmp_path, make):
    space = make(out := tmp_path / "m")
    if not out.exists():
        space.save(out)
    assert ariel_core.load(out).decode(space.encode(["A"])) == ["A"]
    assert len(json.loads(ariel("encode", "--model", out, stdin="A").stdout)["point"]) == 3
    assert ariel_core.load(out, dim=5).dim == 5


def test_a_file_holds_what_its_name_says(tmp_path):
    view = ariel_core.load("abc", dim=2).map()
    view.save(tmp_path / "a.PNG", width=320)
    with Image.open(tmp_path / "a.PNG") as image:
        assert image.format == "PNG"
    compared = ariel_core.compare({"AriEL": ariel_core.load("abc")}, ["A", "B", "AB"], samples=10)
    for thing, name in [(view, "b.jpg"), (view, "b.csv"), (compared, "b.png")]:
        with pytest.raises(ArielError, match=r"cannot be written as.*End the name in \.html"):
            thing.save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["a.PNG"]


@pytest.mark.parametrize(
    "call",
    [
        lambda path: ariel_core.load("abc").map().save(path, overwrite="no"),
        lambda path: ariel_core.load("abc").map().save(path, overwrite=["no"]),
        lambda path: ariel_core.train(path, as_is="false"),
        lambda path: ariel_core.train(path, keep_case="no"),
        lambda path: ariel_core.load("abc", stop_at_sentence_end="off"),
    ],
)
def test_a_word_is_not_taken_for_true(tmp_path, call):
    (path := tmp_path / "a.html").write_text("mine")
    with pytest.raises(ArielError, match="is True or False"):
        call(path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    "name", ["a\0.html", "a\ud800.html", "a" * 5000 + ".html"], ids=["NUL", "half", "long"]
)
@pytest.mark.parametrize(
    "call",
    [
        lambda path: ariel_core.load("abc").map().save(path),
        lambda path: ariel_core.load("abc").save(path),
        lambda path: ariel_core.record("abc", out=path),
        lambda path: ariel_core.train(["A"], out=path),
        ariel_core.train,
        ariel_core.load,
    ],
)
def test_a_path_that_cannot_exist_is_refused(tmp_path, call, name):
    with pytest.raises(ArielError):
        call(tmp_path / name)


def test_a_pictures_title_has_a_limit():
    with pytest.raises(ArielError, match="1,000,000 characters and the limit is 300"):
        ariel_core.load("abc").map().figure(title="a" * 10**6)


@pytest.mark.parametrize(
    "call",
    [
        lambda space, endless: space.decode(endless),
        lambda space, endless: space.decode([endless]),
        lambda space, endless: space.encode(endless),
        lambda space, endless: ariel_core.train(endless),
        lambda space, endless: ariel_core.diversity({"AriEL": space}, dims=endless),
        lambda space, endless: ariel_core.from_function(print, endless),
    ],
)
def test_a_list_has_a_limit(call):
    with pytest.raises(ArielError):
        call(ariel_core.load("abc"), range(10**30))


def test_a_rival_that_changes_a_capital_has_not_given_the_sentence_back(monkeypatch):
    rival = ariel_core.train(["The cat.", "A dog."], "ae", 2, epochs=1, progress=False)
    monkeypatch.setattr(rival, "decode", lambda codes: ["the cat."] * len(codes))
    compared = ariel_core.compare({"AE": rival}, ["The cat.", "A dog."], samples=5)
    assert compared.table().loc["AE", ["reconstruction", "noise"]].tolist() == [0, 0]
