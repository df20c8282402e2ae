"""From text to a recording's tokens and back, without the tokeniser of the model that made it."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import ArielError, quoted
from ariel_core.models.writable import continuing
from ariel_core.recordings.card import Pieces
from ariel_core.recordings.cuts import Cuts
from ariel_core.recordings.files import TokenTable
from ariel_core.recordings.replay import is_gap
from ariel_core.text.spelling import token_label
from ariel_core.text.vocabulary import END_LABEL, UNEXPLORED, Vocabulary

_HALF_A_CHARACTER = re.compile(r"(\\x[89a-f][0-9a-f]){1,3}\Z")
_A_GAP = 0  # it stands for any token that the recording does not have


class RecordedVocabulary(Vocabulary):
    """The tokens of a `Replay`, gaps included. Its texts are those that follow `prompt`.

    `encode` gives tokens that all have a slab. Nothing need have been opened after the last.
    """

    def __init__(self, cuts: Cuts, table: TokenTable, prompt: Tokens, names: Sequence[str]) -> None:
        self.cuts, self.table, self.prompt = cuts, table, prompt
        labels = [UNEXPLORED] * (2 * len(names) + 1)
        labels[1::2] = names
        labels[table.end] = END_LABEL
        self.labels, self.words = labels, labels[1::2]

    def decode(self, tokens: Sequence[int]) -> str:
        """Return the text. One that stops in a gap ends in a whole character and `UNEXPLORED`."""
        if tokens and is_gap(tokens[-1]):
            return _HALF_A_CHARACTER.sub("", self._text(tokens[:-1])) + UNEXPLORED
        return self._text(tokens)

    def not_held(self, text: str, tokens: Sequence[int]) -> ArielError:
        """Return the error for a text of whose tokens the recording holds only the start."""
        held = self.decode(tokens[: self._reach(tokens)])
        extent = f"only as far as {quoted(held, 80)}" if held else "not even to its first token"
        extent += ", and not to its end" if held == text else ""
        return ArielError(
            f"{quoted(text, 80)} is not in this recording, which follows it {extent}. Its "
            "probability is unknown. Record more steps, or ask the model itself."
        )

    def _reach(self, tokens: Sequence[int]) -> int:
        """Return how many of the tokens have a slab."""
        for length, token in enumerate(tokens):
            cut = self.cuts.get((*self.prompt, *tokens[:length]))
            if cut is None or token not in cut.tokens:
                return length
        return len(tokens)

    @abstractmethod
    def after(self, prompt: Tokens, before: str) -> "RecordedVocabulary":
        """Return the vocabulary for what follows a prompt. `before` is all the text so far."""

    @abstractmethod
    def _text(self, tokens: Sequence[int]) -> str: ...


class RecordedWords(RecordedVocabulary):
    """The vocabulary of one of our own models, with its normal form and its spelling."""

    def __init__(
        self, cuts: Cuts, table: TokenTable, source: Vocabulary, prompt: Tokens = ()
    ) -> None:
        super().__init__(cuts, table, prompt, [source.labels[token] for token in table.ids])
        self._source, self.unit, self.form = source, source.unit, source.form
        self.has_one_spelling = source.has_one_spelling
        self._tokens = {number: 2 * entry + 1 for entry, number in enumerate(table.ids)}

    def after(self, prompt: Tokens, before: str) -> "RecordedWords":
        return RecordedWords(self.cuts, self.table, continuing(self._source, before), prompt)

    @property
    def whole(self) -> Vocabulary:
        return self._source

    @cached_property
    def pieces(self) -> Sequence[bytes]:
        pieces = [b""] * len(self.labels)
        pieces[1::2] = [self._source.pieces[token] for token in self.table.ids]
        return pieces

    def split(self, text: str) -> list[str]:
        return self._source.split(text)

    def encode(self, text: str) -> list[int]:
        tokens = self._recorded(self._source.encode(text))
        if self._reach(tokens) < len(tokens):
            raise self.not_held(text, tokens)
        return tokens

    def spelling_of(self, text: str) -> list[int] | None:
        tokens = self._source.spelling_of(text)
        return tokens and self._recorded(tokens)

    def starting_with(self, begun: str, fold: Callable[[str], str]) -> NDArray[np.bool]:
        fits = np.zeros(len(self.labels), dtype=bool)
        fits[1::2] = self._source.starting_with(begun, fold)[self.table.ids]
        return fits

    def _recorded(self, tokens: Sequence[int]) -> list[int]:
        """Return the recorded model's tokens as the recording's."""
        return [self._tokens.get(number, _A_GAP) for number in tokens]

    def _text(self, tokens: Sequence[int]) -> str:
        return self._source.decode([self.table.ids[token // 2] for token in tokens])


class RecordedPieces(RecordedVocabulary):
    """The tokens of another's tokeniser, as bytes. A text is split by searching the cuts."""

    def __init__(self, cuts: Cuts, table: TokenTable, card: Pieces, prompt: Tokens = ()) -> None:
        lead = b" " if card.unit == "word" else b""
        names = [token_label(piece.removeprefix(lead)) for piece in table.pieces]
        super().__init__(cuts, table, prompt, names)
        self._card, self.unit, self.has_one_spelling = card, card.unit, card.unit == "word"
        # After a prompt, the space before a subword is part of the text.
        self._drops_a_space = card.drops_first_space and (card.unit == "word" or not prompt)

    def after(self, prompt: Tokens, before: str) -> "RecordedPieces":
        return RecordedPieces(self.cuts, self.table, self._card, prompt)

    @cached_property
    def pieces(self) -> Sequence[bytes]:
        space = b" " if self.unit == "word" else b""
        return [piece and piece + space for piece in map(self._piece, range(len(self.labels)))]

    def split(self, text: str) -> list[str]:
        return [self.labels[token] for token in self.encode(text)]

    def encode(self, text: str) -> list[int]:
        tokens, rest = self._follow(text.strip(" ") if self.unit == "word" else text)
        if rest:
            raise self.not_held(text, tokens)
        return tokens

    def spelling_of(self, text: str) -> list[int]:
        tokens, rest = self._follow(text)
        return [*tokens, _A_GAP] if rest else tokens

    def split_typed(self, text: str, max_length: int) -> tuple[list[int], str]:
        tokens, rest = self._follow(text, is_being_typed=True)
        cut = self.cuts.get((*self.prompt, *tokens))
        if rest and not (cut and any(self._piece(t).startswith(rest) for t in cut.tokens.tolist())):
            raise self.not_held(text, tokens)
        return tokens, rest.decode(errors="surrogateescape")  # it may start inside a character

    def starting_with(self, begun: str, fold: Callable[[str], str]) -> NDArray[np.bool]:
        start, tokens = begun.encode(errors="surrogateescape"), range(len(self.labels))
        return np.array([not is_gap(t) and self._piece(t).startswith(start) for t in tokens])

    def _follow(self, text: str, *, is_being_typed: bool = False) -> tuple[list[int], bytes]:
        """Return the recorded tokens that spell the most of a text, and the bytes that are left.

        Several sequences may spell the same. One that was opened wins, and then the likeliest.
        A text that is being typed may also stop inside a token, whose start is then what is left.
        """
        wanted = (f" {text}" if text and self._drops_a_space else text).encode()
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
                piece, share = self._piece(token), probability * (weight / total)
                if piece and wanted.startswith(piece, spelled):
                    waiting.append(((*prefix, token), spelled + len(piece), share))
                    continue
                merit = len(wanted), True, share
                if is_being_typed and merit > most and piece.startswith(wanted[spelled:]):
                    best, rest, most = prefix, wanted[spelled:], merit
        return list(best[len(self.prompt) :]), rest

    def _piece(self, token: int) -> bytes:
        return b"" if is_gap(token) or token == self.table.end else self.table.pieces[token // 2]

    def _text(self, tokens: Sequence[int]) -> str:
        text = b"".join(map(self._piece, tokens)).decode("utf-8", "backslashreplace")
        return text.removeprefix(" ") if self._drops_a_space else text
