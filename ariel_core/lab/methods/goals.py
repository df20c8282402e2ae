"""Three things to ask of CGMH: given keywords, a paraphrase, and a fooled classifier."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, permutations

import numpy as np

from ariel_core.errors import ArielError, check_each, quoted
from ariel_core.lab.methods.beam import Tokens
from ariel_core.lab.methods.cgmh import Constraint, Edit, Target, chain
from ariel_core.lab.methods.classifier import classifier_of
from ariel_core.lab.methods.corpus import samples_of
from ariel_core.models.exact import ExactLstm, Floats
from ariel_core.models.text_model import TextModel
from ariel_core.models.writable import unwrapped
from ariel_core.text.spelling import Spelled
from ariel_core.text.vocabulary import Vocabulary

STEPS, MOST_STEPS = 240, 20_000
MOST_KEYWORDS = 5
LONGEST = 30  # tokens to start from: a step costs a pass over them
_OPENING = 2
_HEATS, _HEAT_ENDS = (12, 4, 2), (0.17, 0.5, 1)  # so many chains run up to this share of the steps
_ALIKE = 0.85  # more likeness than this earns nothing, or the chain would never leave its source
_LIKENESS_BITS, _LOST_WORD_BITS, _FLIP_BITS = 120, 3, 6  # how hard the soft constraints pull


@dataclass(frozen=True)
class Run:
    start: Tokens
    edits: list[Edit]
    result: Tokens | None  # None if the chain found nothing of the kind

    @property
    def last(self) -> Tokens:
        return self.edits[-1].state if self.edits else self.start


def read_keywords(language: TextModel, keywords: object) -> list[Tokens]:
    """Each keyword or phrase as tokens. Commas part them too."""
    parts = check_each(keywords, "keyword", lambda word: _phrases(language, word))
    phrases = list(dict.fromkeys(phrase for part in parts for phrase in part if phrase))
    if len(phrases) > MOST_KEYWORDS or sum(map(len, phrases)) > LONGEST:
        raise ArielError(f"Give up to {MOST_KEYWORDS} keywords, of {LONGEST} tokens in all.")
    return phrases


def _phrases(language: TextModel, text: object) -> list[Tokens]:
    parts = re.split(r"[,;](?!\d)", text) if isinstance(text, str) else [text]
    return [tuple(language.tokens(part)) for part in parts]


def holding(vocabulary: Vocabulary, keywords: Sequence[Tokens]) -> Callable[[Tokens], bool]:
    """A test of whether a sentence has all the keywords, as whole words."""

    def spaced(tokens: Tokens) -> str:
        return f" {' '.join(vocabulary.split(vocabulary.decode(tokens)))} "

    phrases = list(map(spaced, keywords))
    return lambda tokens: all(map(spaced(tokens).__contains__, phrases))


def _target(language: TextModel, constraint: Constraint, favourites: Sequence[int] = ()) -> Target:
    """Its shortlists also hold the words that often come before the gap's right neighbour."""
    before, end = samples_of(language).often_before, language.model.end

    def hints(right: Tokens) -> list[int]:
        return [*before.get((*right, end)[0], ()), *favourites]

    return Target(language.model, constraint, hints, letters=_letters(language.vocabulary))


def _letters(vocabulary: Vocabulary) -> range:
    return vocabulary.letters if isinstance(vocabulary, Spelled) else range(0)


def from_keywords(language: TextModel, keywords: list[Tokens], steps: int, seed: int | None) -> Run:
    """The chain starts from the keywords, between a sample's first two tokens and its last.

    With no opening it would stick: a model that knows how its sentences begin gives a first word
    no credit until the second is right too. Edits can hardly reorder the keywords either. So short
    chains are first run from several starts, and those with the least surprising states go on.
    The winner's last state is the result.
    """
    if not keywords:
        raise ArielError(f"Give from 1 to {MOST_KEYWORDS} keywords.")
    holds, random = holding(language.vocabulary, keywords), np.random.default_rng(seed)
    target = _target(language, lambda tokens: 0.0 if holds(tokens) else -math.inf)
    samples = samples_of(language).sentences
    frames = [samples[i] for i in random.integers(len(samples), size=_HEATS[0])]
    if letters := _letters(language.vocabulary):  # a start must hold no part of a spelling
        frames = [tuple(token for token in frame if token < letters.start) for frame in frames]
    starts = [
        sum(order, frame[:_OPENING]) + frame[-1:]
        for frame, order in zip(frames, cycle(permutations(keywords)))
    ]
    starts = [start for start in starts if target.score(start) > -math.inf]
    starts = starts or list(islice(filter(holds, samples), 1))  # a model with gaps may need this
    if not starts:
        raise ArielError(
            "No sentence with these keywords was found that has a box, so the chain cannot start. "
            "Use a model that gives every sentence one, such as toy without top-k, top-p or min-p."
        )
    runs = [Run(start, [], start) for start in starts]
    for size, share in zip(_HEATS, _HEAT_ENDS, strict=True):
        runs = [_go_on(run, target, math.ceil(share * steps), random) for run in runs[:size]]
        runs.sort(key=lambda run: _worst_token(language, run.last))
    return runs[0]


def _worst_token(language: TextModel, tokens: Tokens) -> float:
    """Its bits. The whole sentence's would favour a short wrong one over a long right one."""
    (slabs,) = language.encode([tokens])
    return max(slab.bits for slab in slabs)


def _go_on(run: Run, target: Target, steps: int, random: np.random.Generator) -> Run:
    edits = run.edits + list(islice(chain(target, run.last, random), steps - len(run.edits)))
    return Run(run.start, edits, edits[-1].state)


def likeness_to(language: TextModel, source: Tokens) -> Callable[[Tokens], float]:
    """From 0 to 1: each word is matched with its nearest in the other sentence, both ways.

    Nearness is the cosine of the model's own embeddings, and rare words count for more.
    """
    rarity, model = samples_of(language).rarity, language.original.model
    network = unwrapped(model)
    vectors = network.embeddings if isinstance(network, ExactLstm) else None

    def likeness(tokens: Tokens) -> float:
        if not tokens or not source:
            return float(tokens == source)
        near = np.equal.outer(source, tokens).astype(float)
        if vectors is not None:
            a, b = (_of_length_one(vectors[list(words)]) for words in (source, tokens))
            near = (a @ b.T).clip(0)
        kept = np.average(near.max(axis=1), weights=rarity[list(source)])
        backed = np.average(near.max(axis=0), weights=rarity[list(tokens)])
        return float(kept + backed) / 2

    return likeness


def _of_length_one(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12))


def _near(language: TextModel, source: Tokens) -> Constraint:
    """Like the source, and not shorter: dropping words is the cheap way to seem probable."""
    likeness = likeness_to(language, source)

    def constraint(tokens: Tokens) -> float:
        lost = max(0, len(source) - len(tokens))
        return _LIKENESS_BITS * min(likeness(tokens), _ALIKE) - _LOST_WORD_BITS * lost

    return constraint


def paraphrase(language: TextModel, source: Tokens, steps: int, seed: int | None) -> Run:
    """The result is the best sentence visited that is not the source."""
    return _best_visited(language, source, _near(language, source), source.__ne__, steps, seed)


def flip(language: TextModel, source: Tokens, steps: int, seed: int | None) -> Run:
    """The result is the best sentence visited of which the classifier says the opposite."""
    classifier, near = classifier_of(language), _near(language, source)
    sign = -1 if classifier.log_odds(source) > 0 else 1

    def constraint(tokens: Tokens) -> float:
        against = -np.logaddexp(0, -sign * classifier.log_odds(tokens)) / math.log(2)
        return float(_FLIP_BITS * against + near(tokens))

    def is_flipped(tokens: Tokens) -> bool:
        return sign * classifier.log_odds(tokens) > 0

    favourites = (-sign * classifier.weights).argsort()[:4].tolist()
    return _best_visited(language, source, constraint, is_flipped, steps, seed, favourites)


def _best_visited(
    language: TextModel,
    source: Tokens,
    constraint: Constraint,
    counts: Callable[[Tokens], bool],
    steps: int,
    seed: int | None,
    favourites: Sequence[int] = (),
) -> Run:
    if not 1 <= len(source) <= LONGEST:
        such_as = f", such as {quoted(language.example, 80)}" if language.example else ""
        raise ArielError(f"Give a sentence of 1 to {LONGEST} tokens{such_as}.")
    language.encode([source])  # it must have a box
    target = _target(language, constraint, favourites)
    edits = list(islice(chain(target, source, np.random.default_rng(seed)), steps))
    visited = filter(counts, dict.fromkeys(edit.state for edit in edits))
    return Run(source, edits, max(visited, key=target.score, default=None))
