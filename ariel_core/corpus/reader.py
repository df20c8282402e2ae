"""The one way from a file to sentences.

1. A module of `formats` turns the file into a `Table` of typed cells.
2. `chooser` finds the header, the text and the labels, and `prose` splits the text if asked to.
3. `check` looks at the result.

Where two readings are plausible, a file is refused with the option that settles it. What is
worked out without asking is told in the `SourceText`'s report.
"""

import io
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from ariel_core.corpus import check, chooser, names, prose
from ariel_core.corpus.formats import delimited, documents, packed, plain, records, subtitles
from ariel_core.corpus.labels import unify
from ariel_core.corpus.options import FileLimits, Options
from ariel_core.corpus.table import Table
from ariel_core.corpus.text import SourceText
from ariel_core.errors import ArielError, listed, located, quoted
from ariel_core.text.lines import INNER_BOM, NOT_TEXT, not_utf8
from ariel_core.text.vocabulary import MAX_CHARACTERS

_UNREAD = {b"\xd0\xcf": "an old or locked Office", b"{\\rtf": "a Rich Text (RTF)", b"%PDF": "a PDF"}
_BY_SUFFIX = {"csv": "csv", "tsv": "csv", "json": "json", "jsonl": "json", "ndjson": "json"}
_BY_SUFFIX |= {"md": "markdown", "markdown": "markdown", "html": "html", "htm": "html"}
_BY_START = {
    "json": r"""\s*(\{\s*"|\[\s*(\{\s*"|\[\s*["\d{]|"))""",
    "vtt": r"\s*WEBVTT\s",
    "srt": r"\s*\d+ *\n[\d:,.]+ *--> *\d",
    "ass": r"\s*\[Script Info\]",
    "conllu": r"\s*(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}\n",
    "html": r"(?i)\s*(<(\?xml|!--)[^>]*>\s*)*<(!doctype html|html|head|body)\b",
    "markdown": r"---\n\w+: (.*\n)+?---\n",
    "csv": delimited.ANKI.pattern,
}
_CHARSET = re.compile(r"""(?i)<meta\s[^<>]*charset=["']?(?!utf)(\w[\w-]*)""")  # of a web page
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # as in text that was saved from a terminal
_BLANK = re.compile(r"[\s\0-\x1f\x7f-\x9f]*")
_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)")  # a formula's


def read_text(
    file: BinaryIO, name: str = "", options: Options | None = None, limits: FileLimits | None = None
) -> SourceText:
    options, limits = options or Options(), limits or FileLimits()
    try:
        table = open_table(file, name, options, limits)
        return replace(read_table(table, options, limits), name=name)
    except RecursionError:
        raise ArielError("The file is nested too deeply. Save its sentences in a list.") from None


def read_files(files: Iterable[BinaryIO], options: Options | None = None) -> list[SourceText]:
    texts = []
    for file in files:
        with located(name := str(getattr(file, "name", "<stdin>"))):
            texts.append(read_text(file, name, options))
    return texts


def read_path(path: Path, options: Options) -> SourceText:
    try:
        with path.open("rb") as file:
            return read_files([file], options)[0]
    except OSError as error:
        raise ArielError(
            f"The file {quoted(path, 200)} cannot be read ({error.strerror}). Give the path of a "
            "text file, or a list of sentences, even for one."
        ) from error


def open_table(file: BinaryIO, name: str, options: Options, limits: FileLimits) -> Table:
    """Return a file's cells, before any header or column is looked for."""
    content, suffix = packed.unpack(file.read(limits.bytes + 1), name, limits)
    if content.startswith(b"PAR1\x15"):
        from ariel_core.corpus.formats import parquet  # slow to import

        return parquet.read(content, options, limits)
    if content.startswith(packed.ZIP) and suffix == "docx":
        return documents.read_word(content)
    if content.startswith(packed.ZIP):
        from ariel_core.corpus.formats import excel  # slow to import

        return excel.read(content, options, limits)
    if kinds := [kind for start, kind in _UNREAD.items() if content.startswith(start)]:
        raise ArielError(f"This is {kinds[0]} file. Save it as .xlsx, .docx or plain text.")
    limits.check_lines(max(content.count(b"\n"), content.count(b"\r")))
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", errors="surrogateescape").read()
    if fault := NOT_TEXT.search(text):
        if declared := _CHARSET.search(text[:10_000]):
            return documents.read_html(content, declared[1])
        raise not_utf8(text.count("\n", 0, fault.start()) + 1)
    text = INNER_BOM.sub("", _COLOUR.sub("", text))
    fenced = re.fullmatch(r"```\w*(\n[^`]*)```\s*", text)  # as copied from a chat or a page
    format = options.format or _BY_SUFFIX.get(suffix)
    text = fenced[1] if fenced and format != "markdown" else text
    match format := format or _format_of(text, suffix, options):
        case "json":
            return records.read(text, options)
        case "csv" | "tsv":
            return delimited.read(text, options, is_named_a_table=suffix in ("csv", "tsv"))
        case "srt" | "vtt" | "ass":
            return subtitles.read(text, format)
        case "markdown":
            return documents.read_markdown(text)
        case "html":
            return documents.read_html(text.encode())
        case "conllu":
            return plain.read_conllu(text)
    return plain.read_fasttext(text) if format == "fasttext" else plain.read_book(text)


def _format_of(text: str, suffix: str, options: Options) -> str:
    """Tell a text's format from its content. In a .txt file or prose, a lone word is no header."""
    if found := [it for it, start in _BY_START.items() if re.match(start, text[:100_000])]:
        return found[0]
    if plain.looks_like_fasttext(text):
        return "fasttext"
    is_told = options.column is not None or options.header is not None
    may_be_one_column = suffix != "txt" and options.split != "sentences"
    return "csv" if is_told or delimited.looks_like_a_table(text, may_be_one_column) else "lines"


def read_table(table: Table, options: Options, limits: FileLimits) -> SourceText:
    sentences, labels, numbers, errors = list[str](), list[str](), list[int](), list[int]()
    for number, sentence, label in prose.split(chooser.passages(table, options), table, options):
        if not (both := sentence + label).isascii() and re.search("[\ud800-\udfff]", both):
            raise ArielError(f"{table.unit} {number} holds half of a character. Retype it.")
        sentence = _COLOUR.sub("", sentence)  # JSON has them as escapes
        if _ERROR.fullmatch(sentence):
            errors.append(number)
        elif not _BLANK.fullmatch(sentence):
            sentences.append(sentence)
            labels.append("" if _ERROR.fullmatch(label) else label)
            numbers.append(number)
            limits.check_lines(len(sentences), "sentences")
    table.rows = ()  # they are used up, and hold on to the whole file
    is_guess = options.label is None and not names.for_labels([table.label or ""])
    if is_guess and len(labels) >= 5 and len(set(labels)) == 1:
        labels, table.label = [""] * len(labels), None  # the first rows could not show this
    labels, remarks = unify(labels)
    table.notes += table.skipping(errors, "with an error such as #N/A") + remarks
    if table.left_out:
        table.notes.insert(0, f"Left out {listed(sorted(table.left_out))}.")
    if not sentences:
        cause = "There is no sentence in the text. Give one on each line."
        if len(table.columns) > 1:
            cause = f"There is no sentence in the column {quoted(table.column)}. Fill it in."
        raise ArielError(" ".join([cause, *table.notes]))
    text = SourceText(sentences, labels, numbers, table, skips_long=options.skip_long)
    is_long = (len(sentence) > MAX_CHARACTERS for sentence in sentences)
    text = text.without_long(is_long, f"{MAX_CHARACTERS:,} characters")
    if not options.as_is and options.format != "lines":  # by either, the user vouches for the text
        check.result(text, options)
    return text
