"""Beam search: go on with only the few likeliest prefixes. With a beam of one it is greedy."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ariel_core.coding.prefixes import LanguageModel, Prefixes

Tokens = tuple[int, ...]
WIDEST = 256
NEAR_MISSES = 6  # dropped prefixes that a step reports


class Hypothesis(NamedTuple):
    """A `refused` one ended, but failed the constraint."""

    tokens: Tokens  # with the end marker, if it has ended
    bits: float
    fate: Literal["kept", "finished", "refused", "dropped"]


def beam_steps(
    model: LanguageModel, width: int, accepts: Callable[[Tokens], bool] = lambda _: True
) -> Iterator[list[Hypothesis]]:
    """Each step's best extensions, likeliest first. Ties go to the earlier in the vocabulary.

    A sentence that ends leaves the beam. The search stops when no prefix that is left can beat a
    finished sentence, since a further token never makes a box larger.
    """
    prefixes, beam = Prefixes.empty(model), [Hypothesis((), 0.0, "kept")]
    record = np.inf
    while True:
        bits = (prefixes.bits() + [[hypothesis.bits] for hypothesis in beam]).ravel()
        step, rows = [], []
        for rank, cell in enumerate(_least(bits, width + NEAR_MISSES)):
            row, token = divmod(cell, prefixes.weights.shape[1])
            hypothesis = Hypothesis((*beam[row].tokens, token), bits.item(cell), "dropped")
            if rank >= width:
                step.append(hypothesis)
            elif token != model.end:
                step.append(hypothesis._replace(fate="kept"))
                rows.append(row)
            elif accepts(beam[row].tokens):
                step.append(hypothesis._replace(fate="finished"))
                record = min(record, hypothesis.bits)
            else:
                step.append(hypothesis._replace(fate="refused"))
        yield step
        beam = [hypothesis for hypothesis in step if hypothesis.fate == "kept"]
        if not beam or beam[0].bits >= record:
            return
        prefixes = prefixes.extend(rows, [hypothesis.tokens[-1] for hypothesis in beam])


def winner(steps: Sequence[Sequence[Hypothesis]]) -> Hypothesis | None:
    finished = (h for step in steps for h in step if h.fate == "finished")
    return min(finished, key=lambda hypothesis: hypothesis.bits, default=None)


def _least(bits: np.ndarray, n: int) -> list[int]:
    limit = np.partition(bits, min(n, len(bits)) - 1)[:n].max()
    cells = np.flatnonzero((bits <= limit) & np.isfinite(bits))
    least: list[int] = cells[bits[cells].argsort(kind="stable")[:n]].tolist()
    return least
