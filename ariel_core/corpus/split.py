"""Holding sentences out, the same ones whatever their order in the files."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

_TOO_FEW_TO_SPLIT = 500


class Split(NamedTuple):
    train: list[str]  # with its repeats, so that common sentences get big boxes
    validation: list[str]
    test: list[str]


def split(sentences: Sequence[str]) -> Split:
    """5% of the distinct sentences are for testing and 3% for validation, chosen by their hash."""
    lots = {text: hashlib.sha256(text.encode()).digest() for text in sentences}
    if len(lots) < _TOO_FEW_TO_SPLIT:
        return Split(sorted(sentences), [], [])
    shuffled = sorted(lots, key=lots.__getitem__)
    tests, held = len(lots) * 5 // 100, len(lots) * 8 // 100
    unseen = set(shuffled[:held])
    train = sorted(text for text in sentences if text not in unseen)
    return Split(train, shuffled[tests:held][:2000], shuffled[:tests])


def digest(lines: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
