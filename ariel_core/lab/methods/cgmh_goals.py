"""Three things to ask of CGMH: given keywords, a paraphrase, and a fooled classifier."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, permutations

import numpy as np

from ariel_core.coding.arrays import Floats
from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import ArielError, check_count, check_each, quoted
from ariel_core.lab.methods.cgmh import Constraint, Target, Transition, chain
from ariel_core.lab.methods.checks import check_language
from ariel_core.lab.methods.classifier import classifier_of
from ariel_core.lab.methods.model_samples import samples_of
from ariel_core.models.exact_lstm import ExactLstm
from ariel_core.models.text_model import TextModel
from ariel_core.models.writable import unbarred
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.protocol import check_seed
from ariel_core.text.spelling import Spelled
from ariel_core.text.vocabulary import Vocabulary

STEPS, MOST_STEPS = 240, 20_000
MOST_KEYWORDS = 5
LONGEST = 30  # tokens to start from: a step costs a pass over them
_OPENING = 2  # tokens of a sample that go before the keywords
_ROUNDS = {12: 0.17, 4: 0.5, 2: 1}  # so many chains run up to this share of the steps
_ALIKE = 0.85  # more likeness than this earns nothing, or the chain would never leave its source
_LIKENESS_BITS, _LOST_WORD_BITS, _FLIP_BITS = 120, 3, 6  # how hard the soft constraints pull


@dataclass(frozen=True)
class Edit:
    """One step of a chain: the sentence that a `move` proposed, and its chance of `acceptance`."""

    move: str
    proposal: str
    acceptance: float
    accepted: bool


@dataclass(frozen=True)
class Chain:
    """The resulting `text` of a run of CGMH, the sentence at its `start`, and its `edits`."""

    text: str | None  # None if the chain found nothing of the kind
    start: str
    edits: list[Edit]


def _as_chain(
    language: TextModel, result: Tokens | None, start: Tokens, made: list[Transition]
) -> Chain:
    text = language.vocabulary.decode
    edits = [Edit(step.move, text(step.proposal), step.acceptance, step.accepted) for step in made]
    return Chain(None if result is None else text(result), text(start), edits)


def _check_steps(steps: object) -> int:
    return check_count(steps, "The number of steps", MOST_STEPS, least=1)


def read_keywords(language: TextModel, keywords: object) -> list[Tokens]:
    """Return each of a user's keywords or phrases as tokens. Commas part them too."""
    parts = check_each(keywords, "keyword", lambda word: _phrases(language, word))
    phrases = list(dict.fromkeys(phrase for part in parts for phrase in part if phrase))
    if len(phrases) > MOST_KEYWORDS or sum(map(len, phrases)) > LONGEST:
        raise ArielError(f"Give up to {MOST_KEYWORDS} keywords, of {LONGEST} tokens in all.")
    return phrases


def _phrases(language: TextModel, text: object) -> list[Tokens]:
    parts = re.split(r"[,;](?!\d)", text) if isinstance(text, str) else [text]
    return [tuple(language.tokens(part)) for part in parts]


def holding(vocabulary: Vocabulary, keywords: Sequence[Tokens]) -> Callable[[Tokens], bool]:
    """Return a test of whether a sentence has all the keywords, as whole words."""

    def spaced(tokens: Tokens) -> str:
        return f" {' '.join(vocabulary.split(vocabulary.decode(tokens)))} "

    phrases = list(map(spaced, keywords))
    return lambda tokens: all(map(spaced(tokens).__contains__, phrases))


def _target(language: TextModel, constraint: Constraint, favourites: Sequence[int] = ()) -> Target:
    """Return a target whose shortlists have the `favourites`, and words that suit what follows."""
    before, end = samples_of(language).often_before, language.model.end

    def hints(right: Tokens) -> list[int]:
        return [*before.get((*right, end)[0], ()), *favourites]

    return Target(language.model, constraint, hints, letters=_letters(language.vocabulary))


def _letters(vocabulary: Vocabulary) -> range:
    return vocabulary.letters if isinstance(vocabulary, Spelled) else range(0)


def from_keywords(
    space: ArielSpace, keywords: Iterable[str], *, steps: int = STEPS, seed: int | None = None
) -> Chain:
    """Make a sentence that holds up to five keywords, as the last state of a chain of edits.

    A chain starts from the keywords, between a sample's first two tokens and its last. With no
    opening it would stick: a model that knows how its sentences begin gives a first word no credit
    until the second is right too. Edits can hardly reorder the keywords either. So short chains are
    first run from several starts, and those with the least surprising states go on.
    """
    language, steps = check_language(space), _check_steps(steps)
    if not (phrases := read_keywords(language, keywords)):
        raise ArielError(f"Give from 1 to {MOST_KEYWORDS} keywords.")
    holds, random = holding(language.vocabulary, phrases), np.random.default_rng(check_seed(seed))
    target = _target(language, lambda tokens: 0.0 if holds(tokens) else -math.inf)
    samples = samples_of(language).sentences
    frames = [samples[i] for i in random.integers(len(samples), size=max(_ROUNDS))]
    if letters := _letters(language.vocabulary):  # a start must hold no part of a spelling
        frames = [tuple(token for token in frame if token < letters.start) for frame in frames]
    starts = [
        sum(order, frame[:_OPENING]) + frame[-1:]
        for frame, order in zip(frames, cycle(permutations(phrases)))
    ]
    starts = [start for start in starts if target.score(start) > -math.inf]
    starts = starts or list(islice(filter(holds, samples), 1))  # a model with gaps may need this
    if not starts:
        raise ArielError(
            "No sentence with these keywords was found that has a box, so the chain cannot start. "
            "Use a model that gives every sentence one, such as toy without top-k, top-p or min-p."
        )
    runs = [(start, chain(target, start, random), list[Transition]()) for start in starts]
    for size, share in _ROUNDS.items():
        runs = runs[:size]
        for _, endless, made in runs:
            made += islice(endless, math.ceil(share * steps) - len(made))
        runs.sort(key=lambda run: _worst_token(language, run[2][-1].state))
    start, _, made = runs[0]
    return _as_chain(language, made[-1].state, start, made)


def _worst_token(language: TextModel, tokens: Tokens) -> float:
    """Return the bits of the most surprising token. A sum would favour a short, wrong sentence."""
    (slabs,) = language.encode([tokens])
    return max(slab.bits for slab in slabs)


def likeness_to(language: TextModel, source: Tokens) -> Callable[[Tokens], float]:
    """Return a function that says, from 0 to 1, how like the source a sentence is.

    Each word is matched with its nearest in the other sentence, both ways. Nearness is the cosine
    of the model's own embeddings, and rare words count for more.
    """
    idf, model = samples_of(language).idf, language.original.model
    network = unbarred(model)
    vectors = network.embeddings if isinstance(network, ExactLstm) else None

    def likeness(tokens: Tokens) -> float:
        if not tokens or not source:
            return float(tokens == source)
        near = np.equal.outer(source, tokens).astype(float)
        if vectors is not None:
            a, b = (_unit_vectors(vectors[list(words)]) for words in (source, tokens))
            near = (a @ b.T).clip(0)
        kept = np.average(near.max(axis=1), weights=idf[list(source)])
        backed = np.average(near.max(axis=0), weights=idf[list(tokens)])
        return float(kept + backed) / 2

    return likeness


def _unit_vectors(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12))


def _near(language: TextModel, source: Tokens) -> Constraint:
    """Reward likeness to the source, and punish lost words: the cheap way to seem probable."""
    likeness = likeness_to(language, source)

    def constraint(tokens: Tokens) -> float:
        lost = max(0, len(source) - len(tokens))
        return _LIKENESS_BITS * min(likeness(tokens), _ALIKE) - _LOST_WORD_BITS * lost

    return constraint


def paraphrase(
    space: ArielSpace, sentence: str, *, steps: int = STEPS, seed: int | None = None
) -> Chain:
    """Edit the sentence into one that is like it: the best other one that the chain visits.

    The sentence may have up to 30 tokens, and `steps` may be up to 20,000.
    """
    language = check_language(space)
    source = tuple(language.tokens(sentence))
    return _best_visited(language, source, _near(language, source), source.__ne__, steps, seed)


def flip(space: ArielSpace, sentence: str, *, steps: int = STEPS, seed: int | None = None) -> Chain:
    """Edit the sentence until a small classifier says the opposite of it.

    The result is the best such sentence that the chain visits. The limits are as in `paraphrase`.
    """
    language = check_language(space)
    source = tuple(language.tokens(sentence))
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
    is_wanted: Callable[[Tokens], bool],
    steps: int,
    seed: int | None,
    favourites: Sequence[int] = (),
) -> Chain:
    """Run a chain from the source. Its result is the likeliest state that `is_wanted`."""
    steps, seed = _check_steps(steps), check_seed(seed)
    if not 1 <= len(source) <= LONGEST:
        such_as = f", such as {quoted(language.example, 80)}" if language.example else ""
        raise ArielError(f"Give a sentence of 1 to {LONGEST} tokens{such_as}.")
    language.encode([source])  # it must have a box
    target = _target(language, constraint, favourites)
    edits = list(islice(chain(target, source, np.random.default_rng(seed)), steps))
    visited = filter(is_wanted, dict.fromkeys(edit.state for edit in edits))
    return _as_chain(language, max(visited, key=target.score, default=None), source, edits)
