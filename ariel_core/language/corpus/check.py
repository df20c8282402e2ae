"""The last check: does the result look like sentences and labels?

It sees nothing of the file, so it also stops formats that no reader here knows.
"""

import random
import re
from collections import Counter
from collections.abc import Sequence

from ariel_core.errors import Message, Option, quoted
from ariel_core.language.corpus import names
from ariel_core.language.corpus.options import ChoiceNeeded, Options, ask
from ariel_core.language.corpus.text import Text

ENOUGH_LABELS = 5  # to tell whether they are classes
_SAMPLE = 1000
_OFTEN = 3  # fewer odd sentences, or repeats of a word, may be chance
_CELLS = "the rows of a table"
_PATTERNS = {
    "times": r"^\W*(\d[\d/.-]+[ ,T]+)?\d\d?:\d\d|\d:\d\d:\d\d",
    "markup": (
        r"^<[/!?]?\w|</\w+>$|/>$"  # tags
        r"|^\\\w|^\(\w+ \(|[{}],?$|\);$"  # commands, trees and code
        r'|^(- )?"?[a-z_]+("?: | ?=| ".*"$)'  # a key and its value
        r"|^(\S+[/_][A-Z]+ ){2}"  # words with their parts of speech
    ),
    _CELLS: r'^\|.*\|$|\t\S.*\t\S|^[\w-]+[,;|\t]["A-Za-z]|\D[,;|\t][A-Za-z\d.]+$',
}


def result(text: Text, options: Options) -> None:
    """Stop and ask, unless the user has vouched for the text, or has chosen the labels."""
    if options.as_is or options.format == "lines":
        return
    _require_sentences(text)
    if options.label is None and all_differ(list(filter(None, text.labels))):
        request = f"Nearly every label in {quoted(text.source.label)} is different. Choose a label"
        raise ask(f"{request} column", "label", [*text.source.columns, "none"])


def _require_sentences(text: Text) -> None:
    """Stop if half of a sample of the sentences are something else, and more than a stray few."""
    count, table = len(text.sentences), text.source
    places = sorted(random.Random(0).sample(range(count), min(count, _SAMPLE)))
    sample = [text.sentences[i].strip() for i in places]
    endings = Counter(sentence.split()[-1] for sentence in sample)
    odd = {i: kind for i, it in zip(places, sample, strict=True) if (kind := _kind(it, endings))}
    if len(odd) < max(len(sample) / 2, min(_OFTEN, count)):
        return
    kind = Counter(odd.values()).most_common(1)[0][0]
    first = next(i for i in odd if odd[i] == kind)
    place, example = f"{table.unit} {text.numbers[first]}", quoted(text.sentences[first])
    cause = f"{place}: A sentence was expected, not {example}. Much of the text looks like {kind}. "
    way_out = Message("Save the sentences alone, one on each line")
    if len(table.columns) > 1:
        way_out = Message("Choose the text column", Option("column"))
    elif kind == _CELLS and table.is_plain:
        way_out = Message("If this is a table, ", Option("format", "csv"))
    insist = Option("format", "lines") if table.format == "plain text" else Option("as_is", True)
    skipped = "".join(f" {note}" for note in table.notes if not isinstance(note, Message))
    message = Message(cause, way_out, ". If this is the text, ", insist, ".", skipped)
    raise ChoiceNeeded(message, "column", table.columns)


def _kind(sentence: str, endings: Counter[str]) -> str:
    """What it is if it is no sentence. `endings` counts the last words of the whole sample."""
    last = sentence.split()[-1]
    ends = sentence if len(sentence) < 200 else sentence[:100] + sentence[-100:]
    for kind, pattern in _PATTERNS.items():
        if re.search(pattern, ends):
            return kind
    if sum(map(str.isdigit, ends)) > sum(map(str.isalpha, ends)):
        return "numbers"
    is_label = not names.is_phrase(sentence) or (last.isupper() and not sentence.isupper())
    is_repeated = endings[last] >= _OFTEN and not names.ends_a_sentence(last)
    return "a few repeated words" if is_label and is_repeated else ""


def all_differ(labels: Sequence[str]) -> bool:
    return len(labels) >= ENOUGH_LABELS and len(set(labels)) > 0.9 * len(labels)
