"""The sentences that were read, and the report of how."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ariel_core.corpus.table import Table
from ariel_core.errors import Advice, ArielError, Option, as_argument, quoted, worded

SHOWN = 3
_SKIP = Advice(" To pass over such rows, ", Option("skip_long", True), ".")
_SPLIT = Advice(" To divide paragraphs, ", Option("split", "sentences"), ".")


@dataclass(frozen=True)
class SourceText:
    """The sentences of one file or list, as written. Each has a label, which may be empty."""

    sentences: Sequence[str]
    labels: Sequence[str]
    numbers: Sequence[int]  # of each one's line, row or item
    source: Table
    name: str = ""  # of the file
    skips_long: bool = False
    skipped: Sequence[int] = ()  # the numbers of those that were too long

    def without_long(self, is_long: Iterable[bool], limit: str) -> Self:
        """Skip the sentences that are over some limit if that was asked for, and else refuse."""
        long = [i for i, flag in enumerate(is_long) if flag]
        if not long:
            return self
        if not self.skips_long or len(long) == len(self.sentences):
            more = f", and so are {len(long) - 1:,} more" if len(long) > 1 else ""
            place = f"{self.name}: {self.source.unit}" if self.name else self.source.unit
            cause = f"{place} {self.numbers[long[0]]} is over the limit of {limit}{more}."
            raise ArielError(Advice(cause, "" if self.skips_long else _SKIP, _SPLIT))
        kept = sorted(set(range(len(self.sentences))).difference(long))
        return replace(
            self,
            sentences=[self.sentences[i] for i in kept],
            labels=[self.labels[i] for i in kept],
            numbers=[self.numbers[i] for i in kept],
            skipped=sorted([*self.skipped, *(self.numbers[i] for i in long)]),
        )

    def summary(self) -> str:
        """Return one line with the format, the columns and the number of sentences."""
        count, kinds, source = len(self.sentences), len(set(self.labels) - {""}), self.source
        name = f" from {self.name}" if self.name else ""
        column = f", column {quoted(source.column)}" if source.column is not None else ""
        labels = f", with {counted(kinds, 'label')} from {quoted(source.label)}"
        read = f"Read {counted(count, 'sentence')}{name} as {source.format}{column}"
        return f"{read}{labels if kinds else ''}."

    def remarks(self) -> list[str]:
        """Return the notes on what was left out, and on what may be amiss."""
        return [*self.source.notes, *self.source.skipping(self.skipped, "as too long")]

    def report(self, wording: Callable[[Option], str] = as_argument) -> str:
        """Return the summary, the first sentences and the remarks, for a terminal."""
        first = [
            f"  {quoted(sentence, 100)}" + (f"  label {quoted(label)}" if label else "")
            for sentence, label in zip(self.sentences[:SHOWN], self.labels, strict=False)
        ]
        return "\n".join([self.summary(), *first, *(worded(r, wording) for r in self.remarks())])


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def all_sentences(texts: Collection[SourceText]) -> list[str]:
    return [sentence for text in texts for sentence in text.sentences]
