"""Comparing two sentences word by word, to mark what has changed."""

import re
from difflib import SequenceMatcher

from ariel_core.text import characters

LOST = "∅"


def mark_changes(before: str, after: str) -> list[tuple[str, bool, str]]:
    """Return each word of `after`, whether it is new, and the space that follows it.

    A gap where words were lost shows as "∅".

    >>> mark_changes("a red old cup", "a blue old")
    [('a', False, ' '), ('blue', True, ' '), ('old', False, ' '), ('∅', True, '')]
    >>> mark_changes("喝茶", "喝水")
    [('喝', False, ''), ('水', True, '')]
    """
    old, new = _words(before), _words(after + " ")
    marked: list[tuple[str, bool, str]] = []
    matcher = SequenceMatcher(None, [w for w, _ in old], [w for w, _ in new], autojunk=False)
    for change, _, _, start, stop in matcher.get_opcodes():
        marked += [
            (word, change != "equal", space) for word, space in new[start:stop] or [(LOST, " ")]
        ]
    return [*marked[:-1], *((word, is_new, "") for word, is_new, _ in marked[-1:])]


def _words(text: str) -> list[tuple[str, str]]:
    """Return each word with the space after it. In a script without spaces, a character is one."""
    if text.isascii():
        return re.findall(r"(\S+)(\s*)", text)
    unspaced, marks = map(characters.written, [characters.UNSPACED, characters.marks()])
    return re.findall(rf"([{unspaced}][{marks}]*|[^\s{unspaced}]+)(\s*)", text)
