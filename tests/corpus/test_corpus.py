import datetime
import gzip
import io
import json
import os
import re
import tarfile
import textwrap
import zipfile

import openpyxl
import pandas as pd
import pyarrow.parquet
import pytest

import ariel_core
from ariel_core.api import reading
from ariel_core.cli.reading import as_flag
from ariel_core.corpus.options import FileLimits, Options
from ariel_core.corpus.reader import read_text
from ariel_core.corpus.split import split
from ariel_core.errors import ArielError, worded
from ariel_core.text.normal_form import LATEST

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


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def excel(merged=(), **sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(content)
    return content.getvalue()


def parquet(columns, metadata=None, **options):
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns, metadata=metadata), content, **options)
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
        ("a.pptx", zipped({"[Content_Types].xml": ""}), "kind of document is not read"),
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
        read(content, name, limits=FileLimits(megabytes=1, lines=1000))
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


SAID = ["„Wir gehen“, sagte sie.", "It  rained ALL day!", "今日は 雨 です。", "We left early."]
MOODS = ["calm", "sad", "sad", "calm"]
NONE = [""] * 4
FRAME = pd.DataFrame({"said": SAID, "mood": MOODS})
PAIRS = FRAME.to_numpy().tolist()


def each(form, start=""):
    return start + "".join(form.format(*row) for row in zip(range(1, 5), SAID, MOODS, strict=True))


def classes(*names):
    features = {"label": {"_type": "ClassLabel", "names": names}, "gone": {"_type": "Value"}}
    return {"huggingface": json.dumps({"info": {"features": features}})}


AS_WRITTEN = {
    "a question over answers.csv": (each('3/{0}/2026 9:05:00 PM CET,"{1}"\n', "Time,Why?\n"), NONE),
    "a usual name over numbers.csv": (each('{0},"{1}"\n', "Sentence,Said\n"), NONE),
    "a usual name over codes.csv": (each("Q{0};{1};{2}\n", "Question;Said;Class\n"), MOODS),
    "a series.csv": (pd.Series(SAID).to_csv(index=False), NONE),
    "a series below a title.csv": ("Answers\n" + pd.Series(SAID).to_csv(index=False), NONE),
    "a fence.tsv": (each("{1}\t{2}\n", "```tsv\n") + "```\n", MOODS),
    "a gap in a column.json": (json.dumps(FRAME.to_dict() | {"mood": {1: "x"}}), ["", "x", "", ""]),
    "no name, and a header of its own": (each('"{1}",{2}\n', "review,mood\n"), MOODS),
    "no name, and one column": (each("{1}\n", "Comments\n"), NONE),
    "two titles above a column.csv": (each("{1}\n", "My survey\nMay\nfeedback\n"), NONE),
    "a title that is a usual name.csv": (each("{1};{2}\n", "Feedback;\nsaid;mood\n"), MOODS),
    "arrays of one cell.json": (json.dumps([["said"], *([it] for it in SAID)]), NONE),
    "arrays below a title.json": (json.dumps([["My survey"], ["said", "mood"], *PAIRS]), MOODS),
    "labels of two words.csv": (each("{1};so {2}\n", "said;class\n"), [f"so {it}" for it in MOODS]),
    "no header and a gap.csv": (each("{2};{1}\n").removeprefix("calm"), ["", *MOODS[1:]]),
    "errors.csv": (each("{1};#REF!\n#N/A;{2}\n", "text;label\n"), NONE),
    "an id that recurs.jsonl": (lines(*({"image_id": 7, "q": it} for it in SAID)), NONE),
    "wrapped.json": (json.dumps({"names": ["a"], "rows": FRAME.to_dict("records")}), MOODS),
    "wrapped twice.json": (json.dumps({"info": {"v": 1}, "result": {"hits": PAIRS}}), MOODS),
    "pairs under a usual name.json": (json.dumps({"sentences": PAIRS}), MOODS),
    "paragraphs.json": (json.dumps({"sentences": [SAID[:2], SAID[2:]]}), NONE),
    "columns as lists.json": (json.dumps(FRAME.to_dict("list")), MOODS),
    "an index of names.json": (FRAME.set_axis(list("abcd")).to_json(), MOODS),
    **{
        f"a frame by {orient}.json": (FRAME.to_json(orient=orient), MOODS)
        for orient in ("columns", "index", "records", "split", "table", "values")
    },
    **{
        f"a series by {orient}.json": (FRAME.said.to_json(orient=orient), NONE)
        for orient in ("index", "split", "table")
    },
    "subrip": (each("{0} \n00:00:0{0},000 --> 00:00:0{0},500\n{{\\an8}}<i>{1}</i>\n\n"), NONE),
    "webvtt": (
        each("NOTE a b\n\nc{0}\n00:0{0}.000 --> 00:09.000\n<v A>{1}\n\n", "WEBVTT\n\n"),
        NONE,
    ),
    "conllu": (each("# sent_id = {0}\n# text = {1}\n1\tWe" + "\t_" * 8 + "\n\n"), NONE),
    "bytes": (parquet({"text": [it.encode() for it in SAID], "png": [b"\x89\xff"] * 4}), None),
    "class names": (
        parquet({"text": SAID, "label": [1, 0, -1, None]}, classes("sad", "calm")),
        ["calm", "sad", "", ""],
    ),
    "dates": (
        excel(s=[["When", "How was it?"], *([datetime.date(2026, 5, 1), it] for it in SAID)]),
        None,
    ),
    "merged labels": (excel(["B3:B4"], s=[["said", "mood"], *PAIRS]), MOODS),
    "a merged text": (excel(["A1:A2"], s=[PAIRS[0], [None, "calm"], *PAIRS[1:]]), MOODS),
    "a side note": (excel(s=[["said", "mood"], [*PAIRS[0], None, "ask Ann"], *PAIRS[1:]]), MOODS),
    "clutter.zip": (zipped({"a/Thumbs.db": "x", "desktop.ini": "x", "b": each("{1}\n")}), NONE),
    "a.tar": (tarred({"./a.csv": FRAME.to_csv(), "./._a.csv": "x", "./LICENSE": "x"}), MOODS),
    "a.tgz": (gzip.compress(tarred({"a.txt": each("{1}\n")})), NONE),
}


@pytest.mark.parametrize("name", AS_WRITTEN)
def test_each_sentence_comes_as_it_was_written(name):
    content, labels = AS_WRITTEN[name]
    text = text_of(content, name)
    assert text.sentences == SAID
    assert labels is None or text.labels == labels


def test_what_a_spreadsheet_could_not_work_out_is_told():
    rows = [["text"], ["It_x000D_\nrained."], ["#DIV/0!"], ["=A2"], ["We left."], ["#N/A"]]
    text = text_of(excel(s=rows))
    assert text.sentences == ["It\nrained.", "We left."]
    formulas, errors = text.remarks()
    assert "no stored value count as empty: 1, from A4 on" in formulas
    assert errors == "Skipped 2 with an error such as #N/A, the first in row 3."


def test_a_cue_or_a_tree_is_put_together():
    cue = "{0}\n00:00:01,000 --> 00:00:02,000\n{1}\n\n".format
    film = cue(1, "Tom &amp; I\nleft") + cue(2, "early. Why?") + cue(3, "")
    assert text_of(film).sentences == ["Tom & I left", "early. Why?"]
    assert "Left out cues in which nothing is said (1)." in text_of(film).remarks()
    assert text_of(film, split="sentences").sentences == ["Tom & I left early.", "Why?"]
    words = [("1-2", "im"), ("1", "in"), ("2", "dem"), ("3", "Haus")]
    tree = "".join("\t".join([*word, *"_" * 8]) + "\n" for word in words)
    assert text_of(tree).sentences == ["in dem Haus"]


def test_a_label_that_first_comes_late_is_read():
    records = [{"text": A}] * 300 + [{"text": B, "label": "late"}]
    assert text_of(lines(*records)).labels[-2:] == ["", "late"]


def test_a_chosen_key_may_be_of_a_turn_or_of_the_list_around_it():
    parts = [{"type": "text", "text": A}, {"type": "image"}]
    chat = lines(*[{"topic": "x", "messages": [{"role": "user", "content": parts}]}] * 2)
    for column in ("content", "messages"):
        assert text_of(chat, column=column).sentences == [A, A]
    assert text_of(chat, label="topic").labels == ["x", "x"]


SPLITS = json.dumps({"train": PAIRS, "test": [[A, "x"]]})


@pytest.mark.parametrize(
    ("name", "content", "question", "answer"),
    [
        ("a.json", SPLITS, r"--sheet\) from: 'train', 'test'", {"sheet": "train"}),
        ("a.json", SPLITS, "several tables", {"column": "Train"}),
        ("a.csv", each("{1}\n", "What did you like most?\n"), "--header", {"header": True}),
        ("a.csv", each("{2};{1}\n", "Mood;Tell us why you came:\n"), "--header", {"header": True}),
        ("a.csv", each("{1}\n", "Your answer\n"), "--header", {"header": True}),
        ("a.csv", each("{1}\n", "Meine Umfrage\n"), "--header", {"header": True}),
        ("", each("{0};{1};{2}\n"), "a table, add --format csv", {"format": "csv"}),
        ("a.json", json.dumps({"none": PAIRS, "b": [[A, "x"]]}), "--sheet", {"sheet": "none"}),
        ("a.csv", each("{1}\n", "2026\n"), "--header", {"header": True}),
        ("", each("{1};{0}\n", "said;n\n"), "a table, add --format csv", {"format": "csv"}),
        ("a.csv", each("ok;{1}\n", "text;said\n"), "few repeated words.*--column", {"column": "2"}),
    ],
)
def test_a_doubt_is_put_as_a_question_that_an_option_answers(name, content, question, answer):
    with pytest.raises(ArielError) as refusal:
        text_of(content, name)
    assert re.search(question, worded(refusal.value, as_flag))
    assert text_of(content, name, **answer).sentences == SAID


@pytest.mark.parametrize(
    ("form", "kind"),
    [
        ("0:00:0{0}.000,0:00:09.000\n{1}\n\n", "times"),
        ("[00:0{0}.50]{1}\n", "times"),
        ("1/{0}/26, 10:15 - Ann: {1}\n", "times"),
        ("Dialogue: 0,0:00:0{0}.00,0:00:09.00,Default,,0,0,0,,{1}\n", "times"),
        ("<li>{1}</li>\n", "markup"),
        ("\\item {1}\n", "markup"),
        ("- text: {1}\n  mood: {2}\n", "markup"),
        ('msgid "{1}"\nmsgstr ""\n', "markup"),
        ("INSERT INTO said VALUES ('{1}');\n", "markup"),
        ("(S (NP (PRP We)) (VP (VBD {2})))\n", "markup"),
        ("We/PRP were/VBD {2}/JJ\n", "markup"),
        ("| {1} | {2} |\n", "the rows of a table"),
        ("{0}.5 {0}7\n", "numbers"),
        ("{0}\n{1}\n", "numbers"),
        ("Ann NNP B-PER\n{2} JJ O\n\n", "a few repeated words"),
        ("{1}\nspam\n", "a few repeated words"),
    ],
)
def test_the_last_check_stops_formats_that_no_reader_knows(form, kind):
    with pytest.raises(ArielError, match=f'looks like {kind}.*use format="lines"'):
        text_of(each(form))
    written = [line for line in each(form).split("\n") if line]
    assert text_of(each(form), format="lines").sentences == written
    assert text_of(each(form), as_is=True).sentences == written


@pytest.mark.parametrize(
    "form",
    [
        "Yes.\nNo.\n",
        "is it red ?\n",
        "THE {0} CATS SLEEP\n",
        "We met at 10:1{0}, I think.\n",
        "Great film.<br /><br />{1}\n",
        "Ann: {1}\n",
        "1,00{0} people came; I left;\n",
        "今天,下雨\n",
        "{1}\n{1}\n{0}\n",
    ],
)
def test_the_last_check_lets_plain_sentences_pass(form):
    assert text_of(each(form)).sentences == each(form).splitlines()


def test_a_column_with_one_value_throughout_is_not_guessed_to_be_the_labels():
    rows = [{"text": A, "part": "train"}] * 300
    assert set(text_of(lines(*rows)).labels) == {""}
    assert set(text_of(lines(*rows, {"text": B, "part": "test"})).labels) == {"train", "test"}


def test_labels_that_all_differ_are_asked_about_if_named_and_not_guessed_otherwise():
    rows = "".join(f"{A};a{n}\n" for n in range(6))
    with pytest.raises(ArielError, match=r"Nearly every label in 'class' is different.*'none'"):
        text_of(f"text;class\n{rows}")
    assert text_of(f"text;class\n{rows}", label="class").labels[-1] == "a5"
    assert text_of(f"text;who\n{rows}").labels == [""] * 6


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (r"{\rtf1\ansi It rained.\par}", r"Rich Text \(RTF\)"),
        (b"%PDF-1.7\n\xff", "a PDF file"),
        (tarred({"a.txt": A, "b.txt": B}), "2 files, 'a.txt', 'b.txt'"),
        (tarred({"a.txt": A * 100})[:1000], "tar file is damaged"),
        (parquet({"text": [b"It rained.", B.encode("cp1252")]}), "Line 2 is not UTF-8"),
        (excel(s=[["text"], ["=B1"]]), "no sentence.*Formulas with no stored value"),
        ("WEBVTT\n\n00:01 --> soon\nIt rained.", "subtitle file is damaged"),
        ('{"a":' * 50 + '["It rained."]' + "}" * 50, "nested too deeply"),
        (json.dumps([[A, 1], [B, 0], [A]]), "Item 1: A sentence was expected"),
    ],
    ids=lambda value: "" if len(value) > 50 else None,
)
def test_more_bad_files_name_their_cause(content, message):
    with pytest.raises(ArielError, match=message):
        text_of(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Timestamp,What did you think?", "may be a column's name"),
        ("Name,Your answer", "may be a column's name"),
        (excel(s=[["label"], ["very good"], ["very bad"]]), "No column is obviously the text"),
        (excel(s=[["mood"], ["good"], ["bad"]]), "may be a column's name"),
        (excel(s=[["Hi", "greet"], [A, "ask"], [B, "ask"]]), "may be a column's name"),
    ],
    ids=["survey", "names", "labels", "other labels", "a word first"],
)
def test_names_and_labels_do_not_pass_for_sentences(content, message):
    with pytest.raises(ArielError, match=message):
        text_of(content, "a.csv")


def test_a_usual_name_amid_the_sentences_is_one_of_them():
    said = ["book a table", "call me", "play a song", "feedback", "turn it off", "go home"]
    assert text_of("\n".join(said), "a.csv").sentences == said


def test_no_other_key_stands_in_for_the_chosen_one():
    with pytest.raises(ArielError, match=r"Line 2.*'text'"):
        text_of(lines({"fr": B}, {"text": A}), column="fr")


GERMAN = ["Wir kamen am 3. Oktober mit Bus bzw. Bahn.", "„Wir gehen“, sagte sie."]


@pytest.mark.parametrize("language", ["de", "DE", "de-AT", "de_CH"])
def test_a_language_chooses_the_rules_that_split_prose(language):
    assert text_of(" ".join(GERMAN), split="sentences", language=language).sentences == GERMAN


def test_a_language_is_never_ignored_in_silence(ariel, tmp_path):
    command = ("train", "--kind", "counts", "--out", tmp_path, "--split", "sentences")
    assert "Read 2 sentences" in ariel(*command, "--language", "de", stdin=" ".join(GERMAN)).stderr
    assert len(text_of(" ".join(GERMAN), split="sentences").sentences) == 4
    assert "no rules for 'sv'" in text_of(A, split="sentences", language="sv").report()
    assert "had no effect" in text_of(A, language="de").report()
    with pytest.raises(ArielError, match="'German' is no language's code"):
        text_of(A, split="sentences", language="German")


def test_a_wrapped_line_adds_no_space_to_a_script_without_them():
    assert text_of("今日は 雨\nです。", split="sentences").sentences == ["今日は 雨です。"]


@pytest.mark.parametrize(
    "table",
    [FRAME, FRAME.to_dict(), FRAME.to_dict("list"), pyarrow.table(FRAME), FRAME.astype("category")],
)
def test_the_library_takes_a_table(table):
    text = reading.read(table, {})
    assert (text.sentences, text.labels) == (SAID, MOODS)


def test_a_table_trains_the_model_that_its_column_does():
    frame = pd.DataFrame({"en": [A, None, B], "fr": [B, B, B], "label": [0, 1, None]})
    assert reading.read(frame, {"column": "en"}).labels == ["0", ""]
    same = [[A, B], {"text": [A, B]}, {"Your answer": [A, B]}, frame[["en"]]]
    same += [{A: 3, B: 1}, {A: "x", B: "y"}]
    assert len({ariel_core.train(it, progress=False).fingerprint for it in same}) == 1


def test_numbers_for_a_header_and_a_sheet_are_as_in_pandas(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_bytes(excel(one=[["Hi there"], [A]], two=[[B]]))  # after a first sheet that is empty
    assert reading.read(path, {"sheet": 1, "header": 0}).sentences == [A]
    assert reading.read(path, {"sheet": 1, "header": False}).sentences == ["Hi there", A]
    assert reading.read(path, {"sheet": 2, "header": "infer"}).sentences == [B]


@pytest.mark.parametrize(
    ("sentences", "options", "message"),
    [
        ({"text": A}, {}, "Give columns of one length"),
        ({"text": [A, B], "label": [0]}, {}, "Give columns of one length"),
        (pd.DataFrame([[A, B]], columns=["text", "text"]), {}, "different names"),
        (pd.DataFrame({"en": [A], "fr": [B]}), {}, r"\(column=\) from: 'en', 'fr'"),
        (FRAME, {"header": 0}, "is for a file"),
        ("a.csv", {"header": 1}, "True or 0"),
        ("a.csv", {"header": [0, 1]}, "True or 0"),
        ("a.xlsx", {"sheet": -1}, "from 0"),
    ],
)
def test_what_pandas_would_take_another_way_is_refused(sentences, options, message):
    with pytest.raises(ArielError, match=message):
        ariel_core.train(sentences, **options)


@pytest.mark.parametrize("role", ["SYSTEM", " System ", "system.", "ｓｙｓｔｅｍ"])
def test_a_system_turn_is_left_out_however_it_is_spelled(role):
    turns = [(role, "Be kind to all."), ("user", A), ("assistant", B)]
    chat = {"messages": [{"role": who, "content": said} for who, said in turns]}
    assert read(json.dumps(chat), "a.jsonl") == CLEAN


@pytest.mark.parametrize("word", ["Total", "TOTAL:", "Grand Total", "Sum"])
def test_a_row_of_totals_is_no_sentence(word):
    rows = [["text", "label"], [A, 1], [B, 2], [word, 3]]
    tabbed = "".join(f"{said}\t{number}\n" for said, number in rows)
    for content in (tabbed, excel(one=rows)):
        text = text_of(content)
        assert (text.sentences, text.labels) == ([A, B], ["1", "2"])
        assert "Skipped 1 with a total in place of a sentence" in text.report()
    assert text_of(tabbed, as_is=True).sentences == [A, B, word]


def test_total_is_kept_beside_a_label_and_in_a_list_of_words():
    assert text_of(f"text\tlabel\n{A}\tcolour\nTotal\tmoney\n").sentences == [A, "Total"]
    assert text_of("text\tcount\nred\t7\ntotal\t5\n").sentences == ["red", "total"]


def test_a_note_names_the_columns_if_several_could_be_the_labels():
    table = f"text\tkind\tplace\n{A}\tcolour\thome\n{B}\tway\ttown\n"
    text = text_of(table)
    assert text.labels == ["", ""]
    assert "2 columns could hold them. Choose the label column" in text.report(as_flag)
    assert "--label" in text.report(as_flag)
    assert "'kind', 'place'" in text.report()
    assert not text_of(table, label="kind").remarks()
    assert not text_of(table, label="none").remarks()


def test_a_terminals_colour_codes_are_no_words():
    green = "\x1b[1;32m{}\x1b[0m".format
    assert read(json.dumps([green(A), B]), "a.json") == CLEAN
    text = text_of(f"{green(f'__label__a {A}')}\n__label__b {B}\n")
    assert (text.sentences, text.labels) == ([A, B], ["a", "b"])


def test_an_empty_text_column_is_named():
    with pytest.raises(ArielError, match="no sentence in the column 'text'"):
        read("id,text,label\n1,,a\n2,,b\n", "a.csv")
