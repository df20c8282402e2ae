"""How long and how fast a network is trained, and how far a run has come."""

from typing import Self

from pydantic import BaseModel, Field

from ariel_core.errors import ArielError, check_count, quoted
from ariel_core.models.shapes import Schema

_GOLDEN = 0x9E3779B9  # 2^32 over the golden ratio


class Schedule(Schema):
    steps: int = Field(ge=1)
    batch: int = Field(default=256, ge=1)
    rate: float = 3e-3
    weight_decay: float = 0.0
    seed: int = 0

    def rate_at(self, step: int) -> float:
        """Return the learning rate. It rises for 3% of the steps, and falls over the last half."""
        done = (step + 0.5) / self.steps
        return self.rate * min(done / 0.03, 1.0, (1 - done) / 0.5)

    def seed_at(self, step: int) -> int:
        """Return the seed of one step's noise, in the 32 bits that torch's CPU generator keeps.

        Each run counts up from a start of its own. The starts are multiples of the golden ratio,
        which lie as far from one another as numbers on a circle can.
        """
        return (self.seed * _GOLDEN + step) % 2**32

    def adjusted(self, sentences: int, epochs: float | None, seed: int | None) -> Self:
        """Return this schedule with a user's epochs and seed, where they are given."""
        changes = {} if seed is None else {"seed": check_count(seed, "The seed", 2**31)}
        if epochs is not None:
            if not isinstance(epochs, int | float) or not 0 < epochs <= 10_000:
                raise ArielError(
                    f"The epochs must be above 0 and up to 10,000, not {quoted(epochs)}."
                )
            changes["steps"] = max(1, round(epochs * self.steps_per_epoch(sentences)))
        return self.model_copy(update=changes)

    def steps_per_epoch(self, sentences: int) -> int:
        return max(1, sentences // self.batch)


class History(BaseModel):
    """How far a run has come. The loss is in bits a sentence, on the validation set."""

    step: int = 0
    seconds: float = 0.0
    losses: list[tuple[int, float]] = []

    def in_words(self) -> str:
        loss = f", at {self.losses[-1][1]:.2f} bits a sentence" if self.losses else ""
        return f"training{loss}"
