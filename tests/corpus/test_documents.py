"""Books, notes, web pages, Word files, captions, cards, chats, surveys and hidden cells."""

import io
import subprocess
import sys
import zipfile

import pytest

from ariel_core.api import reading
from ariel_core.corpus.options import FileLimits, Options
from ariel_core.corpus.reader import read_text
from ariel_core.errors import ArielError, ArielWarning
from corpus.samples import SAID, SAMPLES, A, B, run, srt, word, workbook


def text_of(content, name="", limits=None, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return read_text(io.BytesIO(content), name, Options(**options), limits)


def rewritten(office_file, member, change):
    """The file with one member of its zip changed."""
    old = zipfile.ZipFile(io.BytesIO(office_file))
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, change(old.read(name).decode()) if name == member else old.read(name)
            )
    return content.getvalue()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_document_gives_its_sentences_and_says_what_was_left_out(name):
    content, note, options, sentences = SAMPLES[name]
    windows = ["\ufeff" + content.replace("\n", "\r\n")] if isinstance(content, str) else []
    for saved in (content, *windows):
        text = text_of(saved, name, **dict(options))
        assert text.sentences == sentences
        assert note in " ".join(text.remarks()) if note else not text.remarks()


def test_the_library_warns_of_what_was_left_out(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(SAMPLES["filtered.xlsx"].content)
    with pytest.warns(ArielWarning, match="Left out 2 hidden rows"):
        reading.report_reading(reading.read(path, {}), progress=False)


def test_a_hidden_column_gives_no_labels():
    assert text_of(SAMPLES["hidden columns.xlsx"].content).labels == [""] * 4


def test_an_ebook_keeps_the_numbers_of_its_lines():
    assert text_of(SAMPLES["ebook of 2008.txt"].content, split="sentences").numbers[:2] == [13, 13]


def test_a_paragraph_is_split_if_asked_and_noticed_if_not():
    notes = f"# Monday\n{A}\n{B}\n"
    assert text_of(notes, format="markdown", split="sentences").sentences == ["Monday", A, B]
    assert "running prose" in text_of(notes, "a.md").report()


@pytest.mark.parametrize(
    "stray",
    ["It was <b>late</b> again.", "Tom &amp; I", "So **late**", "---", '{"ImportId":"a"}', "1,2,3"],
)
def test_one_line_of_markup_or_data_among_prose_is_told(stray):
    (note,) = text_of("\n".join([*SAID * 500, stray])).remarks()
    assert note == f"Markup or data seems to be in 1 sentence, such as {stray!r} in line 2001."
    assert not text_of("\n".join([*SAID, stray]), as_is=True).remarks()


ENTITIES = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
BOMB = f'<!DOCTYPE a [<!ENTITY e0 "ha">{ENTITIES}]>'
DEEP = "<a>" * 100_000 + "</a>" * 100_000
WORD, BODY = word(run("here")), "word/document.xml"
BOOK, SHEET = workbook([["here"]]), "xl/worksheets/sheet1.xml"


def exploding(xml):
    return BOMB + xml.rpartition("?>")[2].replace("here", "&e10;")


REFUSED = {
    "deep.html": ("<div>" * 100_000, "Excessive depth"),
    "deep.md": (">" * 100_000 + A, "Excessive depth"),
    "deep.docx": (rewritten(WORD, BODY, lambda it: it.replace("here", DEEP)), "Excessive depth"),
    "deep.xlsx": (rewritten(BOOK, SHEET, lambda it: it.replace("here", DEEP)), "Excessive depth"),
    "entities.html": (f"{BOMB}<p>&e10;", "declares entities"),
    "entities.docx": (rewritten(WORD, BODY, exploding), "declares entities"),
    "entities.xlsx": (rewritten(BOOK, SHEET, exploding), "declares entities"),
    "large.docx": (rewritten(WORD, BODY, lambda it: it + " " * 10**7), "limit of 2 MB"),
    "large.xlsx": (rewritten(BOOK, SHEET, lambda it: it + " " * 10**7), "limit of 2 MB"),
    "cut.docx": (WORD[:-50], "damaged"),
    "charset.html": (b"<meta charset=martian><p>caf\xe9", "martian"),
    "no charset.html": (b"<p>caf\xe9", "not UTF-8"),
    "code.md": ("```\nx = 1\n```\n", "no sentence.*Left out code"),
    "times.srt": (srt(A, B).replace("00:00:02,900", "soon"), "subtitle file is damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_document_is_refused(name):
    content, message = REFUSED[name]
    with pytest.raises(ArielError, match=message):
        text_of(content, name, FileLimits(megabytes=2))


def test_a_formats_library_is_imported_only_when_it_is_read():
    libraries = {"docx", "lxml", "openpyxl", "pyarrow", "pyromark", "pysubs2"}
    code = f"import sys, ariel_core.corpus.reader; print(*{libraries} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
