"""Measuring several spaces on the same sentences. Time and memory grow as the sentences do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from sklearn.neighbors import NearestNeighbors

from ariel_core.comparison import findings, noise
from ariel_core.comparison.atlas_making import DOTS, EXAMPLES, make_atlas
from ariel_core.comparison.outside import Outside, can_decode, is_copy, is_ours
from ariel_core.comparison.random_lines import Valid
from ariel_core.comparison.result import Comparison
from ariel_core.errors import ArielError, listed, located, quoted
from ariel_core.evaluation import geometry
from ariel_core.evaluation.geometry import Floats
from ariel_core.evaluation.intervals import Estimate, of_share
from ariel_core.evaluation.refusals import normal_forms, reason
from ariel_core.grammars.judge import judge_of
from ariel_core.progress import Progress
from ariel_core.spaces.protocol import Codec, LatentSpace
from ariel_core.text.normal_form import LATEST

_QUERIES = 1000  # sentences whose nearest neighbour is sought; all would take quadratic time


def measure(
    given: Mapping[str, Any],
    sentences: Sequence[str],
    labels: Sequence[str],
    valid: Valid | None,
    samples: int,
    seed: int,
    progress: Progress,
) -> Comparison:
    """Each label may be empty. Without `valid`, a model that has a grammar goes by that."""
    label_of = _distinct(sentences, labels)
    notes = []
    if repeats := len(sentences) - len(label_of):
        notes.append(f"Repeats count once, so {repeats:,} of {len(sentences):,} were passed over.")
    progress(0.0, "encoding")
    spaces, refused = _open(given, list(label_of))
    if refused:
        notes.append(_refusals_in_words(spaces, refused, len(label_of)))
    kept = [text for text in label_of if text not in refused]
    if not kept:
        raise ArielError(f"No sentence is left to compare. {notes[-1]}")
    # A file is often sorted by its labels, and so pairs and samples are drawn in a shuffled order.
    order = np.random.default_rng(seed).permutation(len(kept))
    shuffled, drawn = [kept[i] for i in order], [kept[i] for i in np.sort(order[:DOTS])]
    shuffled_labels = [label_of[text] for text in shuffled]
    known = list(filter(None, shuffled_labels))
    has_labels = 1 < len(set(known)) < len(known)
    atlases, metrics = {}, {}
    for i, (name, space) in enumerate(spaces.items()):
        progress((i + 1) / (len(spaces) + 1), name)
        judge = valid or (judge_of(space.grammar) if space.grammar else None)
        with located(name):
            codes, metrics[name] = _metrics(space, shuffled, shuffled_labels * has_labels)
            if samples and can_decode(space) and not space.is_slow:
                metrics[name] |= _generation(space, codes, judge, samples, seed)
                if len(drawn) > 1:  # one sentence has no spread
                    (metrics[name]["noise"],) = noise.survival(space, drawn, [noise.USUAL], seed)
            atlases[name] = make_atlas(space, drawn, drawn[::-1][:EXAMPLES], judge, seed, samples)
    progress(1.0, "done")
    return Comparison(
        atlases,
        metrics,
        total=len(kept),
        labels=[label_of[text] for text in drawn],
        all_labels=frozenset(known),
        chance=findings.chance(known) if has_labels else None,
        grammar=next(filter(None, (space.grammar for space in spaces.values())), None),
        valid_names=("valid", "not valid") if valid else ("grammatical", "ungrammatical"),
        refused=refused,
        notes=notes,
    )


def _distinct(sentences: Sequence[str], labels: Sequence[str]) -> dict[str, str]:
    """Each sentence once, with its commonest label. A repeat would be its own nearest neighbour."""
    written: dict[str, str] = {}
    counts: dict[str, Counter[str]] = {}
    for text, label in zip(sentences, labels, strict=True):
        first = written.setdefault(LATEST(text), text)
        counts.setdefault(first, Counter())[label] += bool(label)
    return {text: max(own, key=own.__getitem__) for text, own in counts.items()}


def _open(
    given: Mapping[str, Any], sentences: list[str]
) -> tuple[dict[str, Codec], dict[str, list[str]]]:
    """The spaces, and for each sentence that is refused, the names of those that refuse it."""
    spaces: dict[str, Codec] = {}
    taken: dict[str, list[bool]] = {}
    for name, space in given.items():
        with located(name):
            if is_ours(space):
                forms = normal_forms(cast(LatentSpace, space), sentences)
                spaces[name], taken[name] = space, [form is not None for form in forms]
            else:
                spaces[name] = outside = Outside(space, sentences)
                taken[name] = list(map(outside.takes, sentences))
    refusers = ([name for name in taken if not taken[name][i]] for i in range(len(sentences)))
    return spaces, {text: names for text, names in zip(sentences, refusers, strict=True) if names}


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


def _metrics(
    space: Codec, sentences: Sequence[str], labels: Sequence[str]
) -> tuple[Floats, dict[str, Estimate]]:
    """The sentences' codes, and the metrics that follow from them."""
    metrics: dict[str, Estimate | None] = {}
    if can_decode(space):
        codes, copies = geometry.round_trip(space, sentences)
        pairs = zip(map(space.normal_form, sentences), copies, strict=True)
        metrics["reconstruction"] = _share([is_copy(space, a, b) for a, b in pairs])
    else:
        codes = geometry.floats(space.encode(sentences))
    metrics["locality"] = geometry.locality(list(map(LATEST, sentences)), codes)
    if labels:
        metrics["label_accuracy"] = _label_accuracy(codes, labels)
    return codes, {name: estimate for name, estimate in metrics.items() if estimate}


def _generation(
    space: Codec, codes: Floats, valid: Valid | None, samples: int, seed: int
) -> dict[str, Estimate]:
    own = set(space.decode(space.random_points(samples, np.random.default_rng(seed))))
    counts = {"uniqueness": len(own)}
    if valid:
        boxed = set(space.decode(np.concatenate([*geometry.box_points(codes, samples, seed)])))
        counts["validity"] = sum(bool(valid(text)) for text in own)
        counts["box_validity"] = sum(bool(valid(text)) for text in boxed)
    return {name: of_share(100 * count / samples, samples) for name, count in counts.items()}


def _label_accuracy(codes: Floats, labels: Sequence[str]) -> Estimate:
    """Leave-one-out accuracy of the nearest neighbour, among the sentences that have a label."""
    rows = [row for row, label in enumerate(labels) if label]
    codes = codes if len(rows) == len(codes) else codes[rows]
    search = NearestNeighbors(n_neighbors=2, algorithm="brute").fit(codes)
    pairs = search.kneighbors(codes[:_QUERIES], return_distance=False)
    others = (second if first == i else first for i, (first, second) in enumerate(pairs))
    return _share([labels[rows[i]] == labels[rows[other]] for i, other in enumerate(others)])


def _share(flags: Sequence[bool]) -> Estimate:
    return of_share(100 * sum(flags) / len(flags), len(flags))
