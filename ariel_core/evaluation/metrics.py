"""Every metric of a latent space. `docs/results.md` defines the published ones.

A metric is a function of a `Trial`, which returns an estimate, or None where it does not apply.
To add one, write that function here, and give it a row in each table that should show it.
`evaluate` and `ariel eval` report those `OF_SENTENCES`, and the means over several seeds of those
`OF_SAMPLES`. `compare` and `ariel replicate` show the `COMPARED` ones.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ariel_core.evaluation import geometry, noise
from ariel_core.evaluation.intervals import (
    Estimate,
    estimate_mean,
    estimate_percentage,
    estimate_rank_correlation,
)
from ariel_core.evaluation.outside_encoder import count_exact
from ariel_core.grammars.toy.grammar import adjective_count, is_grammatical
from ariel_core.grammars.toy.sets import is_biased
from ariel_core.models.likelihood import Likelihood
from ariel_core.spaces.protocol import Codec
from ariel_core.text.normal_form import LATEST
from ariel_core.text.vocabulary import Vocabulary

Validator = Callable[[str], object]  # says whether a sentence is valid
_QUERIES = 1000  # sentences whose nearest neighbour is sought; all would take quadratic time
_NUDGED = 2000  # sentences at most, which is all of them in the app


@dataclass(frozen=True)
class Trial:
    """What one space made of some test sentences and random points. What is not known is empty."""

    space: Codec
    judge: Validator | None = None
    sentences: Sequence[str] = ()  # the test sentences that the space can encode
    codes: geometry.AnyFloats = field(default_factory=lambda: np.empty((0, 0)))
    copies: Sequence[str] = ()  # what those codes decode to
    samples: Sequence[str] = ()  # what random points decode to
    # Only a report has these.
    refused: int = 0  # the other test sentences
    likelihood: Likelihood | None = None
    vocabulary: Vocabulary | None = None
    train: Collection[str] = ()
    unbiased: Sequence[str] = ()  # the toy language's second test set
    unbiased_copies: Sequence[str] = ()
    # Only a comparison has these.
    labels: Sequence[str] = ()  # of the test sentences; some may be empty
    seed: int = 0

    @cached_property
    def valid_samples(self) -> set[str]:
        """The distinct samples that the judge accepts. Without a judge, all of them."""
        return set(filter(self.judge, set(self.samples)) if self.judge else self.samples)


def reconstruction(trial: Trial) -> Estimate | None:
    """Return the percentage of test sentences that come back. A refused one counts as lost."""
    if not trial.copies:
        return None
    exact = count_exact(trial.space, trial.sentences, trial.copies)
    return estimate_percentage(exact, len(trial.sentences) + trial.refused)


def unbiased_reconstruction(trial: Trial) -> Estimate | None:
    exact = count_exact(trial.space, trial.unbiased, trial.unbiased_copies)
    return estimate_percentage(exact, len(trial.unbiased)) if trial.unbiased else None


def grammar_accuracy(trial: Trial) -> Estimate | None:
    if not trial.judge or (trial.space.grammar == "toy" and not trial.unbiased):
        return None  # for the toy language, it is defined on its own test set alone
    return _percentage_of(trial.copies, trial.judge)


def bias_accuracy(trial: Trial) -> Estimate | None:
    if not trial.unbiased:
        return None
    return _percentage_of(trial.copies, lambda it: is_grammatical(it) and is_biased(it.split()))


def bits(trial: Trial) -> Estimate | None:
    return estimate_mean(trial.likelihood.bits) if trial.likelihood else None


def kl_divergence(trial: Trial) -> Estimate | None:
    divergences = trial.likelihood.divergences if trial.likelihood else None
    return estimate_mean(divergences) if divergences else None


def locality(trial: Trial, normalise: Callable[[str], str] = str) -> Estimate | None:
    """Return the rank correlation of Euclidean distance with edit distance in words.

    The first sentence is paired with the second, the third with the fourth, and so on, so that
    the pairs are independent if the sentences are.
    """
    words = [LATEST.split_normal(normalise(text)) for text in trial.sentences]
    firsts = range(0, len(words) - 1, 2)
    distances = [float(np.linalg.norm(trial.codes[i] - trial.codes[i + 1])) for i in firsts]
    edits = [Levenshtein.distance(words[i], words[i + 1]) for i in firsts]
    return estimate_rank_correlation(distances, edits)


def label_accuracy(trial: Trial) -> Estimate | None:
    """Return the leave-one-out accuracy of the nearest neighbour, among the labelled sentences."""
    from sklearn.neighbors import NearestNeighbors  # slow to import

    if not (rows := [row for row, label in enumerate(trial.labels) if label]):
        return None
    codes = trial.codes if len(rows) == len(trial.codes) else trial.codes[rows]
    search = NearestNeighbors(n_neighbors=2, algorithm="brute").fit(codes)
    pairs = search.kneighbors(codes[:_QUERIES], return_distance=False)
    others = (second if first == i else first for i, (first, second) in enumerate(pairs))
    agrees = [trial.labels[rows[i]] == trial.labels[rows[other]] for i, other in enumerate(others)]
    return estimate_percentage(sum(agrees), len(agrees))


def validity(trial: Trial) -> Estimate | None:
    if not (trial.judge and trial.samples):
        return None
    return estimate_percentage(len(trial.valid_samples), len(trial.samples))


def box_validity(trial: Trial) -> Estimate | None:
    if not (trial.judge and trial.samples):
        return None
    samples = geometry.sample_box(trial.space, trial.codes, len(trial.samples), trial.seed)
    return validity(Trial(trial.space, trial.judge, samples=samples))


def training_overlap(trial: Trial) -> Estimate | None:
    """Return the published stand-in for validity, for a language that has no grammar."""
    if trial.judge or not trial.train:
        return None
    return _percentage_of(trial.valid_samples, lambda text: text in trial.train)


def novelty(trial: Trial) -> Estimate | None:
    if not trial.train:
        return None
    return _percentage_of(trial.valid_samples, lambda text: text not in trial.train)


def uniqueness(trial: Trial) -> Estimate | None:
    samples = trial.samples
    return estimate_percentage(len(set(samples)), len(samples)) if samples else None


def vocabulary_coverage(trial: Trial) -> Estimate | None:
    if trial.vocabulary is None:
        return None
    used = {word for text in set(trial.samples) for word in trial.vocabulary.split(text)}
    return _percentage_of(trial.vocabulary.words, lambda word: word in used)


def grammar_coverage(trial: Trial) -> Estimate | None:
    if trial.space.grammar != "toy":
        return None
    counts = {adjective_count(text.split()) for text in trial.valid_samples}
    return estimate_percentage(len(counts), 4)


def noise_survival(trial: Trial) -> Estimate | None:
    if not trial.samples or len(trial.sentences) < 2:  # one sentence has no spread
        return None
    nudge = noise.TABLE_NUDGE
    return noise.survival(trial.space, trial.sentences[:_NUDGED], [nudge], trial.seed)[nudge]


def _percentage_of(texts: Collection[str], test: Validator) -> Estimate:
    return estimate_percentage(sum(bool(test(text)) for text in texts), max(1, len(texts)))


class Metric(NamedTuple):
    compute: Callable[[Trial], Estimate | None]
    meaning: str  # shown beside its value
    limits: tuple[float, float] = (0, 100)  # of its values; no interval reaches past them


# A report's metrics are under the published abbreviations, which `published.py` spells out.
OF_SENTENCES = {
    "PAB": Metric(reconstruction, "% of test sentences that come back exactly"),
    "PAU": Metric(
        unbiased_reconstruction, "the same, with pairs of words that were never trained on"
    ),
    "GA": Metric(grammar_accuracy, "% of reconstructions that are grammatical"),
    "BA": Metric(
        bias_accuracy, "% of reconstructions that are grammatical, with no untrained pair"
    ),
    "bits": Metric(bits, "cross-entropy of a test sentence (for a VAE, at most); less is better"),
    "KL": Metric(kl_divergence, "of the posterior from the prior, in nats"),
    "locality": Metric(locality, "rank correlation of distance with edit distance"),
}
OF_SAMPLES = {
    "V": Metric(validity, "% of samples that are distinct and grammatical"),
    "validity": Metric(training_overlap, "% of distinct samples that are training sentences"),
    "novelty": Metric(novelty, "% of distinct samples that were not trained on"),
    "U": Metric(uniqueness, "distinct samples, as a % of all"),
    "VC": Metric(vocabulary_coverage, "% of the words that the samples use; more samples use more"),
    "GC": Metric(grammar_coverage, "% of the grammar's adjective counts that the samples use"),
}
COMPARED = {
    "reconstruction": Metric(
        reconstruction, "% of sentences that come back exactly; for AriEL, 100 by construction"
    ),
    "validity": Metric(validity, "% of the space's own random points that are distinct and valid"),
    "box_validity": Metric(
        box_validity, "the same in the box around the sentences' codes, as published"
    ),
    "uniqueness": Metric(uniqueness, "% of its own random points that are distinct"),
    "noise": Metric(
        noise_survival,
        "% of sentences that survive a nudge of 1% of the spread of the space's codes",
    ),
    "locality": Metric(
        partial(locality, normalise=LATEST),
        "rank correlation of distance with edit distance in words",
        limits=(-1, 1),
    ),
    "label_accuracy": Metric(
        label_accuracy, "% of sentences whose nearest neighbour, on all axes, has their label"
    ),
}


def compute(metrics: Mapping[str, Metric], trial: Trial) -> dict[str, Estimate]:
    """Return the estimates of those metrics that apply to the trial."""
    return {name: found for name, metric in metrics.items() if (found := metric.compute(trial))}
