"""From text to a recording's tokens and back, without the tokeniser of the model that made it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ariel_core.errors import ArielError, quoted
from ariel_core.recordings.card import Pieces
from ariel_core.recordings.cuts import Cuts, Prefix
from ariel_core.recordings.files import Table
from ariel_core.recordings.replay import is_gap
from ariel_core.text.spelling import token_label
from ariel_core.text.vocabulary import END_LABEL, UNEXPLORED, Vocabulary

_HALF_A_CHARACTER = re.compile(r"(\\x[89a-f][0-9a-f]){1,3}\Z")


@dataclass(frozen=True, eq=False)
class RecordedVocabulary(ABC):
    """Its texts are those that follow `prompt`."""

    cuts: Cuts
    table: Table
    prompt: Prefix

    @cached_property
    def labels(self) -> list[str]:
        labels = [UNEXPLORED] * (2 * len(self.table.ids) + 1)
        labels[1::2] = map(self._label, range(len(self.table.ids)))
        labels[self.table.end] = END_LABEL
        return labels

    @property
    def words(self) -> Sequence[str]:
        return self.labels[1::2]

    def decode(self, tokens: Sequence[int]) -> str:
        """A text that stops in a gap ends with `UNEXPLORED`, after its last whole character."""
        if tokens and is_gap(tokens[-1]):
            return _HALF_A_CHARACTER.sub("", self._text(tokens[:-1])) + UNEXPLORED
        return self._text(tokens)

    def not_held(self, text: str, tokens: Sequence[int]) -> ArielError:
        """The refusal of a text, of which the recording holds only the start of these tokens."""
        held = self.decode(tokens[: self._reach(tokens)])
        extent = f"only as far as {quoted(held, 80)}" if held else "not even to its first token"
        extent += ", and not to its end" * (held == text)
        return ArielError(
            f"{quoted(text, 80)} is not in this recording, which follows it {extent}. Its "
            "probability is unknown. Record more steps, or ask the model itself."
        )

    def _reach(self, tokens: Sequence[int]) -> int:
        """How many of the tokens have a slab."""
        for length, token in enumerate(tokens):
            cut = self.cuts.get((*self.prompt, *tokens[:length]))
            if cut is None or token not in cut.tokens:
                return length
        return len(tokens)

    @abstractmethod
    def split(self, text: str) -> list[str]: ...

    @abstractmethod
    def encode(self, text: str) -> list[int]:
        """Tokens that all have a slab. Nothing need have been opened after the last."""

    @abstractmethod
    def _label(self, entry: int) -> str: ...

    @abstractmethod
    def _text(self, tokens: Sequence[int]) -> str: ...


@dataclass(frozen=True, eq=False)
class RecordedWords(RecordedVocabulary):
    """The vocabulary of one of our own models, with its normal form and its spelling."""

    source: Vocabulary

    @cached_property
    def _tokens(self) -> dict[int, int]:
        return {number: 2 * entry + 1 for entry, number in enumerate(self.table.ids)}

    def split(self, text: str) -> list[str]:
        return self.source.split(text)

    def recorded(self, tokens: Sequence[int]) -> list[int]:
        """The recorded model's tokens as the recording's. One that it lacks becomes a gap."""
        return [self._tokens.get(number, 0) for number in tokens]

    def encode(self, text: str) -> list[int]:
        tokens = self.recorded(self.source.encode(text))
        if self._reach(tokens) < len(tokens):
            raise self.not_held(text, tokens)
        return tokens

    def _label(self, entry: int) -> str:
        return self.source.labels[self.table.ids[entry]]

    def _text(self, tokens: Sequence[int]) -> str:
        return self.source.decode([self.table.ids[token // 2] for token in tokens])


@dataclass(frozen=True, eq=False)
class RecordedPieces(RecordedVocabulary):
    """A text is its tokens' bytes, and is split into tokens by looking for it among the cuts."""

    form: Pieces

    def split(self, text: str) -> list[str]:
        return [self.labels[token] for token in self.encode(text)]

    def encode(self, text: str) -> list[int]:
        tokens, rest = self.follow(text.strip(" ") if self.form.unit == "word" else text)
        if rest:
            raise self.not_held(text, tokens)
        return tokens

    def follow(self, text: str, *, is_being_typed: bool = False) -> tuple[list[int], bytes]:
        """The recorded tokens that spell the most of a text, and the bytes that are left.

        Several sequences may spell the same. One that was opened wins, and then the likeliest.
        A text that is being typed may also stop inside a token, whose start is then what is left.
        """
        wanted = (" " * bool(text and self._drops_a_space) + text).encode()
        best, rest, most = self.prompt, wanted, (0, False, 0.0)
        waiting = [(self.prompt, 0, 1.0)]
        while waiting:
            prefix, spelled, probability = waiting.pop()
            cut = self.cuts.get(prefix)
            if (merit := (spelled, cut is not None, probability)) > most:
                best, rest, most = prefix, wanted[spelled:], merit
            if cut is None:
                continue
            total = cut.total
            for token, weight in zip(cut.tokens.tolist(), cut.weights.tolist(), strict=True):
                piece, share = self.piece(token), probability * (weight / total)
                if piece and wanted.startswith(piece, spelled):
                    waiting.append(((*prefix, token), spelled + len(piece), share))
                    continue
                merit = len(wanted), True, share
                if is_being_typed and merit > most and piece.startswith(wanted[spelled:]):
                    best, rest, most = prefix, wanted[spelled:], merit
        return list(best[len(self.prompt) :]), rest

    def piece(self, token: int) -> bytes:
        return b"" if is_gap(token) or token == self.table.end else self.table.pieces[token // 2]

    @property
    def _drops_a_space(self) -> bool:
        """After a prompt, the space before a subword is part of the text."""
        return self.form.drops_first_space and (self.form.unit == "word" or not self.prompt)

    def _label(self, entry: int) -> str:
        piece = self.table.pieces[entry]
        return token_label(piece.removeprefix(b" ") if self.form.unit == "word" else piece)

    def _text(self, tokens: Sequence[int]) -> str:
        text = b"".join(map(self.piece, tokens)).decode("utf-8", "backslashreplace")
        return text.removeprefix(" ") if self._drops_a_space else text
