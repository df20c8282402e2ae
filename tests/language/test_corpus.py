import gzip
import io
import json

import pytest

from ariel_core import ArielError
from ariel_core.language.corpus.reader import Limits, read_sentences
from ariel_core.language.corpus.split import split

A, B = "Is it red, or blue?", "Où est le café ?"
CLEAN = ["is it red , or blue ?", "où est le café ?"]


def read(content, name="", column=None, limits=None):
    content = content if isinstance(content, bytes) else content.encode()
    return read_sentences(io.BytesIO(content), name, column, limits)


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"{A}\n\n  \n{B}"),
        ("a.csv", f'id,Text\n1,"{A}"\n,\n2,{B}\n'),
        ("a.CSV", f"Survey;\nas of May;\n\nQUESTION;n\n{A};1\n{B};2\n"),
        ("a.csv", f"sentence\n{A}\n{B}\n"),
        ("a.csv", f"id;what they said\n1;{A}\n2;{B}\n"),
        ("a.csv", f'text,n\n"Is it red,\nor blue?",1\n{B},2\n'),
        ("a.tsv", f"1\t{A}\n2\t{B}\n"),
        ("", f"label\ttext\nx\t{A}\ny\t{B}\n"),
        ("a.jsonl", lines({"Text": A}, {"text": None}, {"text": B, "id": 2})),
        ("a.jsonl", lines(A, B)),
        ("", json.dumps([A, B], indent=2)),
        ("vqa.json", json.dumps({"info": {}, "questions": [{"question": A}, {"question": B}]})),
        ("games.jsonl", lines({"qas": [{"q": A, "a": "No"}]}, {"qas": [{"question": B}]})),
    ],
)
def test_every_format_however_it_is_saved(name, content):
    assert read(content, name) == CLEAN
    assert read("\ufeff" + content.replace("\n", "\r\n"), name) == CLEAN
    assert read(gzip.compress(content.encode()), f"{name}.gz") == CLEAN


def test_a_chosen_column():
    table = f"en;fr\nhello there;{A}\ngood day;{B}\n"
    assert read(table, "a.csv", "FR") == read(table, "a.csv", "2") == CLEAN
    assert read(lines({"x": A, "text": "no"}, {"x": B}), column="x") == CLEAN


def test_plain_text_that_looks_like_something_else():
    assert read("[Music] la, la\n{x} y") == ["[ music ] la , la", "{ x } y"]
    assert read("question, please\nhello there") == ["question , please", "hello there"]
    assert read('id\ttext\n1\t"Hi" she said', "a.tsv") == ['" hi " she said']


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "no sentence"),
        ("a.txt", f"fine\n{B}".encode("cp1252"), "Line 2 is not UTF-8.*Save"),
        ("a.csv", f"text\n{B}".encode("utf-16"), "Line 1 is not UTF-8"),
        ("a.json", json.dumps([A]).encode("utf-16"), "not UTF-8"),
        ("a.xlsx", b"PK\x03\x04", "Excel"),
        ("a.gz", gzip.compress(b"some text")[:-6], "damaged"),
        ("a.csv", "en,fr\nhello there,bon jour\nso long,au revoir", "Choose the text column.*'en'"),
        ("a.csv", f"id,text\n1,{B}\n2,{A}\n3,{B}", "Line 3 has 3 cells"),
        ("a.csv", "id\n1\n2", "No column is obviously the text"),
        ("a.csv", f'id,text\n1,"open\n2,{B}', "Line 2.*quotation marks"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "Line 2: This is not valid JSON"),
        ("a.jsonl", lines({"text": "a"}, {"body": "b"}), "Line 2.*'body'"),
        ("a.jsonl", lines({"text": 5}), "A sentence was expected"),
        ("a.jsonl", '{"text": "\\ud800"}', "half of a character"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("a.txt", "x" * 60_000, "Line 1.*limit", id="long"),
        pytest.param("a.gz", gzip.compress(b"x" * 2_000_000), "over the limit of 1 MB", id="bomb"),
        pytest.param("a.txt", "\n" * 2000, "over 1,000 lines", id="many"),
    ],
)
def test_bad_files_name_their_cause(name, content, message):
    with pytest.raises(ArielError, match=message):
        read(content, name, limits=Limits(megabytes=1, lines=1000))


def test_the_split_is_by_distinct_sentence_and_training_keeps_its_repeats():
    sentences = [str(n) for n in range(1000)] * 3
    train, validation, test = split(sentences)
    assert (len(train), len(validation), len(test)) == (920 * 3, 30, 50)
    assert len({*train, *validation, *test}) == 1000
    assert split(sentences[::-1]) == (train, validation, test)
