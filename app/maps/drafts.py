"""Grammars that a page shows on the map without keeping them, such as one that is being typed.

A draft is named by its content, so no answer that was cached for a name can go stale.
"""

import hashlib
import threading
from typing import cast

from cachetools import LRUCache, cached

from ariel_core import ArielError, ArielSpace
from ariel_core.grammars.rules import read_grammar
from ariel_core.models.grammar.earley import GrammarModel
from ariel_core.models.kinds.grammar import DEFAULT_MAX_LENGTH, language_of

PREFIX = "draft-"
_MOST_OPEN, _KEPT_LINKS = 32, 12_000_000  # parsers, and the links in their tables: 290 MB
_drafts = LRUCache[str, tuple[str, int]](1000)  # the rules and the length limit, by name
_lock = threading.Lock()


def add(rules: str, max_length: int = DEFAULT_MAX_LENGTH) -> str:
    """Check a grammar, and return the name by which the map can ask for it."""
    _open(rules, max_length)
    name = PREFIX + hashlib.sha256(f"{max_length} {rules}".encode()).hexdigest()[:32]
    with _lock:
        _drafts[name] = rules, max_length
    return name


def get(name: str) -> ArielSpace:
    with _lock:
        draft = _drafts.get(name)
    if draft is None:
        raise ArielError(
            "The server no longer has this grammar. Change a control to send it again."
        )
    return _open(*draft)


def _size(space: ArielSpace) -> int:
    links = cast(GrammarModel, space.language.model).tables.links
    return max(links, _KEPT_LINKS // _MOST_OPEN)


@cached(LRUCache(_KEPT_LINKS, _size), lock=_lock)
def _open(rules: str, max_length: int) -> ArielSpace:
    return ArielSpace(language_of(read_grammar(rules), max_length), 2)
