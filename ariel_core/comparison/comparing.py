"""Evaluating several spaces on the same sentences. Time and memory grow as the sentences do."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ariel_core.comparison import captions
from ariel_core.comparison.atlas import DOTS, EXAMPLES, make_atlas
from ariel_core.comparison.result import Comparison
from ariel_core.errors import ArielError, listed, located, quoted, warn
from ariel_core.evaluation import geometry
from ariel_core.evaluation.metrics import COMPARED, Trial, Validator, compute
from ariel_core.evaluation.outside_encoder import OutsideEncoder, can_decode, is_ours
from ariel_core.evaluation.refusals import reason, refused_by
from ariel_core.grammars.judge import judge_of
from ariel_core.progress import Progress
from ariel_core.spaces.protocol import Codec
from ariel_core.text.normal_form import LATEST


def compare_spaces(
    given: Mapping[str, Any],
    sentences: Sequence[str],
    labels: Sequence[str],
    valid: Validator | None,
    samples: int,
    seed: int,
    progress: Progress,
) -> Comparison:
    """Compute each space's metrics and atlas, on the sentences that all of them can encode.

    Each label may be empty. Without `valid`, a model that has a grammar is judged by that.
    """
    progress(0.0, "encoding")
    written = list(dict.fromkeys(sentences))
    spaces, refused = _open(given, written)
    losses = [_refusals_in_words(spaces, refused, len(written))] if refused else []
    first_of = _first_of_each(spaces, [text for text in written if text not in refused])
    if not first_of:
        raise ArielError(f"No sentence is left to compare. {losses[0]}")
    label_of = _commonest_labels(first_of, sentences, labels)
    kept = list(label_of)
    losses += _losses_in_words(first_of, set(labels) - {"", *label_of.values()})
    for loss in losses:
        warn(loss)
    notes = []
    if repeats := len(sentences) - len(written):
        notes.append(f"Repeats count once, so {repeats:,} of {len(sentences):,} were passed over.")
    # A file is often sorted by its labels, and so pairs and samples are drawn in a shuffled order.
    order = np.random.default_rng(seed).permutation(len(kept))
    shuffled, drawn = [kept[i] for i in order], [kept[i] for i in np.sort(order[:DOTS])]
    shuffled_labels = [label_of[text] for text in shuffled]
    known = list(filter(None, shuffled_labels))
    has_labels = 1 < len(set(known)) < len(known)
    scored_labels = shuffled_labels if has_labels else []
    atlases, metrics = {}, {}
    for i, (name, space) in enumerate(spaces.items()):
        progress((i + 1) / (len(spaces) + 1), name)
        judge = valid or (judge_of(space.grammar) if space.grammar else None)
        with located(name):
            trial = _trial(space, shuffled, samples, seed)
            trial = replace(trial, judge=judge, labels=scored_labels)
            metrics[name] = compute(COMPARED, trial)
            atlases[name] = make_atlas(space, drawn, drawn[::-1][:EXAMPLES], judge, seed, samples)
    progress(1.0, "done")
    return Comparison(
        atlases,
        metrics,
        total=len(kept),
        labels=[label_of[text] for text in drawn],
        all_labels=frozenset(known),
        chance=captions.chance(known) if has_labels else None,
        grammar=next(filter(None, (space.grammar for space in spaces.values())), None),
        valid_names=("valid", "not valid") if valid else ("grammatical", "ungrammatical"),
        refused=refused,
        notes=notes + losses,
    )


def _first_of_each(spaces: Mapping[str, Codec], sentences: Sequence[str]) -> dict[str, str]:
    """Map each sentence to the first that reads alike, in the space that tells the fewest apart.

    A repeat would be its own nearest neighbour. An outside encoder is taken to ignore case.
    """
    forms = (space.normal_form if is_ours(space) else LATEST for space in spaces.values())
    readings = min((list(map(form, sentences)) for form in forms), key=lambda read: len(set(read)))
    firsts: dict[str, str] = {}
    pairs = zip(sentences, readings, strict=True)
    return {text: firsts.setdefault(reading, text) for text, reading in pairs}


def _commonest_labels(
    first_of: Mapping[str, str], sentences: Sequence[str], labels: Sequence[str]
) -> dict[str, str]:
    """Return each sentence that is kept, with the commonest label of all that read as it does."""
    counts = {first: Counter[str]() for first in first_of.values()}
    for text, label in zip(sentences, labels, strict=True):
        if label and text in first_of:
            counts[first_of[text]][label] += 1
    return {text: max(own, key=own.__getitem__, default="") for text, own in counts.items()}


def _losses_in_words(first_of: Mapping[str, str], lost_labels: Collection[str]) -> Iterator[str]:
    if merged := [text for text, first in first_of.items() if text != first]:
        yield (
            f"Sentences that differ only in case or spacing count once, which leaves out "
            f"{len(merged):,}: {quoted(merged[0])} counts as {quoted(first_of[merged[0]])}."
        )
    if lost_labels:
        names = [quoted(label) for label in sorted(lost_labels)]
        shown = names if len(names) <= 5 else [*names[:4], f"{len(names) - 4:,} more"]
        yield f"These classes have no sentence left: {listed(shown)}."


def _open(
    given: Mapping[str, Any], sentences: list[str]
) -> tuple[dict[str, Codec], dict[str, list[str]]]:
    """Return the spaces, and for each refused sentence the names of those that refuse it."""
    spaces: dict[str, Codec] = {}
    refused: dict[str, set[str]] = {}
    for name, space in given.items():
        with located(name):
            if is_ours(space):
                spaces[name], refused[name] = space, refused_by(space, sentences)
            else:
                spaces[name] = outside = OutsideEncoder(space, sentences)
                refused[name] = {text for text in sentences if not outside.takes(text)}
    refusers = {text: [name for name in spaces if text in refused[name]] for text in sentences}
    return spaces, {text: names for text, names in refusers.items() if names}


def _refusals_in_words(
    spaces: Mapping[str, Codec], refused: Mapping[str, Sequence[str]], total: int
) -> str:
    counts = Counter(name for names in refused.values() for name in names)
    by = listed(f"{name} refused {count:,}" for name, count in counts.items())
    first, (name, *_) = next(iter(refused.items()))
    return (
        f"{len(refused):,} of {total:,} sentences {'are' if len(refused) > 1 else 'is'} left out "
        f"for all: {by}. The first is {quoted(first, 80)}. {reason(spaces[name], first)}"
    ).strip()


def _trial(space: Codec, sentences: Sequence[str], samples: int, seed: int) -> Trial:
    """Encode the sentences and, as far as the space can, decode them and some random points."""
    if not can_decode(space):
        return Trial(space, sentences=sentences, codes=geometry.floats(space.encode(sentences)))
    codes, copies = geometry.round_trip(space, sentences)
    decoded = []
    if samples and not space.is_slow:
        decoded = space.decode(space.random_points(samples, np.random.default_rng(seed)))
    return Trial(space, sentences=sentences, codes=codes, copies=copies, samples=decoded, seed=seed)
