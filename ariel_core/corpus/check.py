"""The last check. It sees nothing of the file, so it also stops formats that no reader knows."""

import random
import re
from collections import Counter

from ariel_core.corpus import names
from ariel_core.corpus.options import ChoiceNeeded, Options, ask
from ariel_core.corpus.text import SourceText, counted
from ariel_core.errors import Advice, Option, quoted

_CELLS = "the rows of a table"
_PATTERNS = {
    "times": r"^\W*(\d[\d/.-]+[ ,T]+)?\d\d?:\d\d|\d:\d\d:\d\d",
    "markup": (
        r"^<[/!?]?\w|</\w+>$|/>$"  # tags
        r"|^\\\w|^\(\w+ \(|[{}],?$|\);$"  # commands, trees and code
        r'|^(- )?"?[a-z_]+("?: | ?=| ".*"$)'  # a key and its value
        r"|^(\S+[/_][A-Z]+ ){2}"  # words with their parts of speech
    ),
    # Bars, tabs, or a comma with no space after it, unless in a number or a script without spaces.
    _CELLS: r'^\|.*\|$|\S[|\t]\S|[,;]"?[A-Za-z]|[A-Za-z\d][,;]"?[^\W\d]|\D[,;]\d',
}
# Even a few of these are told: markup, tags, entities, Markdown, JSON, cells, times and numbers.
_STRAY = re.compile(
    _PATTERNS["markup"] + r"|</?[a-z]\w*( [^<>]*=[^<>]*| ?/)?>|&#?\w+;|\{\\\w|\w\*\*|\]\(\S"
    r'|^#+ |^```|^\$\$|^http\S+$|^[\[{]+"|^\|.*\|$|\S\t\S|\d:\d\d:\d\d|^[\d\s,;.:=_*|-]{3,}$'
)


def result(text: SourceText, options: Options) -> None:
    """Ask if half of the sentences are odd, or the labels no classes. Of a few, only tell."""
    count, table = len(text.sentences), text.source
    places = sorted(random.Random(0).sample(range(count), min(count, 1000)))
    endings = Counter(text.sentences[i].split()[-1] for i in places)
    odd = {i: kind for i in places if (kind := _kind(text.sentences[i].strip(), endings))}
    if len(odd) >= max(len(places) / 2, min(count, 2)):  # one alone may be chance
        kind = Counter(odd.values()).most_common(1)[0][0]
        raise _doubt(text, next(i for i in odd if odd[i] == kind), kind)
    if stray := [i for i, it in enumerate(text.sentences) if _STRAY.search(it[:1000])]:
        example = f"{quoted(text.sentences[stray[0]], 60)} in {table.unit.lower()}"
        cause = f"Markup or data seems to be in {counted(len(stray), 'sentence')}, such as"
        table.notes.append(f"{cause} {example} {text.numbers[stray[0]]}.")
    if options.label is None and names.all_differ(list(filter(None, text.labels))):
        cause = f"Nearly every label in {quoted(table.label)} is different."
        raise ask(f"{cause} Choose a label column", "label", [*table.columns, "none"])


def _kind(sentence: str, endings: Counter[str]) -> str:
    """Say what a text looks like, or "" if a sentence. `endings` counts the sample's last words."""
    ends = sentence if len(sentence) < 200 else sentence[:100] + sentence[-100:]
    for kind, pattern in _PATTERNS.items():
        if re.search(pattern, ends):
            return kind
    if sum(map(str.isdigit, ends)) > sum(map(str.isalpha, ends)):
        return "numbers"
    last = sentence.split()[-1]
    is_label = not names.is_phrase(sentence) or (last.isupper() and not sentence.isupper())
    is_repeated = endings[last] >= 3 and not names.ends_a_sentence(last)
    return "a few repeated words" if is_label and is_repeated else ""


def _doubt(text: SourceText, example: int, kind: str) -> ChoiceNeeded:
    table, found = text.source, quoted(text.sentences[example])
    cause = f"A sentence was expected, not {found}. Much of the text looks like {kind}. "
    way_out = Advice("Save the sentences alone, one on each line")
    if len(table.columns) > 1:
        way_out = Advice("Choose the text column", Option("column"))
    elif kind == _CELLS and table.is_plain:
        way_out = Advice("If this is a table, ", Option("format", "csv"))
    insist = Option("format", "lines") if table.format == "plain text" else Option("as_is", True)
    skipped = "".join(f" {note}" for note in table.notes if not isinstance(note, Advice))
    message = Advice(cause, way_out, ". If this is the text, ", insist, ".", skipped)
    return ChoiceNeeded(message, "column", table.columns).at(
        f"{table.unit} {text.numbers[example]}"
    )
