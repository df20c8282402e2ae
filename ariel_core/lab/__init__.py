"""The decoding lab as a library: searches and samplers on a space from `ariel_core.load`.

Hub models are too slow for all but `beam_search` and `even_sample`. A seed repeats a search within
a release; a later release may search better.

>>> import ariel_core
>>> from ariel_core import lab
>>> lab.most_probable(ariel_core.load("abc"))
Found(text='AC', bits=2.0)
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import check_count, check_each
from ariel_core.files import check_path
from ariel_core.lab.experiments.catalogue import experiment
from ariel_core.lab.methods import beam, branch_and_bound, cgmh_goals
from ariel_core.lab.methods.agent import Try, agent
from ariel_core.lab.methods.cgmh_goals import Chain, Edit, flip, from_keywords, paraphrase
from ariel_core.lab.methods.checks import check_language
from ariel_core.lab.methods.even_sampling import even_sample
from ariel_core.lab.methods.pointing import box_loss
from ariel_core.lab.methods.senses import Sense, senses
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import find
from ariel_core.text.vocabulary import check_text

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


@dataclass(frozen=True)
class Found:
    """A sentence, and its `bits`: minus the base-2 logarithm of its probability."""

    text: str
    bits: float
    tokens: Tokens = field(default=(), compare=False, repr=False)  # without the end marker
    opened: int = field(default=0, compare=False, repr=False)  # prefixes that its proof took


@dataclass(frozen=True)
class Hypothesis:
    """An extension that the beam weighed.

    Its `fate` is "kept", "dropped", "finished", or "refused" if it ended without a keyword.
    """

    text: str
    bits: float
    fate: str
    tokens: Tokens = field(default=(), compare=False, repr=False)  # with any end marker


@dataclass(frozen=True)
class Beam:
    """The `best` sentence that a beam search found, and the hypotheses of each of its `steps`."""

    best: Found | None
    steps: list[list[Hypothesis]]

    def lost_at(self, sentence: Found) -> int:
        """Return the step, counted from 1, that dropped a sentence which the beam did not find."""
        held = {each.tokens for step in self.steps for each in step if each.fate == "kept"}
        lengths = range(1, len(sentence.tokens) + 1)
        return next((n for n in lengths if sentence.tokens[:n] not in held), len(lengths) + 1)


def beam_search(space: ArielSpace, width: int = 4, *, keywords: Iterable[str] = ()) -> Beam:
    """Run beam search, which keeps the `width` likeliest extensions, up to 256.

    Scores are not normalised by length. A sentence that ends without all the `keywords` is
    refused, so `best` may be None.
    """
    language = check_language(space, slow=True)
    holds = cgmh_goals.holding(language.vocabulary, cgmh_goals.read_keywords(language, keywords))
    width = check_count(width, "The beam's width", beam.WIDEST, least=1)
    steps = beam.beam_steps(language.model, width, holds)

    def text(tokens: Tokens) -> str:
        return language.vocabulary.decode([t for t in tokens if t != language.model.end])

    best = beam.winner(steps)
    return Beam(
        Found(text(best.tokens), best.bits, best.tokens[:-1]) if best else None,
        [[Hypothesis(text(h.tokens), h.bits, h.fate, h.tokens) for h in step] for step in steps],
    )


def most_probable(space: ArielSpace) -> Found:
    """Return the most probable sentence of all, by branch and bound.

    It raises `ArielError` once the prefixes to open, times the vocabulary's size, pass 150,000,000.
    """
    language = check_language(space)
    tokens, bits, opened = branch_and_bound.most_probable(language.model)
    return Found(language.vocabulary.decode(tokens), bits, tokens, opened)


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
    """Tune an LSTM as a GAN against real sentences, and write the model folder `out`.

    `method` is "seqgan" or "gumbel". A toy model's grammar supplies the real sentences. For any
    other model, give them as `sentences`; those of over 32 tokens are left out.
    """
    from ariel_core.lab.tuning import plan  # it brings torch

    real = check_each(sentences, "sentence", check_text)
    job = plan(find(model), method, real).adjusted(epochs, seed)
    with as_progress(progress) as tell:
        job.run(check_path(out), tell)
