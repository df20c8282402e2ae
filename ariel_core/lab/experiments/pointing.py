"""Can a network speak by pointing?

It is told one of 12 colours and one of 12 objects, and must give a point of "is it the COLOUR
OBJECT ?" at d = 16. It learns 116 of the pairs, and is tested on the other 28.

Each space gets every way of learning. The rate of each way, and the best way, are chosen on a
pilot set of words, which takes no part in the results.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from ariel_core.coding.shaping import Shaping
from ariel_core.comparison.shipped import models_of
from ariel_core.evaluation.geometry import floats
from ariel_core.grammars.judge import judge_of
from ariel_core.grammars.rules import read_grammar
from ariel_core.grammars.sources import example
from ariel_core.grammars.toy.grammar import TERMINALS
from ariel_core.lab.methods.pointing import box_loss, learn
from ariel_core.models.kinds.grammar import language_of
from ariel_core.progress import Progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import as_space, open_language, open_model
from ariel_core.spaces.protocol import Matrix
from ariel_core.spaces.rival import RivalSpace

DIM, WORDS, UNSEEN, SEEDS = 16, 12, 28, 5
HOT = 100.0  # a temperature at which all slabs are nearly equal, whatever came before
RATES = (0.01, 0.03, 0.1)
SPACES = {
    "own": "AriEL, a grammar of these sentences",
    "grammar": "AriEL, the toy grammar",
    "lstm": "AriEL, the toy LSTM",
    "hot": f"AriEL, the toy LSTM at temperature {HOT:g}",
    "ae": "AE",
    "vae": "VAE",
    "transformer": "Transformer",
}
# The ways of learning, by name: a title, whether it has the box loss, and its hidden units.
WAYS = {
    "squared": ("squared error", False, 0),
    "squared-hidden": ("squared error, hidden layer", False, 64),
    "box": ("box loss", True, 0),
    "box-hidden": ("box loss, hidden layer", True, 64),
}
# Each has a pilot set of words, and those for the results. Half of "long" colours have two words.
CONDITIONS = {"short": ("pilot", ["1", "2", "3"]), "long": ("long pilot", ["long"])}
_PILOT_SEEDS = 2
_WATCHED = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500)

Space = ArielSpace | RivalSpace
SentencePair = tuple[str, str]


@dataclass(frozen=True)
class PointingTask:
    word_set: str
    seed: int = 0  # of the pairs that are held out, and of the network

    @property
    def condition(self) -> str:
        return "long" if self.word_set.startswith("long") else "short"

    @cached_property
    def words(self) -> tuple[list[str], list[str]]:
        """The colours and the objects, each in alphabetical order."""
        random, longer = Random(self.word_set), WORDS // 2 if self.condition == "long" else 0

        def some(name: str, length: int, count: int) -> list[str]:
            fit = [" ".join(words) for words in TERMINALS[name] if len(words) == length]
            return sorted(fit, key=lambda _: random.random())[:count]

        colours = some("COLOUR", 1, WORDS - longer) + some("COLOUR", 2, longer)
        return sorted(colours), sorted(some("OBJECT", 1, WORDS))

    @cached_property
    def pairs(self) -> list[SentencePair]:
        """Each colour with each object, in a random order. The last `UNSEEN` are held out."""
        random = Random(f"{self.word_set} {self.seed}")
        return sorted(product(*self.words), key=lambda _: random.random())

    @property
    def sentences(self) -> list[str]:
        return [f"is it the {colour} {thing} ?" for colour, thing in self.pairs]

    @property
    def inputs(self) -> Matrix:
        """For each pair, a one for its colour and a one for its object."""
        colours, things = self.words
        places = [[colours.index(c), WORDS + things.index(t)] for c, t in self.pairs]
        return np.asarray(np.eye(2 * WORDS)[places].sum(axis=1))

    def grammar(self, space: str) -> str | None:
        """Return the rules of a space that is a grammar, and None for any other."""
        colours, things = (" | ".join(f"'{word}'" for word in words) for words in self.words)
        own = f"S -> 'is it the' Colour Object '?'\nColour -> {colours}\nObject -> {things}\n"
        return {"own": own, "grammar": example("toy")}.get(space)


def open_space(name: str, task: PointingTask) -> Space:
    if rules := task.grammar(name):
        return ArielSpace(language_of(read_grammar(rules)), DIM)
    if name in ("lstm", "hot"):
        shaping = Shaping(temperature=HOT if name == "hot" else 1.0)
        return ArielSpace(open_language("toy").reshaped(shaping), DIM)
    return as_space(open_model(models_of("toy", DIM)[SPACES[name]]), None)


def learning(
    space: Space, task: PointingTask, way: str, rate: float, **options: int
) -> Iterator[Matrix]:
    """Train a network, and yield its points for all the pairs at each step."""
    seen, (_, boxed, hidden), loss = task.sentences[:-UNSEEN], WAYS[way], None
    if boxed and isinstance(space, ArielSpace):
        low, high = space.corners(seen)
        loss = partial(box_loss, low=low, high=high)
    targets = floats(space.encode(seen)).astype(np.float64)
    for points in learn(task.inputs, targets, loss, hidden, rate, task.seed, **options):
        yield points.clip(0, 1) if isinstance(space, ArielSpace) else points


class Moment(NamedTuple):
    """The points of the unseen pairs at one step, and the sentences there."""

    points: Matrix
    said: list[str]


Run = dict[int, Moment]  # by step


def watch(name: str, task: PointingTask, way: str, rate: float) -> tuple[Space, Run]:
    """Train one network for a picture, and return its space and what it says at some steps."""
    space = open_space(name, task)
    steps = enumerate(points[-UNSEEN:] for points in learning(space, task, way, rate))
    return space, {n: Moment(points, space.decode(points)) for n, points in steps if n in _WATCHED}


def _right(
    space: Space, task: PointingTask, way: str, rate: float, **options: int
) -> tuple[int, int]:
    """Train a network, and count the seen and the unseen sentences that it says exactly."""
    (points,) = deque(learning(space, task, way, rate, **options), maxlen=1)
    is_right = [a == b for a, b in zip(space.decode(points), task.sentences, strict=True)]
    return sum(is_right[:-UNSEEN]), sum(is_right[-UNSEEN:])


def _best(scores: Mapping[Any, Sequence[tuple[int, int]]]) -> Any:
    """Return the key whose runs got most unseen sentences right and, in a tie, most seen."""
    return max(scores, key=lambda key: np.sum(scores[key], axis=0)[::-1].tolist())


def _condition(
    name: str, pilot: str, word_sets: Sequence[str], seeds: int, **options: int
) -> dict[str, Any]:
    """Choose each way's rate and the best way on the pilot, then run each way on the word sets."""
    spaces = {words: open_space(name, PointingTask(words)) for words in (pilot, *word_sets)}

    def runs(sets: Sequence[str], count: int, way: str, rate: float) -> list[tuple[int, int]]:
        tasks = (PointingTask(words, seed) for words in sets for seed in range(count))
        return [_right(spaces[task.word_set], task, way, rate, **options) for task in tasks]

    ways, pilots = {}, {}
    has_boxes = isinstance(spaces[pilot], ArielSpace)
    for way in (way for way, (_, boxed, _) in WAYS.items() if has_boxes or not boxed):
        tried = {rate: runs([pilot], min(seeds, _PILOT_SEEDS), way, rate) for rate in RATES}
        pilots[way] = tried[rate := _best(tried)]
        seen, unseen = np.transpose(runs(word_sets, seeds, way, rate)).tolist()
        ways[way] = {"rate": rate, "seen": seen, "unseen": unseen}
    return {"ways": ways, "best": _best(pilots)}


def run(progress: Progress, seeds: int = SEEDS, **options: int) -> dict[str, Any]:
    """Run each condition in each space, and find the % of random points that are `grammatical`."""
    rows: dict[str, dict[str, Any]] = {}
    for i, name in enumerate(SPACES):
        progress(i / len(SPACES), SPACES[name])
        samples = open_space(name, PointingTask("1")).sample(1000, seed=0)
        rows[name] = {"grammatical": round(100 * fmean(map(judge_of("toy"), samples)), 1)}
        for condition, (pilot, word_sets) in CONDITIONS.items():
            rows[name][condition] = _condition(name, pilot, word_sets, seeds, **options)
    return {"seeds": seeds, "rows": rows}
