"""What `evaluate` returns: a model's figures, under plain names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(Mapping[str, float]):
    """A read-only dictionary of figures. Those that do not apply to the model are left out."""

    _figures: Mapping[str, float]
    meanings: Mapping[str, str]  # what each figure is, in a few words
    intervals: Mapping[str, tuple[float, float]]  # 95%, for each figure that is an estimate
    refused: Sequence[str]  # the test sentences that the model cannot encode

    def __getitem__(self, name: str) -> float:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        """Return a table, with a line for each figure."""
        width = max(map(len, self), default=0)
        return "\n".join(self._line(name, width) for name in self)

    def _line(self, name: str, width: int) -> str:
        value, interval = f"{self[name]:,}", ""
        if name in self.intervals:
            low, high = self.intervals[name]
            value, interval = f"{self[name]:.2f}", f"(95%: {low:.2f} to {high:.2f})"
        return f"{name:<{width}} {value:>7}  {interval:<24} {self.meanings[name]}".rstrip()
