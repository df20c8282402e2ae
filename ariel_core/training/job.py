"""A training job: sentences and settings in, a model folder out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from pydantic import JsonValue

from ariel_core.corpus.split import digest
from ariel_core.models import folder
from ariel_core.models.caption import Caption
from ariel_core.models.card import Card, DataCard, VocabularyCard
from ariel_core.models.folder import ModelFiles
from ariel_core.models.shapes import Shape
from ariel_core.progress import Progress, silent
from ariel_core.training.schedule import Schedule


@dataclass(frozen=True)
class Corpus:
    name: str
    licence: str
    train: Sequence[str]
    validation: Sequence[str]
    vocabulary: VocabularyCard
    max_length: int
    example: str
    grammar: str | None = None  # as in a card
    notes: dict[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True)
class TrainingJob:
    corpus: Corpus
    shape: Shape
    schedule: Schedule = Schedule(steps=1)  # noqa: RUF009 (frozen)
    caption: Caption | None = None
    dim: int | None = None  # the number of axes that a language model's folder remembers

    def adjusted(self, epochs: float | None, seed: int | None) -> Self:
        return replace(self, schedule=self.schedule.adjusted(len(self.corpus.train), epochs, seed))

    def captioned(self, caption: Caption | None) -> Self:
        return replace(self, caption=caption)

    def run(self, out: Path | None, progress: Progress = silent) -> ModelFiles:
        """Train. With a folder `out` to write, the same job resumes there after being killed."""
        out = out and folder.check_free(out)
        card = self._card().captioned(self.caption)
        if card.family != "counted":
            return self._train(card, out, progress)
        return self._finish(ModelFiles(card), out)

    def _finish(self, files: ModelFiles, out: Path | None) -> ModelFiles:
        files = folder.with_dim(files, self.dim)
        if out:
            folder.write(out, files)
        return files

    def _train(self, card: Card, out: Path | None, progress: Progress) -> ModelFiles:
        import torch  # a table of counts does without these

        from ariel_core.models.networks.storage import files_of
        from ariel_core.training.checkpoint import Checkpoint
        from ariel_core.training.loop import fit, summary

        vocabulary = card.vocabulary.build()
        train, validation = (
            [tokens for tokens in map(vocabulary.encode, part) if len(tokens) <= card.max_length]
            for part in (self.corpus.train, self.corpus.validation)
        )
        validation = validation or train[:512]
        run = digest([card.model_dump_json() + self.schedule.model_dump_json()])
        checkpoint = Checkpoint.beside(out, run) if out else None
        with torch.random.fork_rng():
            torch.manual_seed(self.schedule.seed)
            network = self.shape.build(len(vocabulary.labels), card.max_length)
            history = fit(network, train, validation, self.schedule, checkpoint, progress)
        network.after_training(train)
        training = summary(network, self.schedule, len(self.corpus.train), history)
        files = self._finish(files_of(card.model_copy(update={"training": training}), network), out)
        if checkpoint:
            checkpoint.path.unlink()
        return files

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
