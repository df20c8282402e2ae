"""`probability`, `likeliest` and `contrast`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from numbers import Integral
from random import Random
from typing import Any, TypeVar, overload

from ariel_core.api.probability_results import Contrast, Likeliest, Probability
from ariel_core.errors import ArielError, check_count, quoted
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities import contrast as contrasting
from ariel_core.probabilities import likeliest as ranking
from ariel_core.probabilities.events import Event, PhraseRelation, Phrases, check_phrases
from ariel_core.probabilities.functions import Where
from ariel_core.probabilities.probability import measure
from ariel_core.probabilities.uniform import uniform_numbers
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.protocol import check_seed

MOST_STEPS = 1_000_000
Phrase = TypeVar("Phrase", str, int)


@overload
def probability(
    space: ArielSpace,
    *,
    starts: str | int | None = None,
    contains: str | int | None = None,
    where: Callable[[str], object] | None = None,
    steps: int = ...,
    seed: int | None = ...,
    progress: bool | Progress = ...,
) -> Probability: ...
@overload
def probability(
    space: ArielSpace,
    *,
    starts: Iterable[Phrase] | None = None,
    contains: Iterable[Phrase] | None = None,
    steps: int = ...,
    seed: int | None = ...,
    progress: bool | Progress = ...,
) -> dict[Phrase, Probability]: ...
def probability(
    space: ArielSpace,
    *,
    starts: object = None,
    contains: object = None,
    where: Callable[[str], object] | None = None,
    steps: int = 2000,
    seed: int | None = 0,
    progress: bool | Progress = False,
) -> Probability | dict[Any, Probability]:
    """Return how likely a text is to start with words, to contain them, or to satisfy a function.

    >>> from ariel_core import load
    >>> probability(load("abc"), contains="BC")
    contains 'BC': 35%

    - `starts`, `contains`: words, which may have signs, as "C++" does. `starts` passes over signs
      before the first word. Up to 50 alternatives in a list take one search, and give a dict.
    - `where`: a function of a finished text, such as `re.compile("colou?r").search`.
    - `steps`: the most prefixes that the model is asked about, up to 1,000,000.

    Words are matched whole and in any letter case, however the model splits them into tokens. "cat"
    is not in "catfish", nor "9" in "9.11", but "she" is in "she's". In a script without spaces, any
    run of characters can be matched.
    """
    language = _language_of(space)
    if sum(given is not None for given in (starts, contains, where)) != 1:
        raise ArielError("Give one of starts, contains and where: what should be measured?")
    steps = check_count(steps, "The number of steps", MOST_STEPS, least=1)
    words = contains if starts is None else starts
    event: Event
    if where is not None:
        if not callable(where):
            raise ArielError(f"`where` is a function of a text, not {quoted(where)}.")
        event, asked, names = Where(language, where), [where], ["the function is true"]
    else:
        relation: PhraseRelation = "contains" if starts is None else "starts"
        asked, phrases = check_phrases(words)
        event = Phrases(language, relation, phrases)
        verb = "starts with" if relation == "starts" else relation
        names = [f"{verb} {phrase!r}" for phrase in phrases]
    with as_progress(progress) as tell:
        results, taken = measure(language, event, steps, seeded_uniform(seed), tell)
    if where is not None and results[0].is_cut_short:
        results = [replace(results[0], estimate=None)]
    found = [
        Probability(event=name, steps=taken, **vars(result))
        for name, result in zip(names, results, strict=True)
    ]
    is_one = where is not None or isinstance(words, str | Integral)
    return found[0] if is_one else dict(zip(asked, found, strict=True))


def likeliest(space: ArielSpace, n: int = 10, *, steps: int | None = None) -> Likeliest:
    """Return the n likeliest texts that so many steps find: 20,000, or 2,000 of a hub model.

    >>> from ariel_core import load
    >>> likeliest(load("abc"), 2).texts
    ['AC', 'B']
    """
    language, n = _language_of(space), check_count(n, "The number of texts", 10_000, least=1)
    steps = language.effort.steps if steps is None else steps
    steps = check_count(steps, "The number of steps", MOST_STEPS, least=1)
    rows, is_proven = ranking.likeliest(language, n, steps)
    return Likeliest(
        texts=[row.text.text for row in rows],
        probabilities=[row.low for row in rows],
        at_most=[row.high for row in rows],
        finished=[row.text.ends for row in rows],
        proven=is_proven,
    )


def contrast(
    a: ArielSpace, b: ArielSpace, *, samples: int | None = None, seed: int | None = 0
) -> Contrast:
    """Return what changes from one space to another: of two prompts, models or settings.

    The largest boxes of both are compared exactly, and the rest by so many `samples` of `a`:
    200, or 24 if either is a hub model.

    Texts are compared letter for letter, so the two need no vocabulary in common, and the bounds
    hold however each splits a text into tokens. In the table and the estimate, a prefix has the
    probability of the tokens that the tokeniser gives. A whole text also has that of its other
    spellings: all that a recording has, and a live model's above 0.01%, or a hub model's above
    0.1%.
    """
    one, other = _language_of(a), _language_of(b)
    samples = contrasting.effort(one, other).samples if samples is None else samples
    samples = check_count(samples, "The number of samples", 100_000, least=1)
    return Contrast(one, other, contrasting.contrast(one, other, samples, seeded_uniform(seed)))


def _language_of(space: object) -> TextModel:
    if not isinstance(space, ArielSpace):
        raise ArielError(
            f"This needs the space of a language model, as load('questions') gives, not "
            f"{quoted(space)}. An AE, a VAE or a Transformer gives no probabilities."
        )
    return space.language


def seeded_uniform(seed: int | None) -> Iterator[float]:
    return uniform_numbers(Random(check_seed(seed)).getrandbits(31))
