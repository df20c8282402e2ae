"""`compare` and `diversity`, and the checks of the spaces and the judge that they are given."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, Unpack, cast

from ariel_core.api.reading import Reading, Sentences, is_table, read, report_reading
from ariel_core.coding.points import MAX_DIM, check_dim
from ariel_core.errors import ArielError, check_count, check_each, check_list, located, quoted, warn
from ariel_core.evaluation.outside_encoder import AnyEncoder, OutsideEncoder, is_ours
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.protocol import Codec
from ariel_core.spaces.rival import RivalSpace
from ariel_core.text.vocabulary import check_string

if TYPE_CHECKING:
    from ariel_core.comparison.diversity import Diversity
    from ariel_core.comparison.result import Comparison

Spaces = Mapping[str, ArielSpace | RivalSpace | AnyEncoder]
Validity = Callable[[str], object] | ArielSpace | Literal["toy"] | None
MOST_SPACES = 12


def compare(
    spaces: Spaces,
    sentences: Sentences,
    labels: Iterable[object] | None = None,
    *,
    valid: Validity = None,
    samples: int = 1000,
    seed: int = 0,
    progress: bool | Progress = True,
    **reading: Unpack[Reading],
) -> "Comparison":
    """Evaluate and draw several spaces on the same sentences.

    - `spaces`: up to 12 spaces or encoders, by name. An encoder is a function from a list of
      sentences to an array, or an object with such an `encode` and perhaps a `decode`. It refuses a
      sentence by raising `ValueError` or `LookupError`, or with a code that is not finite.
    - `sentences`: a list, with a label for each in `labels`, or a file or DataFrame, which may hold
      its own. A repeated sentence counts once. So do sentences that differ only in case or
      spacing, unless every space tells them apart. One that a space refuses is left out for all,
      and listed in `refused`. A warning tells of both, and of a label left with no sentence.
    - `valid`: says whether a decoded sentence is a good one. It is a function, or a space from
      `from_grammar`. Without it, a model that was made from a grammar goes by that.

    The pictures show up to 600 of the sentences. The table has these columns, where they apply:

    - `reconstruction`: the % of sentences that come back exactly, or from an outside decoder but
      for case and spacing. AriEL's is 100 by construction.
    - `uniqueness`, `validity`: the % of `samples` random points that are distinct; and valid too.
    - `box_validity`: the same for points in the box around the sentences' codes, as published.
    - `noise`: the % of up to 2,000 sentences that come back, and do so after a nudge of 1% of the
      codes' spread.
    - `locality`: the rank correlation of distance with edit distance in words.
    - `label_accuracy`, `chance`: the % of up to 1,000 sentences whose nearest neighbour, on all
      axes, has the same label; and the % that a random neighbour would give.
    """
    from ariel_core.comparison.comparing import compare_spaces

    named, judge = check_spaces(spaces), check_valid(valid)
    seed = check_count(seed, "The seed", 2**32 - 1)
    samples = check_count(samples, "The number of samples", 10**5)
    is_list = not (isinstance(sentences, str | os.PathLike) or is_table(sentences))
    if not is_list and labels is not None:
        raise ArielError('A file or table holds its own labels. Name them, as in label="topic".')
    source = check_list(sentences, "sentence") if is_list else sentences
    text = read(source, reading)
    names = text.labels
    if labels is not None:
        given = list(map(_label, check_list(labels, "label")))
        if len(given) != len(count := cast(list[str], source)):
            raise ArielError(
                f"There are {len(count):,} sentences and {len(given):,} labels. Give one for each."
            )
        names = [given[number - 1] for number in text.numbers]
    report_reading(text, False if is_list else progress)
    with as_progress(progress) as tell:
        return compare_spaces(named, text.sentences, names, judge, samples, seed, tell)


def diversity(
    spaces: Spaces,
    dims: Iterable[int] = (2, 4, 16),
    lines: int = 30,
    points: int = 100,
    valid: Validity = None,
    *,
    sentences: Iterable[str] | None = None,
    progress: bool | Progress = True,
) -> "Diversity":
    """Return the share of distinct sentences among evenly spaced points on random lines.

    With `valid`, only those that it accepts count. It may be a space from `from_grammar`, and "toy"
    stands for the toy grammar. An AriEL space is measured at each of `dims`, and any other at its
    own d. An outside encoder's random points fill the box around its codes of `sentences`, or of
    samples from the first of our spaces. One that cannot decode is left out, with a warning.
    """
    from ariel_core.comparison.diversity import Diversity, diversity_rows

    named, judge = check_spaces(spaces), check_valid(valid)
    sizes = sorted(set(check_each(dims, "dimension", check_dim, MAX_DIM)))
    if not sizes:
        raise ArielError("Give at least one dimension, as in dims=[2, 16].")
    lines = check_count(lines, "The number of lines", 10_000, least=1)
    points = check_count(points, "The number of points", 100_000, least=2)
    with as_progress(progress) as tell:
        rows = diversity_rows(decoders_among(named, sentences), sizes, lines, points, judge, tell)
    kind = "" if valid is None else " valid" if callable(valid) else " grammatical"
    return Diversity(rows, lines, points, f"distinct{kind} sentences")


def check_spaces(spaces: object) -> dict[str, object]:
    if not isinstance(spaces, Mapping) or not 1 <= len(spaces) <= MOST_SPACES:
        raise ArielError(
            f'Give a dict of 1 to {MOST_SPACES} spaces by name, such as {{"AriEL": space}}, '
            f"not {quoted(spaces)}."
        )
    if not all(isinstance(name, str) for name in spaces):
        raise ArielError("Give each space a string for its name.")
    for space in spaces.values():
        if isinstance(space, ArielSpace):
            space.require_whole("A comparison")
    return dict(spaces)


def check_valid(valid: object) -> Callable[[str], object] | None:
    """Return a user's `valid` as a function of a sentence."""
    if valid is None or callable(valid):
        return valid
    grammar = valid.grammar if isinstance(valid, ArielSpace) else "toy" if valid == "toy" else None
    if grammar is None:
        raise ArielError(
            '`valid` is a function of a sentence, a space from from_grammar, or "toy", '
            f"not {quoted(valid)}."
        )
    from ariel_core.grammars.judge import judge_of

    return judge_of(grammar)


def _label(value: object) -> str:
    """Return a label as text. None, and a table's NaN, stand for no label."""
    text = str(value.item() if hasattr(value, "item") and not getattr(value, "ndim", 1) else value)
    return "" if not isinstance(value, str) and text in ("None", "nan", "<NA>") else text.strip()


def decoders_among(
    named: Mapping[str, object], sentences: Iterable[str] | None
) -> dict[str, Codec]:
    """Return those of the spaces that can decode, and warn of each of the others."""
    ours = [cast(ArielSpace | RivalSpace, space) for space in named.values() if is_ours(space)]
    decoders: dict[str, Codec] = {}
    texts = None if sentences is None else check_each(sentences, "sentence", check_string)
    for name, space in named.items():
        if is_ours(space):
            decoders[name] = cast(Codec, space)
        elif _only_encodes(space):
            warn(f"{name} has no `decode`, so no point can be read in it. It is left out.")
        elif texts or ours:
            texts = texts or ours[0].sample(1000, seed=0)
            with located(name):
                decoders[name] = OutsideEncoder(cast(AnyEncoder, space), texts)
        else:
            raise ArielError(f"{name} needs `sentences`, whose codes show where its points lie.")
    if not decoders:
        raise ArielError("None of these spaces can decode. Add one, such as load('toy').")
    return decoders


def _only_encodes(space: object) -> bool:
    is_encoder = callable(getattr(space, "encode", space)) and not isinstance(space, str)
    return is_encoder and not hasattr(space, "decode")
