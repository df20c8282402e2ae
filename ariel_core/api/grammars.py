"""`from_grammar`."""

import os

from ariel_core.coding.points import check_dim
from ariel_core.coding.shaping import Shaping
from ariel_core.errors import warn
from ariel_core.grammars.sources import open_grammar
from ariel_core.models.grammar import summary
from ariel_core.models.kinds.grammar import DEFAULT_MAX_LENGTH, language_of
from ariel_core.spaces.ariel import ArielSpace


def from_grammar(
    text_or_path: str | os.PathLike[str],
    dim: int = 2,
    max_length: int = DEFAULT_MAX_LENGTH,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
    min_p: float = 0.0,
) -> ArielSpace:
    """Return the space of a context-free grammar in NLTK's notation, with or without probabilities.

    Give its text, its file, or the name of an example: "arithmetic", "agreement", "robot" or "toy".
    A sentence's volume is its probability, summed over all its parses.

    >>> space = from_grammar("S -> S 'and' S [0.25] | 'rain' [0.75]")
    >>> round(float(space.box("rain and rain").volume), 6)
    0.140625

    After `max_length` words, a sentence is cut off. `space.cut_off` is the probability of that, and
    from 0.1% on there is a warning.
    """
    shaping = Shaping.checked(temperature=temperature, top_k=top_k, top_p=top_p, min_p=min_p)
    dim, grammar = check_dim(dim), open_grammar(text_or_path)
    space = ArielSpace(language_of(grammar, max_length), dim)
    if grammar.unused:
        warn(summary.unused_in_words(grammar))
    if space.cut_off and space.cut_off >= summary.NOTABLE:
        warn(summary.cut_off_in_words(space.cut_off, max_length))
    return ArielSpace(space.language.reshaped(shaping), dim) if shaping.changed else space
