"""Reading a corpus: its packing, which of the formats it is in, and its limits.

Where two readings are plausible, a file is refused with the option that settles it. What is
worked out without asking is told in the `Text`'s report.
"""

import io
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from ariel_core.errors import ArielError, Message, Option, check_each, located, quoted
from ariel_core.language.corpus import delimited, packed, plain, records
from ariel_core.language.corpus.labels import unify
from ariel_core.language.corpus.options import Entry, Limits, Options, Source
from ariel_core.language.corpus.text import Text
from ariel_core.language.lines import NOT_TEXT, not_utf8
from ariel_core.language.normal_form import LATEST
from ariel_core.language.vocabulary import MAX_CHARACTERS, check_string

_JSON_START = re.compile(r"""\s*(\{\s*"|\[\s*(\{\s*"|\[\s*["\d{]|"))""")
_BY_SUFFIX = {"csv": "csv", "tsv": "csv", "json": "json", "jsonl": "json", "ndjson": "json"}
_PROSE = Message(
    "This looks like running prose, and each line was taken for one sentence. ",
    Message("To split it properly, ", Option("split", "sentences"), "."),
)


def read_text(
    file: BinaryIO, name: str = "", options: Options | None = None, limits: Limits | None = None
) -> Text:
    options, limits = options or Options(), limits or Limits()
    source = _open(file.read(limits.bytes + 1), name, options, limits)
    return _collect(source, name, options, limits)


def read_files(files: Iterable[BinaryIO], options: Options | None = None) -> list[Text]:
    texts = []
    for file in files:
        name = str(getattr(file, "name", "<stdin>"))
        with located(name):
            texts.append(read_text(file, name, options))
    return texts


def read_path(path: Path, options: Options) -> Text:
    try:
        with path.open("rb") as file:
            return read_files([file], options)[0]
    except OSError as error:
        raise ArielError(
            f"The file {quoted(path, 200)} cannot be read ({error.strerror}). Give the path of a "
            "text file, or a list of sentences, even for one."
        ) from error


def read_list(sentences: object, options: Options | None = None) -> Text:
    """A program's list of sentences, as a file of them would be read."""
    strings = check_each(sentences, "sentence", check_string)
    source = Source("a list", map(Entry, range(1, len(strings) + 1), strings), "Sentence")
    return _collect(source, "", options or Options(), Limits())


def _open(content: bytes, name: str, options: Options, limits: Limits) -> Source:
    limits.check_size(len(content))
    if content.startswith(packed.ZIP) and not packed.is_excel(content):
        content, name = packed.unzip(content, limits)
    if content.startswith(packed.GZIP):
        content, name = packed.gunzip(content, limits), name.lower().removesuffix(".gz")
    limits.check_size(len(content))
    if content.startswith(packed.PARQUET):
        return packed.read_parquet(content, options, limits)
    if content.startswith(packed.ZIP) and packed.is_excel(content):
        return packed.read_excel(content, options, limits)
    if content.startswith((packed.ZIP, packed.GZIP)):
        raise ArielError("The file is packed twice over. Unpack it once.")
    if content.startswith(packed.OLD_OFFICE):
        raise ArielError("This is an old or locked Office file. Save it as .xlsx or as text.")
    limits.check_lines(max(content.count(b"\n"), content.count(b"\r")))
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", errors="surrogateescape").read()
    if fault := NOT_TEXT.search(text):
        raise not_utf8(text.count("\n", 0, fault.start()) + 1)
    return _read(text, name, options)


def _read(text: str, name: str, options: Options) -> Source:
    named = _BY_SUFFIX.get(name.lower().rpartition(".")[2])
    match options.format or named or _format_of(text, options):
        case "json":
            return records.read(text, options)
        case "csv" | "tsv":
            return delimited.read(text, options, is_named_a_table=named == "csv")
        case "fasttext":
            return plain.read_fasttext(text)
    if options.split == "sentences":
        return Source("running prose", plain.paragraphs(plain.numbered(text)))
    first = [line for line in text[:100_000].split("\n") if line.strip()][:200]
    is_prose = options.split is None and first and plain.looks_like_prose(first)
    return Source("plain text", plain.numbered(text), notes=[_PROSE] if is_prose else [])


def _format_of(text: str, options: Options) -> str:
    """For a text whose name does not tell."""
    if _JSON_START.match(text):
        return "json"
    if plain.looks_like_fasttext(text):
        return "fasttext"
    is_table = options.column is not None or options.header is not None
    return "csv" if is_table or delimited.looks_like_a_table(text) else "lines"


def _collect(source: Source, name: str, options: Options, limits: Limits) -> Text:
    entries = source.entries
    if options.split == "sentences":
        counts_lines = source.unit == "Line" and source.column is None
        entries = (s for e in entries for s in plain.sentences_of(e, counts_lines=counts_lines))
    sentences, labels, numbers = list[str](), list[str](), list[int]()
    for number, sentence, label in entries:
        if LATEST.has_words(sentence):
            if not sentence.isascii() and re.search("[\ud800-\udfff]", sentence + label):
                raise ArielError(f"{source.unit} {number} holds half of a character. Retype it.")
            sentences.append(sentence)
            labels.append(label)
            numbers.append(number)
            limits.check_lines(len(sentences), "sentences")
    if options.label is not None and options.label.lower() != "none" and source.label is None:
        cause = f"There is no column {quoted(options.label)}."
        raise ArielError(Message(cause, " Leave out the label column", Option("label"), "."))
    if not sentences:
        raise ArielError("There is no sentence in the text. Give one on each line.")
    source.entries = ()  # they are used up, and hold on to the whole file
    labels, note = unify(labels)
    source.notes = [*source.notes, note] if note else source.notes
    text = Text(sentences, labels, numbers, source, skips_long=options.skip_long)
    is_long = (len(sentence) > MAX_CHARACTERS for sentence in sentences)
    return replace(text.without_long(is_long, f"{MAX_CHARACTERS:,} characters"), name=name)
