"""One model's whole report, as `ariel eval` prints it. `docs/results.md` defines each figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ariel_core.analysis import geometry, metrics, published, rival_metrics
from ariel_core.analysis.atlas import Floats
from ariel_core.analysis.data import Data
from ariel_core.analysis.intervals import Estimate, of_mean, of_share
from ariel_core.errors import ArielError
from ariel_core.models.autoencoder import Autoencoder
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import as_space
from ariel_core.spaces.rival import RivalSpace

Estimates = dict[str, Estimate | None]
Progress = Callable[[float, str], None]  # the share that is done, and what comes next


@dataclass(frozen=True)
class Evaluation:
    model: TextModel | RivalSpace
    dim: int | None
    data: Data | None  # without it, only figures of the samples alone are given
    samples: int = 10_000  # for each seed, and the most test sentences to use
    seeds: int = 5
    progress: Progress = field(default=lambda done, step: None)

    def report(self) -> dict[str, Any]:
        is_ariel = isinstance(self.model, TextModel)
        is_vae = isinstance(self.model, RivalSpace) and self.model.card.shape.kind == "vae"
        estimates: Estimates = dict.fromkeys(published.METRICS)
        extras: dict[str, Any] = {}
        own = "cube" if is_ariel else "prior" if is_vae else "training box"
        ways = [own]
        if self.data:
            self.progress(0.0, "reconstructing")
            estimates |= self._reconstruction(self.data, extras)
            ways = ["cube", "box"] if is_ariel else ["box", "prior"] if is_vae else ["box"]
        for i, way in enumerate(ways):
            generated = self._generation(way, i, len(ways))
            if i == 0:
                estimates |= generated
            else:
                extras[way] = _written(generated)
        if self.model.grammar is None:  # the published names for human language
            estimates |= {"reconstruction": estimates["PAB"], "uniqueness": estimates["U"]}
        self.progress(1.0, "done")
        settings = {"samples": self.samples, "seeds": self.seeds, "points": ways[0]}
        about = {"fingerprint": self.model.fingerprint, "dim": self._space.dim}
        return about | settings | _written(estimates) | extras

    @cached_property
    def _space(self) -> Any:
        return as_space(self.model, self.dim)

    @cached_property
    def _test(self) -> tuple[list[str], Floats, list[str]]:
        """The test sentences that the model can take, their codes, and their reconstructions."""
        assert self.data
        taken = [text for text in self.data.test[: self.samples] if self._takes(text)]
        if not taken:
            raise ArielError(
                "The model can encode no test sentence. Give the data it learned from."
            )
        return taken, *geometry.round_trip(self._space, taken)

    def _takes(self, text: str) -> bool:
        try:
            tokens = self.model.tokens(text)
            if isinstance(self.model, TextModel) and self.model.is_counted:
                self.model.encode([tokens])
        except ArielError:
            return False
        return True

    def _reconstruction(self, data: Data, extras: dict[str, Any]) -> Estimates:
        """A sentence that the model refuses, as too long for instance, counts as lost."""
        test, codes, copies = self._test
        offered = min(len(data.test), self.samples)
        found: Estimates = {
            "PAB": of_share(metrics.exact(test, copies) * len(test) / offered, offered),
            "locality": geometry.locality(test, codes),
            "bits": None,
        }
        extras["test_sentences"], extras["refused"] = offered, offered - len(test)
        tokens = [self.model.tokens(text) for text in test]
        if isinstance(self.model, TextModel):
            found["bits"] = of_mean(self.model.encode(tokens).bits().tolist())
        elif isinstance(self.model.network, Autoencoder) and self.model.card.shape.kind == "vae":
            posterior = rival_metrics.posterior(self.model.network, tokens)
            found["bits"], found["KL"], extras["active_units"] = posterior
        if data.unbiased:
            odd = data.unbiased[: self.samples]
            odd_codes, odd_copies = geometry.round_trip(self._space, odd)
            found |= _toy_scores(test, copies, odd, odd_copies)
            if isinstance(self.model, RivalSpace):
                forced = rival_metrics.teacher_forced(self.model, test, codes)
                odd_forced = rival_metrics.teacher_forced(self.model, odd, odd_codes)
                extras["teacher_forced"] = _written(_toy_scores(test, forced, odd, odd_forced))
        return found

    def _generation(self, way: str, index: int, ways: int) -> Estimates:
        runs = []
        for seed in range(self.seeds):
            done = (index + seed / self.seeds) / ways
            self.progress(0.2 + 0.8 * done, f"decoding points of the {way}")
            if way == "box":
                chunks = geometry.box_points(self._test[1], self.samples, seed)
                samples = [text for chunk in chunks for text in self._space.decode(chunk)]
            else:
                samples = self._space.sample(self.samples, seed=seed)
            runs.append(self._score(samples))
        return {name: of_mean([run[name] for run in runs], most=100) for name in runs[0]}

    def _score(self, samples: Sequence[str]) -> metrics.Scores:
        vocabulary = self.model.vocabulary
        seen = {word for text in set(samples) for word in vocabulary.split(text)}
        scores = metrics.variety(samples, seen, vocabulary.words)
        if self.data:
            judge = metrics.toy_generation if self.model.grammar else metrics.human_generation
            scores |= judge(samples, self.data.train)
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
