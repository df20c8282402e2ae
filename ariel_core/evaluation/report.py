"""One model's whole report, under the published names. `docs/results.md` defines each figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ariel_core.errors import ArielError, quoted
from ariel_core.evaluation import geometry, metrics, published
from ariel_core.evaluation.data import Data
from ariel_core.evaluation.geometry import Floats
from ariel_core.evaluation.intervals import Estimate, of_mean, of_share
from ariel_core.evaluation.refusals import normal_forms, reason
from ariel_core.grammars.judge import judge_of
from ariel_core.progress import Progress, silent
from ariel_core.spaces.protocol import LatentSpace

Estimates = dict[str, Estimate | None]
# The published protocol draws from the "box" around the test codes. The first way leads the report.
_WAYS = {"cube": ["cube", "box"], "prior": ["box", "prior"], "training box": ["box"]}


@dataclass(frozen=True)
class Assessment:
    space: LatentSpace
    data: Data | None  # without it, only figures of the samples alone are given
    samples: int = 10_000  # for each seed, and the most of a model's own test sentences to use
    seeds: int = 5
    progress: Progress = silent
    first_seed: int = 0

    def report(self, *, published_protocol: bool = True) -> dict[str, Any]:
        """Without the published protocol, points are drawn only as `sample` draws them."""
        space = self.space
        estimates: Estimates = dict.fromkeys(published.METRICS)
        extras: dict[str, Any] = {}
        ways = (
            _WAYS[space.sampled_from] if self.data and published_protocol else [space.sampled_from]
        )
        if self.data:
            self.progress(0.0, "reconstructing")
            estimates |= self._reconstruction(self.data, extras)
        for i, way in enumerate(ways if self.samples else ()):
            generated = self._generation(way, i, len(ways))
            if i == 0:
                estimates |= generated
            else:
                extras[way] = _written(generated)
        if space.grammar is None:  # the published names for human language
            estimates |= {"reconstruction": estimates["PAB"], "uniqueness": estimates["U"]}
        self.progress(1.0, "done")
        settings = {"samples": self.samples, "seeds": self.seeds, "points": ways[0]}
        about = {"fingerprint": space.fingerprint, "dim": space.dim}
        return about | settings | _written(estimates) | extras

    @property
    def refused(self) -> list[str]:
        """The test sentences that the model cannot encode, as they were given."""
        return [text for text, form in self._forms if form is None]

    def refusals_in_words(self) -> str:
        """How many were refused, and why the first was. Empty if none was."""
        if not (refused := self.refused):
            return ""
        return (
            f"The model refused {len(refused):,} of {len(self._forms):,} test sentences. They "
            "count as not reconstructed, and are left out of the other figures. "
            f"The first is {quoted(refused[0], 80)}. {reason(self.space, refused[0])}"
        )

    @cached_property
    def _forms(self) -> list[tuple[str, str | None]]:
        """Each test sentence with its normal form, or with None if it is refused."""
        if self.data is None:
            return []
        test = self.data.test if self.data.is_given else self.data.test[: self.samples or None]
        return list(zip(test, normal_forms(self.space, test), strict=True))

    @cached_property
    def _test(self) -> tuple[list[str], Floats, list[str]]:
        """The test sentences that the model can take, their codes, and their reconstructions."""
        taken = [form for _, form in self._forms if form is not None]
        if not taken:
            raise ArielError(f"Nothing is left to measure. {self.refusals_in_words()}")
        return taken, *geometry.round_trip(self.space, taken)

    def _reconstruction(self, data: Data, extras: dict[str, Any]) -> Estimates:
        """A sentence that the model refuses, as too long for instance, counts as lost."""
        test, codes, copies = self._test
        offered = len(self._forms)
        found: Estimates = {
            "PAB": of_share(metrics.exact(test, copies) * len(test) / offered, offered),
            "locality": geometry.locality(test, codes),
            "bits": None,
        }
        extras["test_sentences"], extras["refused"] = offered, offered - len(test)
        if likelihood := self.space.likelihood(test):
            found["bits"] = of_mean(likelihood.bits)
            if likelihood.divergences:
                found["KL"] = of_mean(likelihood.divergences)
                extras["active_units"] = likelihood.active_units
        if data.unbiased:
            odd = data.unbiased[: self.samples or None]
            found |= _toy_scores(test, copies, odd, geometry.round_trip(self.space, odd)[1])
            forced, odd_forced = map(self.space.teacher_forced, (test, odd))
            if forced and odd_forced:
                extras["teacher_forced"] = _written(_toy_scores(test, forced, odd, odd_forced))
        elif self.space.grammar not in (None, "toy"):
            parsed = sum(map(judge_of(self.space.grammar), copies))
            found["GA"] = of_share(100 * parsed / len(copies), len(copies))
        return found

    def _generation(self, way: str, index: int, ways: int) -> Estimates:
        runs = []
        for n, seed in enumerate(range(self.first_seed, self.first_seed + self.seeds)):
            done = (index + n / self.seeds) / ways
            self.progress(0.2 + 0.8 * done, f"decoding points of the {way}")
            if way == "box":
                chunks = geometry.box_points(self._test[1], self.samples, seed)
                samples = [text for chunk in chunks for text in self.space.decode(chunk)]
            else:
                samples = self.space.sample(self.samples, seed=seed)
            runs.append(self._score(samples))
        return {name: of_mean([run[name] for run in runs], most=100) for name in runs[0]}

    def _score(self, samples: Sequence[str]) -> metrics.Scores:
        vocabulary = self.space.vocabulary
        seen = {word for text in set(samples) for word in vocabulary.split(text)}
        scores = metrics.variety(samples, seen, vocabulary.words)
        train = self.data.train if self.data else ()
        if self.space.grammar == "toy":
            scores |= metrics.toy_generation(samples, train)
        elif self.space.grammar:
            scores |= metrics.judged_generation(samples, train, judge_of(self.space.grammar))
        elif train:
            scores |= metrics.human_generation(samples, train)
        if not train:
            scores.pop("novelty", None)
        return scores


def _toy_scores(
    test: Sequence[str], copies: Sequence[str], odd: Sequence[str], odd_copies: Sequence[str]
) -> Estimates:
    scores = metrics.toy_soundness(copies) | {"PAB": metrics.exact(test, copies)}
    found: Estimates = {name: of_share(score, len(test)) for name, score in scores.items()}
    return found | {"PAU": of_share(metrics.exact(odd, odd_copies), len(odd))}


def _written(estimates: Mapping[str, Estimate | None]) -> dict[str, Any]:
    """Each value under its name, and the intervals together under theirs."""
    values = {name: e and round(e.value, 3) for name, e in estimates.items()}
    ends = {name: [round(e.low, 3), round(e.high, 3)] for name, e in estimates.items() if e}
    return values | {"intervals": ends}
