"""A model's figures under plain names, for people who have not read the paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

# From a report's published name to the plain one, and what the figure is.
PLAIN_NAMES = {
    "PAB": ("reconstruction", "% of test sentences that come back exactly"),
    "PAU": ("unbiased_reconstruction", "the same, with pairs of words that were never trained on"),
    "GA": ("grammar_accuracy", "% of reconstructions that are grammatical"),
    "BA": ("bias_accuracy", "% of reconstructions that are grammatical, with no untrained pair"),
    "bits": ("bits", "the mean cost of a test sentence (for a VAE, at most); less is better"),
    "KL": ("kl_divergence", "of the posterior from the prior, in nats"),
    "active_units": ("active_units", "axes that depend on the sentence"),
    "locality": ("locality", "rank correlation of distance with edit distance"),
    "V": ("validity", "% of samples that are distinct and grammatical"),
    "validity": ("validity", "% of distinct samples that are training sentences"),
    "novelty": ("novelty", "% of distinct samples that were not trained on"),
    "U": ("uniqueness", "distinct samples, as a % of all"),
    "VC": ("vocabulary_coverage", "% of the words that the samples use; more samples use more"),
    "GC": ("grammar_coverage", "% of the grammar's adjective counts that the samples use"),
    "test_sentences": ("test_sentences", ""),
    "refused": ("refused", "test sentences that the model cannot encode"),
}


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(Mapping[str, float]):
    """A read-only dictionary of figures. Those that do not apply to the model are left out."""

    _figures: Mapping[str, float]
    meanings: Mapping[str, str]  # what each figure is, in a few words
    intervals: Mapping[str, tuple[float, float]]  # 95%, for each figure that is an estimate
    refused: Sequence[str]  # the test sentences that the model cannot encode

    def __getitem__(self, name: str) -> float:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        """A table, with a line for each figure."""
        width = max(map(len, self), default=0)
        return "\n".join(self._line(name, width) for name in self)

    def _line(self, name: str, width: int) -> str:
        value, interval = f"{self[name]:,}", ""
        if name in self.intervals:
            low, high = self.intervals[name]
            value, interval = f"{self[name]:.2f}", f"(95%: {low:.2f} to {high:.2f})"
        return f"{name:<{width}} {value:>7}  {interval:<24} {self.meanings[name]}".rstrip()


def in_plain_names(report: Mapping[str, Any], refused: Sequence[str] = ()) -> Evaluation:
    names = {key: name for key, (name, _) in PLAIN_NAMES.items() if report.get(key) is not None}
    return Evaluation(
        {name: report[key] for key, name in names.items()},
        {name: PLAIN_NAMES[key][1] for key, name in names.items()},
        {
            name: tuple(ends)
            for key, name in names.items()
            if (ends := report["intervals"].get(key))
        },
        refused,
    )
