"""Running prose: noticing it, joining its wrapped lines, and splitting it into sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from ariel_core.corpus import names
from ariel_core.corpus.options import Options
from ariel_core.corpus.table import HEAD, Passage, Table
from ariel_core.errors import Advice, ArielError, Option, quoted
from ariel_core.text.normal_form import is_unspaced

# sentencex has rules for these. It offers no list, and takes any other code without a word.
_RULES = """am Amharic  ar Arabic  hy Armenian  bn Bengali  bg Bulgarian  my Burmese  ca Catalan
da Danish  nl Dutch  en English  fi Finnish  fr French  de German  el Greek  gu Gujarati  hi Hindi
it Italian  ja Japanese  kn Kannada  kk Kazakh  ml Malayalam  mr Marathi  pl Polish  pt Portuguese
pa Punjabi  ru Russian  sk Slovak  es Spanish  ta Tamil  te Telugu  uk Ukrainian"""
LANGUAGES: dict[str, str] = dict(re.findall(r"(\w+) (\w+)", _RULES))
_UNSPLIT = Advice("Each line was kept whole. To split prose, ", Option("split", "sentences"), ".")
_WRAPPED = 200  # characters: a longer line is a paragraph of its own
_WINDOW = 10_000  # characters at a time, since the splitter's time grows with their square
_BOUNDARY = re.compile(r"""[^\W\d]{3}[.!?]["”’']? +["“‘']?([^\W\d])|[。！？।][」”]? ?\w""")


def split(passages: Iterator[Passage], table: Table, options: Options) -> Iterator[Passage]:
    """Split the passages into sentences if asked to. If not, add a note where they are prose."""
    code = re.fullmatch(r"([a-z]{2})([-_]\w+)?", str(options.language or "en").strip().lower())
    if not code:
        raise ArielError(f"{quoted(options.language)} is no language's code. Give one like 'de'.")
    if options.split != "sentences":
        head, is_document = list(islice(passages, HEAD)), table.unit == "Paragraph"
        may_be_prose = table.is_running or is_document
        if may_be_prose and not options.split and _is_prose([it.text for it in head]):
            table.notes.append(Advice("This looks like running prose. ", _UNSPLIT))
        elif options.language:
            table.notes.append(Advice("The language had no effect. ", _UNSPLIT))
        return chain(head, passages)
    if code[1] not in LANGUAGES:
        table.notes.append(f"With no rules for {code[1]!r}, another language's split the text.")
    table.format = table.format.replace("plain text", "running prose")
    passages = _joined(passages, table.unit) if table.is_running else _parted(passages)
    return (it for passage in passages for it in _sentences(passage, code[1], table.is_running))


def _is_prose(lines: Sequence[str]) -> bool:
    """Whether many lines hold several sentences, or many long ones break off inside one."""
    lines = [line for line in lines if line.strip()]
    starts = (_BOUNDARY.findall(line[:2000]) for line in lines)  # of the sentences after the first
    several = sum(not all(map(str.islower, letters)) for letters in starts)
    broken = sum(len(line) >= 40 and not names.ends_a_sentence(line) for line in lines)
    is_wrapped = broken >= len(lines) / 2 and any(map(names.ends_a_sentence, lines))
    return several >= len(lines) / 3 > 0 or is_wrapped


def _joined(lines: Iterable[Passage], unit: str) -> Iterator[Passage]:
    """Join wrapped lines into paragraphs. A blank line ends one, and so does a very long line."""

    def paragraph(pair: tuple[int, Passage]) -> tuple[int, bool]:
        index, (number, text, _) = pair  # their difference grows with each blank line
        return number - index if unit == "Line" else 0, len(text.strip()) <= _WRAPPED

    for (_, is_short), run in groupby(enumerate(it for it in lines if it.text.strip()), paragraph):
        block = [line for _, line in run]
        text = "\n".join(line.text.strip() for line in block)
        yield from [Passage(block[0].number, text, "")] if is_short else block


def _parted(cells: Iterable[Passage]) -> Iterator[Passage]:
    """Part cells into paragraphs, at their blank lines."""
    return (it._replace(text=part) for it in cells for part in re.split(r"\n\s*\n", it.text))


def _sentences(paragraph: Passage, language: str, counts_lines: bool) -> Iterator[Passage]:
    """Split a paragraph. With `counts_lines`, a sentence gets the number of its own first line."""
    number, text, label = paragraph
    start = 0
    for sentence in _segments(text.replace("\n", " "), language):
        original = text[start : start + len(sentence)]
        yield Passage(number, unwrapped(original), label)
        number += original.count("\n") if counts_lines else 0
        start += len(sentence)


def unwrapped(text: str) -> str:
    """Join lines with a space, except after a word's hyphen and in a script without spaces."""
    lines = text.split("\n")
    for i, (line, after) in enumerate(pairwise(lines)):
        if not (re.fullmatch(r"\w-", line[-2:]) or is_unspaced(line[-1:]) or is_unspaced(after)):
            lines[i] += " "
    return "".join(lines).strip()


def _segments(text: str, language: str) -> Iterator[str]:
    """Yield pieces that add up to the text. A window's last few may be cut, and are split again."""
    from sentencex import segment

    start, rest = 0, ""
    while window := text[start : start + max(_WINDOW, len(rest))]:
        pieces = segment(language, rest + window)
        start, rest = start + len(window), "".join(pieces[-3:])
        yield from pieces if start == len(text) else pieces[:-3]
