"""How each shipped model is made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from ariel_core.bundled import PRETRAINED
from ariel_core.corpus import abc, classroom
from ariel_core.grammars.toy import grammar, sets
from ariel_core.lab import tuning
from ariel_core.models.card import Card, VocabularyCard, WordClass
from ariel_core.models.kinds.ae import AeShape
from ariel_core.models.kinds.counts import CountsShape
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.kinds.transformer import TransformerShape
from ariel_core.models.kinds.vae import VaeShape
from ariel_core.models.shapes import Shape
from ariel_core.text.normal_form import FIRST
from ariel_core.training import own_text
from ariel_core.training.job import TrainingJob, data_card
from ariel_core.training.schedule import Schedule

_OURS = "MIT, as the code that makes it"
_HEAD_BUDGET = Schedule(steps=4000, batch=128, rate=1e-2, weight_decay=0.05)  # the same for all


def _abc() -> TrainingJob:
    train = [text for text, count in abc.COUNTS.items() for _ in range(count)]
    letters = WordClass(name="letters", words=["A", "B", "C"])
    card = Card(
        example="ABC",
        max_length=64,
        shape=CountsShape(counts=abc.COUNTS),
        vocabulary=VocabularyCard(kind="letters", classes=[letters]),
        data=data_card(train, "The eight-sentence language", _OURS),
    )
    return TrainingJob(card)


def _toy(shape: Shape, steps: int, batch: int, rate: float) -> TrainingJob:
    data = sets.toy_sets()
    classes = [WordClass(name=name, words=words) for name, words in grammar.word_classes().items()]
    notes = {
        "seed": sets.SEED,
        "bias_density": sets.DENSITY,
        "biased_share": round(data.biased_share, 4),
        "mean_length": round(fmean(len(text.split()) for text in data.train), 2),
    }
    card = Card(
        grammar="toy",
        example="is it a foldable piano ?",
        max_length=grammar.LONGEST if isinstance(shape, TransformerShape) else 64,
        shape=shape,
        vocabulary=VocabularyCard(classes=classes),
        data=data_card(data.train, "The toy language, biased", _OURS, **notes),
    )
    schedule = Schedule(steps=steps, batch=batch, rate=rate)
    return TrainingJob(card, data.train, data.validation, schedule)


def _questions(sentences: Sequence[str], kind: str, schedule: Schedule) -> TrainingJob:
    fit = list(filter(classroom.is_fit, map(FIRST, sentences)))
    job = replace(own_text.plan(fit, kind, form=FIRST), schedule=schedule)
    source = "Questions from the VQA data set, visualqa.org", "CC BY 4.0, © the VQA Consortium"
    data = data_card(
        job.train, *source, filter="classroom", questions=len(sentences), kept=len(fit)
    )
    return job.adjusted(None, None, example="what is the man holding ?", data=data)


# These need the VQA questions, which are not shipped.
QUESTION_RECIPES: dict[str, Callable[[Sequence[str]], TrainingJob]] = {
    name: partial(_questions, kind=kind, schedule=schedule)
    for name, kind, schedule in [
        ("questions", "lstm", _HEAD_BUDGET),
        ("questions-mos", "mos", _HEAD_BUDGET),
        ("questions-kerbs", "kerbs", _HEAD_BUDGET),
        ("questions-ae-16", "ae", Schedule(steps=3000, batch=128, rate=5e-3)),
        ("questions-vae-16", "vae", Schedule(steps=3000, batch=128, rate=5e-3)),
        ("questions-transformer-16", "transformer", Schedule(steps=3000, batch=64, rate=1e-2)),
    ]
}


_MATCHED = TransformerShape(dim=16, scramble=0.25, matched_noise=True)
_TOY_MODELS = {
    "toy": (LstmShape(), 12_000, 256, 6e-3),
    "toy-ae-16": (AeShape(dim=16, noise=0.2), 6500, 128, 4e-3),
    "toy-vae-16": (VaeShape(dim=16, free_nats=22), 6500, 128, 4e-3),
    "toy-transformer-16": (TransformerShape(dim=16, scramble=0.5), 4500, 64, 8e-3),
    "toy-transformer-16-v2": (_MATCHED, 3500, 64, 8e-3),
    "toy-ae-512": (AeShape(dim=512, noise=0.9), 5000, 96, 3e-3),
    "toy-vae-512": (VaeShape(dim=512, free_nats=26), 5000, 96, 3e-3),
    "toy-transformer-512": (TransformerShape(dim=512, scramble=0.5), 2400, 48, 6e-4),
}
RECIPES: dict[str, Callable[[], TrainingJob]] = {
    "abc": _abc,
    "toy-seqgan": partial(tuning.plan, PRETRAINED / "toy", "seqgan"),
    "toy-gumbel": partial(tuning.plan, PRETRAINED / "toy", "gumbel"),
    **{name: partial(_toy, *recipe) for name, recipe in _TOY_MODELS.items()},
}
