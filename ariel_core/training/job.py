"""A training job: sentences and settings in, a model folder out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

import torch
from pydantic import JsonValue

from ariel_core.language.corpus.split import digest
from ariel_core.models import folder
from ariel_core.models.card import Card, DataCard, VocabularyCard
from ariel_core.models.layers import Batch
from ariel_core.models.networks import build
from ariel_core.models.rival import Rival
from ariel_core.models.shapes import CountsShape, Shape
from ariel_core.training.checkpoint import Checkpoint
from ariel_core.training.loop import History, Schedule, Sentences, fit, summary

_REACH_SENTENCES = 4096


@dataclass(frozen=True)
class Corpus:
    name: str
    licence: str
    train: Sequence[str]
    validation: Sequence[str]
    vocabulary: VocabularyCard
    max_length: int
    example: str
    grammar: Literal["toy"] | None = None
    notes: dict[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    corpus: Corpus
    shape: Shape
    schedule: Schedule = Schedule(steps=1)  # noqa: RUF009 (frozen)

    def adjusted(self, epochs: float | None, seed: int | None) -> Self:
        return replace(self, schedule=self.schedule.adjusted(len(self.corpus.train), epochs, seed))

    def run(self, out: Path, report: Callable[[History], None] = lambda _: None) -> None:
        """Train and write the folder `out`. If killed, the same job resumes where it stopped."""
        folder.require_free(out)
        out, card = out.absolute(), self._card()
        if isinstance(self.shape, CountsShape):
            folder.write(out, card, None)
            return
        vocabulary = card.vocabulary.build()
        train, validation = (
            [tokens for tokens in map(vocabulary.encode, part) if len(tokens) <= card.max_length]
            for part in (self.corpus.train, self.corpus.validation)
        )
        validation = validation or train[:512]
        run = digest([card.model_dump_json() + self.schedule.model_dump_json()])
        checkpoint = Checkpoint.beside(out, run)
        with torch.random.fork_rng():
            torch.manual_seed(self.schedule.seed)
            network = build(self.shape, len(vocabulary.labels), card.max_length)
            history = fit(network, train, validation, self.schedule, checkpoint, report)
        if isinstance(network, Rival):
            _measure_reach(network, train[:_REACH_SENTENCES])
        training = summary(network, self.schedule, len(self.corpus.train), history)
        folder.write(out, card.model_copy(update={"training": training}), network)
        checkpoint.path.unlink()

    def _card(self) -> Card:
        corpus = self.corpus
        return Card(
            grammar=corpus.grammar,
            example=corpus.example,
            max_length=corpus.max_length,
            shape=self.shape,
            vocabulary=corpus.vocabulary,
            data=DataCard(
                name=corpus.name,
                licence=corpus.licence,
                sentences=len(corpus.train),
                sha256=digest(corpus.train),
                notes=corpus.notes,
            ),
        )


@torch.no_grad()
def _measure_reach(network: Rival, sentences: Sentences) -> None:
    codes = torch.cat([network.encode(batch) for batch in Batch.by_length(sentences)])
    network.reach = torch.stack(codes.aminmax(dim=0))
