"""JSON as the commands print it."""

import json

# Python's `splitlines` and some editors break a line at these, though JSON does not.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def print_json(value: object) -> None:
    """On one line, with the letters of every script as they are."""
    text = json.dumps(value, ensure_ascii=False)
    print(text if text.isascii() else text.translate(_LINE_BREAKS))
