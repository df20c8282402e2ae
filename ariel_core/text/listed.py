"""A vocabulary that a user has listed. Its words keep their capitals and their punctuation."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from ariel_core.errors import ArielError, check_list, quoted
from ariel_core.text.normal_form import EMPTY_LABEL, FIRST, LATEST
from ariel_core.text.vocabulary import END_LABEL, Words, check_text


class ListedWords(Words):
    """A word is looked for as it was typed, and then in its normal form if that is unambiguous.

    >>> ListedWords.checked(["I", "see", "U.S.", "!"], 10).split("i SEE U.S. see!")
    ['I', 'see', 'U.S.', 'see', '!']
    """

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels, FIRST)  # which joins any two words with a space
        forms = {word: tuple(LATEST.split(word)) for word in self.words}
        uses = Counter(forms.values())
        self._by_form = {form: word for word, form in forms.items() if uses[form] == 1}

    @classmethod
    def checked(cls, words: object, most: int) -> Self:
        if isinstance(words, set | frozenset):
            raise ArielError(
                "A set has another order in each run, which would move every box. "
                "Give sorted(words)."
            )
        listed = check_list(words, "word")
        if not 1 <= len(listed) <= most:
            raise ArielError(f"Give from 1 to {most:,} words, not {len(listed):,}.")
        for word in listed:
            if word == END_LABEL:
                raise ArielError("Leave ariel_core.END out of the words. Every language has it.")
            if (
                not isinstance(word, str)
                or check_text(word).split() != [word]
                or word == EMPTY_LABEL
            ):
                raise ArielError(f"{quoted(word)} is no word. Give strings that hold no space.")
        word, uses = Counter(listed).most_common(1)[0]
        if uses > 1:
            raise ArielError(f"{quoted(word)} is listed {uses} times. List each word once.")
        return cls([END_LABEL, *map(str, listed)])

    def split(self, text: str) -> list[str]:
        if text.strip() == EMPTY_LABEL:
            return []
        words = []
        for piece in text.split():
            if whole := self._listed(piece):
                words.append(whole)
            else:
                words += [self._listed(p) or p for p in LATEST.pieces(piece) if LATEST.split(p)]
        return words

    def _listed(self, piece: str) -> str | None:
        return piece if piece in self.words else self._by_form.get(tuple(LATEST.split(piece)))
