"""JSON and sentences as the commands print them."""

import json

from ariel_core.errors import ArielError
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.text.vocabulary import Vocabulary

# Python's `splitlines` and some editors break a line at these, though JSON does not.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def print_json(value: object) -> None:
    """Print JSON on one line, with the letters of every script as they are."""
    text = json.dumps(value, ensure_ascii=False)
    print(text if text.isascii() else text.translate(_LINE_BREAKS))


def one_line(text: str) -> str:
    """Return a sentence with its line breaks escaped, or the name of the empty sentence."""
    return text.replace("\n", "\\n").replace("\r", "\\r") or EMPTY_LABEL


def read_sentence(vocabulary: Vocabulary, line: str) -> str:
    """Return a line's sentence. "⟨empty⟩" is the empty one, unless the model can say just that."""
    if line.strip() != EMPTY_LABEL:
        return line
    try:
        return vocabulary.decode(vocabulary.encode(line))
    except ArielError:
        return ""
