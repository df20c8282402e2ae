"""A tuning job: a trained language model and real sentences in, a new model folder out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import torch

from ariel_core.corpus.split import digest, split
from ariel_core.errors import ArielError, quoted
from ariel_core.grammars.toy.sets import toy_sets
from ariel_core.lab.objectives.gans import GumbelGan, SeqGan
from ariel_core.models import folder
from ariel_core.models.card import Card
from ariel_core.models.networks.lstm import Lstm, read_lstm
from ariel_core.models.networks.storage import files_of
from ariel_core.progress import Progress, silent
from ariel_core.training.checkpoint import Checkpoint
from ariel_core.training.loop import fit, summary
from ariel_core.training.schedule import Schedule

METHODS = {"seqgan": (SeqGan, 0.7), "gumbel": (GumbelGan, 0.3)}  # with the generator's rate factor
SCHEDULE = Schedule(steps=2400, batch=128, rate=2e-3)
_LONGEST = 32  # tokens: longer sentences are left out, as roll-outs cost the square of the length


def open_lstm(path: Path) -> tuple[Card, Lstm]:
    files = folder.read(path)
    with folder.blamed(path):
        network = read_lstm(files)
    if network is None:
        raise ArielError(f"{quoted(path.name)} is no LSTM language model. Try toy or questions.")
    return files.card, network


def encode_short(card: Card, sentences: Sequence[str]) -> list[list[int]]:
    """Return the tokens of those sentences that are short enough to tune on."""
    encoded = map(card.vocabulary.build().encode, sentences)
    return [tokens for tokens in encoded if len(tokens) <= _LONGEST]


@dataclass(frozen=True)
class Tuning:
    base: Path
    method: str
    train: Sequence[str]
    validation: Sequence[str]
    schedule: Schedule = SCHEDULE

    def adjusted(self, epochs: float | None, seed: int | None) -> Self:
        return replace(self, schedule=self.schedule.adjusted(len(self.train), epochs, seed))

    def run(self, out: Path, progress: Progress = silent) -> None:
        """Tune and write the folder `out`. If killed, the same job resumes where it stopped."""
        out = folder.check_free(out)
        card, network = open_lstm(self.base)
        train, validation = encode_short(card, self.train), encode_short(card, self.validation)
        if not train:
            raise ArielError(
                f"Tuning needs sentences of up to {_LONGEST} tokens; none is so short."
            )
        origin = {"method": self.method, "tuned_from": card.weights_sha256}
        facts = [str(origin), digest(self.train), self.schedule.model_dump_json()]
        checkpoint = Checkpoint.beside(out, digest(facts))
        with torch.random.fork_rng():
            torch.manual_seed(self.schedule.seed)
            gan, rate_factor = METHODS[self.method]
            objective = gan(network, max(map(len, train + validation)), rate_factor)
            validation = validation or train[:512]
            history = fit(objective, train, validation, self.schedule, checkpoint, progress)
        training = origin | {"pace": objective.rate_factor, "head_start": objective.head_start}
        training |= summary(network, self.schedule, len(self.train), history)
        folder.write(out, files_of(card.model_copy(update={"training": training}), network))
        checkpoint.path.unlink()


def plan(base: Path, method: object, sentences: Sequence[str] = ()) -> Tuning:
    """Return a tuning job on the sentences, less the test set that they would have in training."""
    name, card = str(method).lower(), open_lstm(base)[0]
    if name not in METHODS:
        raise ArielError(f"{quoted(method)} is no way to tune. Choose {' or '.join(METHODS)}.")
    if not sentences and card.grammar == "toy":
        return Tuning(base, name, toy_sets().train, toy_sets().validation)
    sentences = card.as_in_training(sentences)
    if not sentences:
        raise ArielError("A GAN needs real sentences. Give the text that the model was trained on.")
    train, validation, _ = split(sentences)
    return Tuning(base, name, train, validation)
