"""An open vocabulary: common words have a token, and any other is spelled out in UTF-8 bytes."""

import re
from collections.abc import Sequence
from functools import cached_property

from ariel_core.text.normal_form import NormalForm
from ariel_core.text.vocabulary import END_TOKEN, Vocabulary

WORD_END_LABEL = "⟨word end⟩"


def printable(content: bytes, *, keeps_spaces: bool = False) -> str:
    """Return bytes as text on one line, with half characters and invisible ones escaped.

    A space other than the ordinary one, such as French puts before "?", can be kept as it is.

    >>> print(printable("é\\n".encode() + "é".encode()[:1]))
    é\\x0a\\xc3
    """
    text = content.decode("utf-8", "backslashreplace")
    spaces = "[\u2028\u2029]" if keeps_spaces else r"[^\S ]"
    return re.sub(rf"[\0-\x1f\x7f-\x9f]|{spaces}", lambda m: _escaped(m[0].encode()), text)


def without_bytes(text: str) -> str:
    """Return a text for a picture, with a dotted circle for escaped bytes as in the viewer.

    >>> without_bytes(printable(b"caf\\xc3"))
    'caf◌'
    """
    return re.sub(r"(\\x[0189a-f][0-9a-f]|\\x7f)+", "◌", text)


def token_label(piece: bytes) -> str:
    """Return the name of a subword, in which a space can be seen."""
    return printable(piece).replace(" ", "␣") or "⟨unused⟩"


def _escaped(content: bytes) -> str:
    return "".join(f"\\x{byte:02x}" for byte in content)


class Spelled(Vocabulary):
    """Words, and then the 256 bytes and the mark that ends a spelled word.

    A known word can be spelled too, so a text has many token sequences. `encode` gives the
    canonical one, which spells only what it must.
    """

    words: dict[str, int]
    has_one_spelling = False

    def __init__(self, words: Sequence[str], form: NormalForm) -> None:
        self.form = form
        self._first_byte = len(words)
        self._word_end = self._first_byte + 256
        self.letters = range(self._first_byte, self._word_end)
        self.labels = [*words, *(f"‹{printable(bytes([b]))}›" for b in range(256)), WORD_END_LABEL]
        self.words = {word: token for token, word in enumerate(words) if token != END_TOKEN}

    @cached_property
    def pieces(self) -> Sequence[bytes]:
        word_end = b"" if self.form.keeps_case else b" "
        return [*super().pieces[: self._first_byte], *(bytes([b]) for b in range(256)), word_end]

    def split(self, text: str) -> list[str]:
        return self.form.split(text)

    def encode(self, text: str) -> list[int]:
        tokens = []
        for word in self.split(text):
            if word in self.words:
                tokens.append(self.words[word])
            else:
                tokens += [*(self._first_byte + byte for byte in word.encode()), self._word_end]
        return tokens

    def decode(self, tokens: Sequence[int]) -> str:
        """Return the text. A spelling that lacks its mark is ended by the next word, or the end."""
        words, spelling = [], bytearray()
        for token in [*tokens, self._word_end]:
            if self._first_byte <= token < self._word_end:
                spelling.append(token - self._first_byte)
                continue
            if spelling:
                words.append(printable(bytes(spelling), keeps_spaces=self.form.keeps_case))
                spelling.clear()
            if token != self._word_end:
                words.append(self.labels[token])
        return self.form.join(words)
