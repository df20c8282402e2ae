"""Planning to tune a trained language model as a GAN, against real sentences."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

from ariel_core.corpus.split import split
from ariel_core.errors import ArielError, quoted
from ariel_core.grammars.toy.sets import toy_sets
from ariel_core.lab.objectives.gans import HEAD_START, GumbelGan, SeqGan
from ariel_core.models import folder
from ariel_core.models.card import Card
from ariel_core.models.networks.lstm import Lstm, read_lstm
from ariel_core.training.job import TrainingJob
from ariel_core.training.schedule import Schedule

METHODS = {"seqgan": (SeqGan, 0.7), "gumbel": (GumbelGan, 0.3)}  # with the generator's rate factor
SCHEDULE = Schedule(steps=2400, batch=128, rate=2e-3)
LONGEST = 32  # tokens: longer sentences are left out, as roll-outs cost the square of the length


def open_lstm(path: Path) -> tuple[Card, Lstm]:
    files = folder.read(path)
    with folder.blamed(path):
        network = read_lstm(files)
    if network is None:
        raise ArielError(f"{quoted(path.name)} is no LSTM language model. Try toy or questions.")
    return files.card, network


def plan(base: Path, method: object, sentences: Sequence[str] = ()) -> TrainingJob:
    """Return a tuning job on the sentences, less the test set that they would have in training."""
    name, (card, network) = str(method).lower(), open_lstm(base)
    if name not in METHODS:
        raise ArielError(f"{quoted(method)} is no way to tune. Choose {' or '.join(METHODS)}.")
    is_toy = not sentences and card.grammar == "toy"
    sets = toy_sets() if is_toy else split(card.as_in_training(sentences))
    encode, parts = card.vocabulary.build().encode, (sets.train, sets.validation)
    lengths = {text: n for part in parts for text in part if (n := len(encode(text))) <= LONGEST}
    train, validation = ([text for text in part if text in lengths] for part in parts)
    if not train:
        raise ArielError(
            f"A GAN needs real sentences, of up to {LONGEST} tokens. Give the text that the model "
            "was trained on."
        )
    (gan, pace), longest = METHODS[name], max(lengths.values())
    origin = {"method": name, "tuned_from": card.weights_sha256, "pace": pace}
    card = card.model_copy(update={"training": origin | {"head_start": HEAD_START}})
    return TrainingJob(
        card, train, validation, SCHEDULE, lambda: gan(deepcopy(network), longest, pace)
    )
