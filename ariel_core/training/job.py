"""A training job: sentences and settings in, a model folder out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pydantic import JsonValue

from ariel_core.corpus.split import digest
from ariel_core.errors import ArielError
from ariel_core.models import folder
from ariel_core.models.card import Card, DataCard
from ariel_core.models.folder import ModelFiles
from ariel_core.progress import Progress, part_of, silent
from ariel_core.training.schedule import History, Schedule

if TYPE_CHECKING:
    from ariel_core.training.loop import Objective

Watcher = Callable[[History], object]  # it is shown a run after each step


def data_card(train: Sequence[str], name: str, licence: str, **notes: JsonValue) -> DataCard:
    sha256 = digest(train)
    return DataCard(name=name, licence=licence, sentences=len(train), sha256=sha256, notes=notes)


@dataclass(frozen=True)
class TrainingJob:
    """The `card` describes the model to make. Counts and grammars need nothing else."""

    card: Card
    train: Sequence[str] = ()
    validation: Sequence[str] = ()
    schedule: Schedule = Schedule(steps=1)  # noqa: RUF009 (frozen)
    objective: Callable[[], "Objective"] | None = None  # it tunes a network that exists

    def adjusted(self, epochs: float | None, seed: int | None, **fields: object) -> Self:
        """Return this job with a user's epochs and seed, if given, and these fields in its card."""
        schedule = self.schedule.adjusted(len(self.train), epochs, seed)
        return replace(self, schedule=schedule, card=self.card.model_copy(update=fields))

    def run(
        self, out: Path | None, progress: Progress = silent, watch: Watcher | None = None
    ) -> ModelFiles:
        """Train. With a folder `out` to write, the same job resumes there after being killed."""
        out = out and folder.check_free(out)
        if self.card.family in ("language", "rival"):
            return self._train(out, progress, watch)
        if out:
            folder.write(out, ModelFiles(self.card))
        return ModelFiles(self.card)

    def _train(self, out: Path | None, progress: Progress, watch: Watcher | None) -> ModelFiles:
        import torch  # a table of counts does without these

        from ariel_core.models.networks.storage import files_of
        from ariel_core.training.checkpoint import Checkpoint
        from ariel_core.training.loop import network_of, summary, training_steps

        card, schedule, vocabulary = self.card, self.schedule, self.card.vocabulary.build()
        train, validation = (
            [tokens for tokens in map(vocabulary.encode, part) if len(tokens) <= card.max_length]
            for part in (self.train, self.validation)
        )
        run = digest([card.model_dump_json(), schedule.model_dump_json(), digest(self.train)])
        checkpoint = Checkpoint(out, run) if out else None
        with torch.random.fork_rng():
            torch.manual_seed(schedule.seed)
            size = len(vocabulary.labels), card.max_length
            learner = self.objective() if self.objective else card.shape.build(*size)
            steps = training_steps(learner, train, validation or train[:512], schedule, checkpoint)
            history = next(steps)
            for history in steps:
                progress(history.step / schedule.steps, history.in_words())
                if watch:
                    watch(history)
        network = network_of(learner)
        network.after_training(train)
        training = card.training | summary(network, schedule, len(self.train), history)
        files = files_of(card.model_copy(update={"training": training}), network)
        if out and checkpoint:
            folder.write(out, files)
            checkpoint.path.unlink()
        return files


def run_with_rivals(
    jobs: Mapping[str, TrainingJob], out: Path, progress: Progress, watch: Watcher | None = None
) -> None:
    """Run the job named "AriEL" in a folder, and each other job in an inner one of its name.

    A finished model is kept, and a run that was stopped goes on.
    """
    for i, (name, job) in enumerate(jobs.items()):
        place = out if name == "AriEL" else out / name
        if not (place / folder.CARD).exists():
            job.run(place, part_of(progress, i / len(jobs), 1 / len(jobs), name), watch)
            continue
        made = folder.read_card(place)
        found = made.data.sha256, made.max_length, made.shape, made.training.get("steps")
        if found != (job.card.data.sha256, job.card.max_length, job.card.shape, job.schedule.steps):
            raise ArielError(
                f"'{place}' holds a model of other data or other settings. Choose another folder."
            )
