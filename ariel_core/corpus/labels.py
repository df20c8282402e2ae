"""Labels as people type them: "Spam", "spam" and "spam." are one class."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from ariel_core.errors import quoted


def class_of(label: str) -> str:
    """Return a label without its letter case, letter form and last full stop."""
    return unicodedata.normalize("NFKC", label).strip().casefold().removesuffix(".") or label


def unify(labels: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return each label in its commonest spelling, and a note if that changed any.

    >>> unify(["Spam.", "spam", "ham", "spam"])[0]
    ['spam', 'spam', 'ham', 'spam']
    """
    commonest, usual = dict[str, str](), dict[str, str]()
    for label, _ in Counter(labels).most_common():
        usual[label] = commonest.setdefault(class_of(label), label)
    odd = [
        f"{quoted(label)} and {quoted(usual[label])}" for label in usual if usual[label] != label
    ]
    note = "Labels that differ only in letter case, letter form or a full stop were taken for one"
    return [usual[label] for label in labels], [f"{note}, such as {it}." for it in odd[:1]]
