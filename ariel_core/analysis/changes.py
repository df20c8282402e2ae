"""Which words of a sentence are new."""

from difflib import SequenceMatcher


def mark_changes(before: str, after: str) -> list[tuple[str, bool]]:
    """Each word of `after`, and whether it is new. A gap where words were lost shows as "∅".

    >>> mark_changes("a red old cup", "a blue old")
    [('a', False), ('blue', True), ('old', False), ('∅', True)]
    """
    words = after.split()
    marked: list[tuple[str, bool]] = []
    matcher = SequenceMatcher(None, before.split(), words, autojunk=False)
    for change, _, _, start, stop in matcher.get_opcodes():
        marked += [(word, change != "equal") for word in words[start:stop] or ["∅"]]
    return marked
