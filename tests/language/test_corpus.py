import gzip
import io
import json
import os
import re
import textwrap
import zipfile

import openpyxl
import pyarrow.parquet
import pytest

from ariel_core.cli.reading import as_flag
from ariel_core.errors import ArielError, worded
from ariel_core.language.corpus.options import Limits, Options
from ariel_core.language.corpus.reader import read_text
from ariel_core.language.corpus.split import split
from ariel_core.language.normal_form import LATEST

A, B = "Is it red, or blue?", "Où est le café ?"
CLEAN = ["is it red , or blue ?", "où est le café ?"]


def text_of(content, name="", limits=None, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return read_text(io.BytesIO(content), name, Options(**options), limits)


def read(content, name="", column=None, limits=None, **options):
    return list(map(LATEST, text_of(content, name, limits, column=column, **options).sentences))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def excel(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def parquet(columns, **options):
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), content, **options)
    return content.getvalue()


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
        ("a.csv", f"review\n{A}\n{B}"),
        ("a.csv", f'"Survey, as of May"\ntext\n"{A}"\n{B}'),
        ("a.csv", f'Survey, as of May\nid,text,n\n1,"{A}",5\n2,{B},6'),
        ("a.csv", f',0\n0,"{A}"\n1,{B}'),
        ("a.csv", f'0,1\n"{A}",1\n{B},0'),
        ("a.csv", f'id, text\n1, "{A}"\n2, {B}'),
        ("a.csv", 'text,n\n"Is it\nred,\n\nor blue?",1\n"Où est\nle\ncafé ?",2'),
        ("a.tsv", 'text\tn\n"Is it\nred,\n\nor blue?"\t1\n"Où est\nle\ncafé ?"\t2'),
        ("a.tsv", f'"id"\t"text"\n1\t"{A}"\n2\t"{B}"'),
        ("a.tsv", f"question\t{A}\nstatement\t{B}"),
        ("a.json", json.dumps({"text": [A, B]})),
        ("a.json", json.dumps([[A], [B]])),
        ("a.json", json.dumps([["id", "text"], [1, A], [2, B]])),
        ("a.json", json.dumps([A.split(), B.split()])),
        ("a.jsonl", lines({"text": A.split()}, {"text": B.split()})),
        ("games.jsonl", lines({"qas": [{"q": A, "a": "No"}]}, {"qas": [{"question": B}]})),
    ],
)
def test_every_format_however_it_is_saved(name, content):
    assert read(content, name) == CLEAN
    assert read("\ufeff" + content.replace("\n", "\r\n"), name) == CLEAN
    assert read(gzip.compress(content.encode()), f"{name}.gz") == CLEAN
    assert read(zipped({"README.md": "Hi", "__MACOSX/._a": "", f"d/a{name}": content})) == CLEAN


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
        ("a.csv", "Hello, how are you?\nFine, thank you.\nGood bye", "--format lines"),
        ("a.csv", "Hello,how are you?\nFine,thank you.\nGood bye", "Line 3 has 1 cell"),
        ("", "Question, please\nWell, I think so\nNo, it is blue", "--format lines"),
        ("a.csv", f"Review text\n{B}\n{B}", "--header.*--no-header"),
        ("a.csv", f"Hi\n{B}\n{B}", "--header.*--no-header"),
        ("a.json", json.dumps([[A, B], [B, A]]), "--column all"),
        ("a.zip", zipped({"a.txt": A, "b.txt": B}), "2 files, 'a.txt', 'b.txt'"),
        ("a.zip", zipped({"a.zip": zipped({"a.txt": A})}), "twice over"),
        ("a.docx", zipped({"[Content_Types].xml": ""}), "Word"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        ("a.xlsx", excel(one=[[A]], two=[[B]]), r"--sheet\) from: 'one', 'two'"),
        ("a.xlsx", zipped({"xl/workbook.xml": "<"}), "Excel file is damaged"),
        ("a.parquet", parquet({"text": [A]})[:-9], "Parquet file is damaged"),
        ("a.zip", zipped({"a.txt": "x" * 2_000_000}), "over the limit of 1 MB"),
        ("a.xlsx", excel(s=[["long text " * 3000]] * 50), "over the limit of 1 MB"),
        ("a.xlsx", excel(s=[[A]] * 1001), "over 1,000 rows"),
        ("a.parquet", parquet({"text": ["long text " * 3000] * 50}), "over the limit of 1 MB"),
        ("a.parquet", parquet({"text": [["long text " * 3000] * 50]}), "over the limit of 1 MB"),
        ("a.parquet", parquet({"text": [A] * 1001}), "over 1,000 rows"),
        pytest.param("a.txt", "x" * 60_000, "Line 1.*limit", id="long"),
        pytest.param("a.gz", gzip.compress(b"x" * 2_000_000), "over the limit of 1 MB", id="bomb"),
        pytest.param("a.txt", "\n" * 2000, "over 1,000 lines", id="many"),
    ],
)
def test_bad_files_name_their_cause(name, content, message):
    with pytest.raises(ArielError) as refusal:
        read(content, name, limits=Limits(megabytes=1, lines=1000))
    assert re.search(message, worded(refusal.value, as_flag))
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content", "sentences", "labels"),
    [
        (
            "a.tsv",
            "statement\tIt is a dog\nquestion\tWhat is it\nstatement\tIt is red",
            ["It is a dog", "What is it", "It is red"],
            ["statement", "question", "statement"],
        ),
        (
            "",
            "Question, is it red?\nWell, I think so.\nNo, it is blue.",
            ["Question, is it red?", "Well, I think so.", "No, it is blue."],
            [],
        ),
        (
            "a.tsv",
            'text\tn\n"Stop, he said\t1\nIt rained\t2\na 5" nail\t3',
            ['"Stop, he said', "It rained", 'a 5" nail'],
            [],
        ),
        (
            "a.tsv",
            'text\tn\n"Stop, he said\t1\nIt rained\t2\na nail of 5"\t3',
            ['"Stop, he said', "It rained", 'a nail of 5"'],
            [],
        ),
        ("a.csv", "Hi\nIt was great\nHi", ["Hi", "It was great", "Hi"], []),
        ("a.csv", "id,said\n0,Hi\n1,It rained.", ["Hi", "It rained."], []),
        ("a.csv", "review\nIt was great\nIt was bad", ["It was great", "It was bad"], []),
        (
            "a.csv",
            "文本,标签\n今天下雨了,天气\n我想喝茶,饮食",
            ["今天下雨了", "我想喝茶"],
            ["天气", "饮食"],
        ),
        (
            "a.csv",
            "Hi,greet\nHow are you,greet\nSee you,leave",
            ["Hi", "How are you", "See you"],
            ["greet", "greet", "leave"],
        ),
        (
            "",
            '[["book a table", "food"], ["is it raining", "weather"]]',
            ["book a table", "is it raining"],
            ["food", "weather"],
        ),
        ("a.jsonl", lines([A, 1], [B, 1]), [A, B], ["1", "1"]),
        ("", '{"text": ["what", "is", "it"]}', ["what is it"], []),
        ("", '{"sentences": ["Yes", "No"]}', ["Yes", "No"], []),
        ("", json.dumps({"text": [A, B], "label": [0, 1]}), [A, B], ["0", "1"]),
        ("", "__label__spam win a prize", ["win a prize"], ["spam"]),
        ("a.txt", "hi __label__a __label__b\n\n__label__c , ho", ["hi", "ho"], ["a, b", "c"]),
        (
            "chat.jsonl",
            lines(
                {
                    "messages": [
                        {"role": "system", "content": "Be kind."},
                        {"role": "user", "content": A},
                    ]
                },
                {
                    "messages": [
                        {
                            "role": "assistant",
                            "content": [{"type": "text", "text": B}, {"type": "image"}],
                        }
                    ]
                },
            ),
            [A, B],
            ["user", "assistant"],
        ),
        (
            "a.xlsx",
            excel(s=[["Survey"], [], ["id", "Text", "Label"], [1, A, 0], [2, B]]),
            [A, B],
            ["0", ""],
        ),
        ("a.zip", zipped({"a.xlsx": excel(s=[[None, A], [None, B]])}), [A, B], []),
        (
            "a.parquet",
            parquet({"id": [1, 2, 3], "said": [A, None, B], "label": [7, 8, 9]}),
            [A, B],
            ["7", "9"],
        ),
        (
            "",
            parquet({"text": [A, B]}, use_dictionary=False, column_encoding="DELTA_BYTE_ARRAY"),
            [A, B],
            [],
        ),
        ("", parquet({"messages": [[{"role": "user", "content": A}]]}), [A], ["user"]),
        ("", parquet({"text": [["what", "is", "it"]]}), ["what is it"], []),
    ],
)
def test_sentences_and_labels(name, content, sentences, labels):
    text = text_of(content, name)
    assert (text.sentences, text.labels) == (sentences, labels or [""] * len(sentences))


def test_each_option_settles_what_its_refusal_asked():
    clauses = "Hello, how are you?\nFine, thank you."
    assert text_of(clauses, "a.csv", format="lines").sentences == clauses.split("\n")
    assert text_of(clauses, "a.csv", format="csv", header=False).labels == ["Hello", "Fine"]
    assert read(f"Review text\n{A}\n{B}", "a.csv", header=True) == CLEAN
    assert len(read(f"Hello\n{A}\n{B}", "a.csv", header=False)) == 3
    assert read(json.dumps([[A, B], [A, B]]), column="all") == CLEAN * 2
    assert read(excel(one=[["x"]], two=[[A], [B]]), sheet="TWO") == CLEAN
    assert read("文本,标签\n下雨,天气\n喝茶,饮食", "a.csv", "文本") == ["下雨", "喝茶"]
    table = f"text;mood;label\n{A};sad;x\n{B};glad;y"
    assert [text_of(table, label=it).labels for it in ("2", "none")] == [["sad", "glad"], ["", ""]]


def test_the_report_tells_the_format_the_columns_and_the_first_three():
    table = "Survey;\ntext;label\n" + "".join(f"Room {n}\x1b;{n % 2}\n" for n in range(4))
    assert text_of(table, "a.csv").report().splitlines() == [
        "Read 4 sentences from a.csv as CSV with semicolons, column 'text', "
        "with 2 labels from 'label'.",
        *(f"  'Room {n}\\x1b'  label '{n % 2}'" for n in range(3)),
        "Line 1, 'Survey', is taken for a title.",
    ]


STORY = [
    "Mr. Hale left the well-known house at 3.15 that day, and he did not look back even once.",
    "“Where are you going?” she asked.",
    "It rained.",
    "今天下雨了。",
]


@pytest.mark.parametrize("width", [54, 10_000])
def test_prose_is_noticed_and_split_whether_wrapped_or_not(width):
    novel = "\n\n".join([textwrap.fill(" ".join(STORY), width)] * 3)
    assert "--split sentences" in text_of(novel).report(as_flag)
    assert 'split="sentences"' in text_of(novel).report()
    assert text_of(novel, split="lines").remarks() == []
    assert text_of(novel, split="sentences").sentences == STORY * 3
    assert text_of("\n".join(STORY)).remarks() == []


def test_a_paragraph_of_any_length_and_a_cell_are_split_too():
    assert text_of(" ".join(STORY * 700), split="sentences").sentences == STORY * 700
    text = text_of('text,label\n"It rained.\nWe left.",x', "a.csv", split="sentences")
    assert (text.sentences, text.labels, text.numbers) == (
        ["It rained.", "We left."],
        ["x"] * 2,
        [2] * 2,
    )


@pytest.mark.parametrize(
    ("long", "limit"),
    [("x" * 2_000_000, "50,000 characters"), ("a " * 600, "512 tokens")],
    ids=["cell", "tokens"],
)
def test_a_long_row_is_named_or_skipped_and_counted(ariel, tmp_path, long, limit):
    (tmp_path / "a.csv").write_text(f"id,text\n1,{B}\n\n2,{long}\n3,{B}", "utf-8")
    command = ("train", tmp_path / "a.csv", "--kind", "counts", "--out", tmp_path / "m")
    refusal = f"a.csv: Line 4 is over the limit of {limit}. To pass over such rows, add --skip-long"
    assert f"Error: {tmp_path}{os.sep}{refusal}" in ariel(*command).stderr
    told = ariel(*command, "--skip-long").stderr
    assert "Read 2 sentences" in told
    assert "Skipped 1 as too long, the first in line 4." in told


def test_the_split_is_by_distinct_sentence_and_training_keeps_its_repeats():
    sentences = [str(n) for n in range(1000)] * 3
    train, validation, test = split(sentences)
    assert (len(train), len(validation), len(test)) == (920 * 3, 30, 50)
    assert len({*train, *validation, *test}) == 1000
    assert split(sentences[::-1]) == (train, validation, test)


@pytest.mark.parametrize("odd", ["Café", "café.", "cafe\u0301", "ｃａｆé"])
def test_a_label_that_is_typed_another_way_is_the_same_class(odd):
    text = text_of(f"text;label\n{A};{odd}\n{B};café\n{A};café\n{B};.\n{A};", "a.csv")
    assert text.labels == ["café", "café", "café", ".", ""]
    assert "were taken for one" in text.remarks()[0]
