"""What a server's labels for its tokens mean, as its own replies show.

A label may be the token's text, a raw piece such as "Ġcat" or "▁cat", the name of an end token, or
nothing at all. Every reply is evidence: its tokens must spell its text, and if it has stopped, a
last token that is not in the text is an end token.
"""

import glob
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from ariel_core.errors import quoted
from ariel_core.models.sources.hub.subwords import from_byte_level, from_sentence_piece
from ariel_core.recordings.making.source import Unfit
from ariel_core.recordings.server.replies import NO_TEXT, Listed, Reply, Token

END_TEXT = b""  # the end marker's text
_LONGEST = 1000  # bytes of a token that a recording can hold
_ENOUGH_SPELLED = 32  # tokens, to believe in a language that has no spaces
# Such a label is taken neither for text nor for an end until the server has written it.
_BRACKETED = re.compile(rb"<.*\w.*>|\[.*\w.*\]")

Decoder = Callable[[bytes], bytes]  # from a label to the text that it stands for


def _is_garbled(token: Token) -> bool:
    """Return whether the server could not show this token's bytes."""
    label = token.label
    return NO_TEXT in label or label.startswith(b"bytes:\\x") or len(label) > _LONGEST


def _is_doubtful(token: Token, read: Decoder) -> bool:
    """Return whether this may be a special token, which a reply's text need not show."""
    return token.is_hidden or not token.label or bool(_BRACKETED.fullmatch(read(token.label)))


def is_blank(token: Token) -> bool:
    """Return whether a token has neither label nor id, like an end or half a character."""
    return not token.label and token.id is None


class Labels:
    def __init__(self, are_text: bool) -> None:
        """Start with no evidence. If the labels `are_text`, they cannot be raw pieces."""
        self._decoders: list[Decoder] = [bytes]  # those that no reply has refuted
        if not are_text:
            self._decoders += [from_byte_level, from_sentence_piece]
        self.ends: set[Token] = set()
        self._others: set[Token] = set()  # tokens after which a reply went on
        self._spelled: set[Token] = set()  # tokens that were found in a reply's text
        self._shows_spaces = are_text  # until a label has one, they may all have been stripped
        self._given: dict[Token, bytes] = {}

    def piece(self, token: Token) -> bytes | None:
        """Return a token's text, `END_TEXT` for an end token, or None if that is not known."""
        if token in self.ends:
            return None if token in self._others else END_TEXT
        if _is_garbled(token) or (self.is_doubtful(token) and token not in self._others):
            return None
        first, *rest = (read(token.label) for read in self._decoders)
        return first if first and all(piece == first for piece in rest) else None

    def use(self, token: Token) -> bytes | None:
        """Return its piece for a recording. Later replies must then bear that out."""
        if (piece := self.piece(token)) is not None:
            self._given[token] = piece
        return piece

    def is_doubtful(self, token: Token) -> bool:
        return any(_is_doubtful(token, read) for read in self._decoders)

    def is_open(self, token: Token) -> bool:
        """Return whether more would be known of a token if the server wrote it here."""
        if is_blank(token):
            return token in self.ends or token not in self._others
        if piece := self.piece(token):
            is_known = self._shows_spaces or len(self._spelled) > _ENOUGH_SPELLED
            return not (is_known or token in self._spelled)
        is_settled = token in self._others and not token.label
        return piece is None and not (_is_garbled(token) or is_settled)

    def learn(self, reply: Reply) -> None:
        """Take in a reply's evidence. Refuse the server if its tokens cannot spell the reply."""
        tokens = [position.token for position in reply.positions]
        if not tokens:
            return
        decoders = self._decoders
        for _, _, listed in reply.positions:
            if any(re.match(rb" \w", token.label) for token, _ in listed):
                decoders = [read for read in decoders if read is bytes]  # raw pieces have no spaces
            if sum(is_blank(token) and share > 0 for token, share in listed) > 1:
                self._others.add(Token(b""))
        has_stopped = reply.has_stopped or tokens[-1] in self.ends
        ending = [read for read in decoders if has_stopped and _ends(tokens, reply, read)]
        spelling = [read for read in decoders if _spell(tokens, reply, read)]
        if ending and (not spelling or self.is_doubtful(tokens[-1])):
            self.ends.add(tokens[-1])
        elif not spelling:
            labels = [token.label.decode(errors="replace") for token in tokens]
            raise Unfit(
                f"This server's tokens do not spell its reply: it lists {quoted(labels, 100)} for "
                f"{quoted(reply.text, 80)}. It may strip their spaces, or hide a model's thinking."
            )
        self._decoders = spelling or ending
        self._others.update(tokens[:-1])
        self._spelled.update(tokens)
        self._shows_spaces = self._shows_spaces or any(
            (self.piece(token) or b"").startswith(b" ")
            for each in reply.positions
            for token, _ in each.listed
        )
        for token in {*tokens, Token(b"")} & self._given.keys():
            if self.piece(token) != self._given[token]:
                raise Unfit(
                    f"This server gives the label {quoted(token.label.decode(errors='replace'))} "
                    "both to the end of a reply and to something else."
                )

    def learn_from_silence(self, listed: Listed) -> tuple[Token, float] | None:
        """Find the end token in a list, where the server stopped and did not say with which token.

        Return it with its probability. It is the likely one of those that may be special, if there
        is just one.
        """
        doubtful = [(p, t) for t, p in listed if self.is_doubtful(t) and t not in self._others]
        share, token = max(doubtful, key=lambda pair: pair[0], default=(0, Token(b"")))
        if share > 0.05 and share > 0.95 * sum(p for p, _ in doubtful):
            self.ends.add(token)
            return token, share
        return None


def _spell(tokens: Sequence[Token], reply: Reply, read: Decoder) -> bool:
    """Return whether the tokens spell a reply's text, which the server may have trimmed.

    One whose text is unknown stands for any text, and parts of characters are ignored.
    """
    parts = [
        b"*" if _is_garbled(token) or _is_doubtful(token, read) else glob.escape(read(token.label))
        for token in tokens
    ]
    pattern, text = b"".join(parts).decode(errors="ignore"), reply.text.replace("\ufffd", "")
    return any(
        fnmatchcase(text, trimmed)
        for whole in (pattern, glob.escape(reply.begun) + pattern)
        for trimmed in (whole, whole.lstrip(), whole.rstrip(), whole.strip())
    )


def _ends(tokens: Sequence[Token], reply: Reply, read: Decoder) -> bool:
    """Return whether the last token of a reply that has stopped is missing from its text."""
    *others, last = tokens
    if _is_garbled(last) or (last.label and not read(last.label).strip()):
        return False
    if is_blank(last) and any(_is_garbled(token) or is_blank(token) for token in others):
        return False  # it may be the rest of a character
    is_shown = last.label and reply.text.encode(errors="replace").endswith(read(last.label))
    return not is_shown and _spell(others, reply, read)
