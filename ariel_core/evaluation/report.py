"""One model's whole report, as the JSON that `ariel eval` writes and `results` stores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ariel_core.errors import ArielError, quoted
from ariel_core.evaluation import geometry, published
from ariel_core.evaluation.data import Data
from ariel_core.evaluation.intervals import Estimate, estimate_mean
from ariel_core.evaluation.metrics import OF_SAMPLES, OF_SENTENCES, Trial, compute
from ariel_core.evaluation.refusals import reason, refused_by
from ariel_core.evaluation.result import Evaluation
from ariel_core.grammars.judge import judge_of
from ariel_core.progress import Progress, part_of, silent
from ariel_core.spaces.protocol import LatentSpace

Report = Mapping[str, Any]
_COUNTS = {
    "active_units": "axes that depend on the sentence",
    "test_sentences": "",
    "refused": "test sentences that the model cannot encode",
}
# Where a report draws random points, by where the space draws its own. The published protocol
# draws from the "box" around the test codes. The first leads the report; a second gets a section.
_REGIONS = {"cube": ["cube", "box"], "prior": ["box", "prior"], "training box": ["box"]}


@dataclass(frozen=True)
class Assessment:
    """A space, and the data and the numbers of samples to evaluate it on."""

    space: LatentSpace
    data: Data | None  # without it, only the metrics of samples are given
    samples: int = 10_000  # for each seed, and the most of a model's own test sentences to use
    seeds: int = 5
    progress: Progress = silent
    first_seed: int = 0

    def report(self, *, published_protocol: bool = True) -> dict[str, Any]:
        """Compute the metrics. Without the published protocol, points are drawn as by `sample`."""
        space, own = self.space, self.space.sampled_from
        regions = _REGIONS[own] if self.data and published_protocol else [own]
        estimates: dict[str, Estimate | None] = dict.fromkeys(published.METRICS)
        judge = judge_of(space.grammar) if space.grammar else None
        trial, extras = Trial(space, judge, vocabulary=space.vocabulary), dict[str, Any]()
        if self.data:
            self.progress(0.0, "reconstructing")
            trial = self._with_test_set(trial, self.data)
            estimates |= dict.fromkeys(["locality", "bits"]) | compute(OF_SENTENCES, trial)
            extras = self._extras(trial)
        for i, region in enumerate(regions if self.samples else ()):
            share = 0.8 / len(regions)
            means = self._sample(trial, region, part_of(self.progress, 0.2 + i * share, share))
            if i == 0:
                estimates |= means
            else:
                extras[region] = _as_json(means)
        if space.grammar is None:  # the published names for human language
            estimates |= {"reconstruction": estimates["PAB"], "uniqueness": estimates["U"]}
        self.progress(1.0, "done")
        settings = {"samples": self.samples, "seeds": self.seeds, "points": regions[0]}
        about = {"fingerprint": space.fingerprint, "dim": space.dim}
        return about | settings | _as_json(estimates) | extras

    @cached_property
    def refused(self) -> list[str]:
        """The test sentences that the model cannot encode, as they were given."""
        refused = refused_by(self.space, self._test)
        return [text for text in self._test if text in refused]

    def refusals_in_words(self) -> str:
        """Say how many were refused, and why the first was. Empty if none was."""
        if not (refused := self.refused):
            return ""
        return (
            f"The model refused {len(refused):,} of {len(self._test):,} test sentences. They "
            "count as not reconstructed, and are left out of the other figures. "
            f"The first is {quoted(refused[0], 80)}. {reason(self.space, refused[0])}"
        )

    @cached_property
    def _test(self) -> Sequence[str]:
        if self.data is None:
            return []
        return self.data.test if self.data.is_given else self.data.test[: self.samples or None]

    def _with_test_set(self, trial: Trial, data: Data) -> Trial:
        space, refused = self.space, set(self.refused)
        sentences = [space.normal_form(text) for text in self._test if text not in refused]
        if not sentences:
            raise ArielError(f"Nothing is left to measure. {self.refusals_in_words()}")
        codes, copies = geometry.round_trip(space, sentences)
        trial = replace(trial, sentences=sentences, codes=codes, copies=copies, train=data.train)
        if unbiased := data.unbiased[: self.samples or None]:
            _, copies = geometry.round_trip(space, unbiased)
            trial = replace(trial, unbiased=unbiased, unbiased_copies=copies)
        return replace(trial, refused=len(self.refused), likelihood=space.likelihood(sentences))

    def _extras(self, trial: Trial) -> dict[str, Any]:
        """Return a report's counts, and for a toy rival the section on teacher forcing."""
        extras: dict[str, Any] = {"test_sentences": len(self._test), "refused": trial.refused}
        if trial.likelihood and trial.likelihood.divergences:
            extras["active_units"] = trial.likelihood.active_units
        if trial.unbiased and (copies := self.space.teacher_forced(trial.sentences)):
            others = self.space.teacher_forced(trial.unbiased) or ()
            forced = replace(trial, copies=copies, unbiased_copies=others)
            metrics = {key: OF_SENTENCES[key] for key in ("BA", "GA", "PAB", "PAU")}
            extras["teacher_forced"] = _as_json(compute(metrics, forced))
        return extras

    def _sample(self, trial: Trial, region: str, progress: Progress) -> dict[str, Estimate]:
        """Return the metrics of samples from one region, as means over the seeds."""
        runs = []
        for n, seed in enumerate(range(self.first_seed, self.first_seed + self.seeds)):
            progress(n / self.seeds, f"decoding points of the {region}")
            if region == "box":
                samples = geometry.sample_box(self.space, trial.codes, self.samples, seed)
            else:
                samples = self.space.sample(self.samples, seed=seed)
            runs.append(compute(OF_SAMPLES, replace(trial, samples=samples)))
        values = {key: [run[key].value for run in runs] for key in runs[0]}
        return {key: estimate_mean(values[key], OF_SAMPLES[key].limits) for key in values}


def _as_json(estimates: Mapping[str, Estimate | None]) -> dict[str, Any]:
    """Return each value under its key, and all their intervals under "intervals"."""
    values = {key: e and round(e.value, 3) for key, e in estimates.items()}
    ends = {key: [round(e.low, 3), round(e.high, 3)] for key, e in estimates.items() if e}
    return values | {"intervals": ends}


def estimate_in(report: Report, key: str) -> Estimate | None:
    """Read one metric of a report, or of a section of it. None if it has no such estimate."""
    ends = report["intervals"].get(key)
    return Estimate(report[key], *ends) if ends else None


def meanings() -> dict[str, str]:
    """Return what each figure of a report is, by its key."""
    return {key: metric.meaning for key, metric in (OF_SENTENCES | OF_SAMPLES).items()} | _COUNTS


def in_plain_names(report: Report, refused: Sequence[str] = ()) -> Evaluation:
    words = meanings()
    keys = {published.PLAIN_NAMES.get(k, k): k for k in words if report.get(k) is not None}
    figures = {name: report[key] for name, key in keys.items()}
    intervals = {name: e[1:] for name, key in keys.items() if (e := estimate_in(report, key))}
    return Evaluation(figures, {n: words[key] for n, key in keys.items()}, intervals, refused)
