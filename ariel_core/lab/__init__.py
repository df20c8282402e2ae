"""The decoding lab as a library: searches and samplers on a space from `ariel_core.load`.

>>> import ariel_core
>>> from ariel_core import lab
>>> lab.most_probable(ariel_core.load("abc"))
Found(text='AC', bits=2.0)
"""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from pydantic import JsonValue

from ariel_core.coding.numbers import PointsLike
from ariel_core.errors import ArielError, check_count, check_each, quoted
from ariel_core.files import check_path
from ariel_core.lab.experiments import catalogue
from ariel_core.lab.methods import agent as _agent
from ariel_core.lab.methods import beam, branch_and_bound, even, goals
from ariel_core.lab.methods.agent import Try
from ariel_core.lab.methods.beam import Tokens
from ariel_core.lab.methods.senses import Sense
from ariel_core.lab.methods.senses import senses as _senses
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import find
from ariel_core.spaces.protocol import check_seed
from ariel_core.spaces.rival import RivalSpace
from ariel_core.text.vocabulary import check_text

if TYPE_CHECKING:
    from torch import Tensor

__all__ = [
    "Beam",
    "Chain",
    "Edit",
    "Found",
    "Hypothesis",
    "Sense",
    "Try",
    "agent",
    "beam_search",
    "box_loss",
    "even_sample",
    "experiment",
    "flip",
    "from_keywords",
    "most_probable",
    "paraphrase",
    "senses",
    "tune",
]


T = TypeVar("T")


@dataclass(frozen=True)
class Found:
    text: str
    bits: float
    tokens = Tokens()  # this and the next are no fields: see `_noting`
    opened = 0  # the prefixes that were opened to prove it the most probable


@dataclass(frozen=True)
class Hypothesis:
    text: str
    bits: float
    fate: str
    tokens = Tokens()  # with the end marker, if it has ended


@dataclass(frozen=True)
class Beam:
    best: Found | None
    steps: list[list[Hypothesis]]

    def lost_at(self, sentence: Found) -> int:
        """The step, counted from 1, that dropped a sentence which the beam did not find."""
        held = {each.tokens for step in self.steps for each in step if each.fate == "kept"}
        lengths = range(1, len(sentence.tokens) + 1)
        return next((n for n in lengths if sentence.tokens[:n] not in held), len(lengths) + 1)


@dataclass(frozen=True)
class Edit:
    move: str
    proposal: str
    acceptance: float
    accepted: bool


@dataclass(frozen=True)
class Chain:
    text: str | None
    start: str
    edits: list[Edit]


def beam_search(space: ArielSpace, width: int = 4, *, keywords: Iterable[str] = ()) -> Beam:
    """A sentence that lacks a keyword is refused when it ends, so there may be no `best`."""
    language = _language(space, slow=True)
    holds = goals.holding(language.vocabulary, goals.read_keywords(language, keywords))
    width = check_count(width, "The beam's width", beam.WIDEST, least=1)
    steps = list(beam.beam_steps(language.model, width, holds))

    def text(found: beam.Hypothesis) -> str:
        return language.vocabulary.decode([t for t in found.tokens if t != language.model.end])

    best = beam.winner(steps)
    return Beam(
        _noting(Found(text(best), best.bits), tokens=best.tokens[:-1]) if best else None,
        [
            [_noting(Hypothesis(text(h), h.bits, h.fate), tokens=h.tokens) for h in step]
            for step in steps
        ],
    )


def most_probable(space: ArielSpace) -> Found:
    language = _language(space)
    best = branch_and_bound.most_probable(language.model)
    found = Found(language.vocabulary.decode(best.tokens), best.bits)
    return _noting(found, tokens=best.tokens, opened=best.opened)


def even_sample(
    space: ArielSpace, n: int, *, method: str = "sobol", seed: int | None = None
) -> list[str]:
    """Samples of the language model that avoid one another."""
    language = _language(space, slow=True, recorded=True)
    routes = even.sample(language, method, n, space.dim, check_seed(seed))
    return list(map(language.vocabulary.decode, routes.sentences()))


def from_keywords(
    space: ArielSpace, keywords: Iterable[str], *, steps: int = goals.STEPS, seed: int | None = None
) -> Chain:
    language = _language(space)
    return _chain(
        language, goals.from_keywords, goals.read_keywords(language, keywords), steps, seed
    )


def paraphrase(
    space: ArielSpace, sentence: str, *, steps: int = goals.STEPS, seed: int | None = None
) -> Chain:
    language = _language(space)
    return _chain(language, goals.paraphrase, tuple(language.tokens(sentence)), steps, seed)


def flip(
    space: ArielSpace, sentence: str, *, steps: int = goals.STEPS, seed: int | None = None
) -> Chain:
    """Edit the sentence until a small classifier says the opposite of it."""
    language = _language(space)
    return _chain(language, goals.flip, tuple(language.tokens(sentence)), steps, seed)


def agent(
    space: ArielSpace | RivalSpace,
    reward: Callable[[str], float],
    *,
    tries: int = 960,
    seed: int | None = None,
) -> list[Try]:
    """Search any latent space for sentences with a high reward. Every try is returned."""
    if not isinstance(space, ArielSpace | RivalSpace) or not callable(reward):
        raise ArielError("Give a space from ariel_core.load, and a function from text to a number.")
    tries = check_count(tries, "The number of tries", _agent.MOST_TRIES, least=1)
    return _agent.search(space, reward, tries, check_seed(seed))


def box_loss(points: PointsLike, low: PointsLike, high: PointsLike) -> "Tensor":
    """How far a network's points lie from their boxes, whose corners `space.corners` gives.

    It is the mean, over all points and axes, of log(1 + relu(|point − centre| / half the side −
    1/2)). So it is zero in the middle half of a box, it counts distance in that box's own sides,
    and a box that cannot be reached pulls less and less. The result is a float64 scalar.
    """
    from ariel_core.lab.methods import pointing  # it brings torch

    return pointing.box_loss(points, low, high)


def senses(space: ArielSpace) -> dict[str, list[Sense]]:
    """The words for which a KerBS model uses several senses."""
    return _senses(_language(space))


def tune(
    model: str | os.PathLike[str],
    method: str,
    out: str | os.PathLike[str],
    *,
    sentences: Iterable[str] = (),
    epochs: float | None = None,
    seed: int | None = None,
    progress: bool | Progress = False,
) -> None:
    """Tune an LSTM as a GAN against real sentences, and write the model folder `out`."""
    from ariel_core.lab.tuning import plan  # it brings torch

    job = plan(find(model), method, check_each(sentences, "sentence", check_text)).adjusted(
        epochs, seed
    )
    with as_progress(progress) as tell:
        job.run(check_path(out), tell)


def experiment(
    name: str,
    model: str | None = None,
    *,
    sentences: Iterable[str] = (),
    progress: bool | Progress = False,
) -> dict[str, JsonValue]:
    """Run one of the experiments whose results the app stores. Each takes minutes."""
    with as_progress(progress) as tell:
        return catalogue.run(name, model, check_each(sentences, "sentence", check_text), tell)


def _noting(result: T, **details: object) -> T:
    """Add what a picture of the search needs. It stays out of `==`, `repr` and `asdict`."""
    vars(result).update(details)
    return result


def _language(space: object, *, slow: bool = False, recorded: bool = False) -> TextModel:
    if not isinstance(space, ArielSpace):
        raise ArielError(
            f"This needs a language model's space, such as toy's, not {quoted(space)}."
        )
    if space.language.is_slow and not slow:
        raise ArielError("This takes too many steps for a hub model. Try questions.")
    if not recorded:
        space.require_whole("This search")
    return space.language


def _chain(
    language: TextModel, goal: Callable[..., goals.Run], start: object, steps: int, seed: int | None
) -> Chain:
    steps = check_count(steps, "The number of steps", goals.MOST_STEPS, least=1)
    run, text = goal(language, start, steps, check_seed(seed)), language.vocabulary.decode
    edits = [Edit(e.move, text(e.proposal), e.acceptance, e.accepted) for e in run.edits]
    result = None if run.result is None else text(run.result)
    return Chain(result, text(run.start), edits)
