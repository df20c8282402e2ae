"""How long a grammar's sentences are, and so how much a length limit cuts off."""

import numpy as np

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.errors import Advice, ArielError, Option
from ariel_core.models.grammar.relations import sums
from ariel_core.models.grammar.tables import Tables

_NOISE = 1e-12  # what rounding can leave of a sum that is exactly 1
_MOST_CELLS = 12_000_000  # lengths × dots: 16 bytes each
_LINKS_A_CELL = 40  # so many take as long as one cell, at the longest limit


def cut_off(tables: Tables, max_length: int) -> float:
    """Return the probability that a sentence has more words than this, or never ends.

    It works upward through the lengths. A symbol gives n words if one of its rules shares them
    between its first part that is not empty and the rest, which both have fewer. Or one part has
    them all, and that is what `wholes` sums. The root's end marker counts as a word here.
    """
    longest, next_dots, wholes = max_length + 1, tables.next_dots, tables.wholes
    dots = np.unique(next_dots.sources)  # those with more to come after their part
    cells = len(dots) + (len(next_dots.sources) + len(wholes.sources)) // _LINKS_A_CELL
    if max_length * cells > _MOST_CELLS:
        cause = f"The grammar is too large for sentences of {max_length} words. Lower the limit"
        way_out = f" to {_MOST_CELLS // cells}, or use fewer rules."
        raise ArielError(Advice(cause, Option("max_length"), way_out))
    part_gives = np.zeros((longest + 1, len(dots)))  # by length, the probability of so many words
    rest_gives = np.zeros_like(part_gives)
    within = 0.0
    for n in range(1, longest + 1):
        allow_interrupt()
        shared = np.zeros(len(tables.part))  # by dot: its part and the rest have n words together
        shared[dots] = np.einsum("kd,kd->d", part_gives[1:n], rest_gives[n - 1 : 0 : -1])
        is_one_word = (tables.part < tables.tokens) & (n == 1)
        by_rule = tables.opening * (shared + np.where(is_one_word, tables.closing, 0))
        directly = sums(tables.symbol, by_rule, tables.size)
        gives = sums(wholes.targets, directly[wholes.sources] * wholes.factors, tables.size)
        gives[: tables.tokens] = n == 1
        from_dot = shared + gives[tables.part] * tables.closing
        rests = sums(next_dots.sources, from_dot[next_dots.targets] * next_dots.factors)
        part_gives[n], rest_gives[n] = gives[tables.part[dots]], rests[dots]
        within += gives[tables.tokens]
    return float(1 - within) if 1 - within > _NOISE else 0.0
