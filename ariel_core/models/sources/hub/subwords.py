"""A hub model's tokeniser as a vocabulary. Nothing is normalised: text comes back byte for byte."""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any

from ariel_core.errors import ArielError, quoted
from ariel_core.text.spelling import token_label
from ariel_core.text.vocabulary import END_LABEL, Vocabulary

# Byte-level tokenisers write each byte as a character: itself if visible, else one from U+0100 on.
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
BYTE_OF = {chr(b): b for b in _VISIBLE} | {chr(256 + i): b for i, b in enumerate(_HIDDEN)}
_ANCHOR = "\ue000"  # a private character, which no token joins with what follows it


def from_byte_level(piece: bytes) -> bytes:
    """Return the text of a byte-level tokeniser's raw piece, such as " cat" for "Ġcat"."""
    name = piece.decode(errors="replace")
    return bytes(map(BYTE_OF.__getitem__, name)) if set(name) <= BYTE_OF.keys() else piece


def from_sentence_piece(piece: bytes) -> bytes:
    """Return the text of a raw piece of SentencePiece.

    >>> from_sentence_piece("▁cat".encode()), from_sentence_piece(b"<0x0A>")
    (b' cat', b'\\n')
    """
    if re.fullmatch(rb"<0x[0-9A-F]{2}>", piece):
        return bytes.fromhex(piece[3:5].decode())
    return piece.replace("▁".encode(), b" ")


class Subwords(Vocabulary):
    unit, has_one_spelling = "token", False

    def __init__(self, tokeniser: Any, size: int) -> None:
        self._tokeniser = tokeniser
        self._lead = ""  # text that is put before any other, and whose tokens are dropped
        self._is_byte_level = tokeniser.convert_tokens_to_string(["aĠb"]) == "a b"
        names = tokeniser.convert_ids_to_tokens(range(min(size, len(tokeniser))))
        self.pieces = [self._piece(name or "") for name in names] + [b""] * (size - len(names))
        labels = list(map(token_label, self.pieces))
        labels[tokeniser.eos_token_id] = END_LABEL
        self.labels = self.words = labels

    def after_a_prompt(self) -> "Subwords":
        """Return the vocabulary of a continuation, in which " world" and "world" differ.

        At the start of a text they do not: SentencePiece adds a space there, and drops it again.
        """
        if self._is_byte_level:
            return self
        continuing = copy(self)
        continuing._lead = _ANCHOR
        return continuing

    @property
    def drops_first_space(self) -> bool:
        return not (self._is_byte_level or self._lead)

    def _piece(self, name: str) -> bytes:
        is_bytes = self._is_byte_level and set(name) <= BYTE_OF.keys()
        return (from_byte_level if is_bytes else from_sentence_piece)(name.encode())

    def split(self, text: str) -> list[str]:
        return [self.labels[token] for token in self.encode(text)]

    def encode(self, text: str) -> list[int]:
        """Return a text's tokens. A special token, such as "<|endoftext|>", is read as letters."""
        tokens = self._tokenise(self._lead + text)
        if self._lead:
            del tokens[: len(self._tokenise(self._lead))]
        if self.decode(tokens) != text or self._tokeniser.eos_token_id in tokens:
            raise ArielError(
                f"This model's tokeniser would turn {quoted(text)} into "
                f"{quoted(self.decode(tokens))}. Use a model with byte-level tokens, such as GPT-2."
            )
        return tokens

    def _tokenise(self, text: str) -> list[int]:
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return list(self._tokeniser(text, **options)["input_ids"])

    def decode(self, tokens: Sequence[int]) -> str:
        """Return the tokens' text, in which bytes that make no whole character are escaped."""
        if not self.drops_first_space:
            return b"".join(self.pieces[t] for t in tokens).decode("utf-8", "backslashreplace")
        return str(self._tokeniser.decode(list(tokens), clean_up_tokenization_spaces=False))
