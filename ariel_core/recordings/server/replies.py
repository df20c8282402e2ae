"""A server's reply with its log probabilities, from any of the three layouts that servers use."""

import math
import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self

from pydantic import AliasPath, BaseModel, Field, model_validator

TokenId = Annotated[int, Field(ge=0, lt=2**30)]
NO_TEXT = "\ufffd".encode()  # the replacement character, for bytes that a server cannot show
_STOPS = ("stop", "eos", "eos_token")  # finish reasons that say the model ended the reply
_NUMBERED = re.compile(r"token_id:([0-9]{1,9})")


class Token(NamedTuple):
    label: bytes  # what the server calls it, which need not be its text
    id: int | None = None
    is_hidden: bool = False  # it was listed with no label, and the tokeniser gave this one


Listed = list[tuple[Token, float]]  # tokens with their probabilities. Two may have one label


class Position(NamedTuple):
    """A token that the server wrote, and those that it might have written there."""

    token: Token
    share: float
    listed: Listed


class Reply(NamedTuple):
    text: str
    positions: list[Position]
    has_stopped: bool  # by itself, and not at the limit on tokens
    tokens_read: int | None
    model: str | None
    begun: str = ""  # the text that it continues, which some servers repeat

    @property
    def listed(self) -> Listed:
        """The candidates for its first token, or [] if the server gave none."""
        return self.positions[0].listed if self.positions else []


def count_possible(listed: Listed) -> int:
    """Return how many of the listed tokens have a probability above zero."""
    return sum(share > 0 for _, share in listed)


def text_of(tokens: Iterable[Token]) -> bytes:
    return b"".join(token.label for token in tokens)


def distance(one: Listed, other: Listed) -> float:
    """Return the total variation, as far as the tokens are listed."""
    differences: dict[Token, float] = {}
    for sign, listed in ((1, one), (-1, other)):
        for token, share in listed:
            differences[token] = differences.get(token, 0) + sign * share
    return sum(map(abs, differences.values())) / 2


class _Entry(BaseModel):
    token: str = ""
    utf8: list[Annotated[int, Field(ge=0, lt=256)]] | None = Field(default=None, alias="bytes")
    id: TokenId | None = None
    logprob: float | None = None

    def read(self) -> tuple[Token, float]:
        label = bytes(self.utf8) if self.utf8 else self.token.encode(errors="surrogatepass")
        numbered = _NUMBERED.fullmatch(self.token)
        token = Token(b"", int(numbered[1])) if numbered else Token(label, self.id)
        return token, 0 if self.logprob is None else math.exp(min(self.logprob, 1))


class _Written(_Entry):
    top_logprobs: list[_Entry] | None = None

    @model_validator(mode="after")
    def _check_sum(self) -> Self:
        if not sum(share for _, share in self.position().listed) < 1.01:
            raise ValueError("the probabilities add up to more than 1")
        return self

    def position(self) -> Position:
        """Return the position, with no list if llama.cpp may have joined a character's tokens."""
        (token, share), listed = self.read(), [each.read() for each in self.top_logprobs or ()]
        may_be_several = not token.label.isascii() and token not in dict(listed)
        return Position(token, share, [] if may_be_several else listed)


class _Logprobs(BaseModel):
    """The layout of chat has `content`. The older one of completions has the other three."""

    content: list[_Written] | None = None
    tokens: list[str] | None = None
    token_logprobs: list[float | None] | None = None
    top_logprobs: list[dict[str, float | None] | None] | None = None

    @model_validator(mode="after")
    def _fill_content(self) -> Self:
        lists = [each or {} for each in self.top_logprobs or ()]
        logprobs = dict(enumerate(self.token_logprobs or ()))
        self.content = self.content or [
            _Written(
                token=token,
                logprob=logprobs.get(place, listed.get(token)),
                top_logprobs=[_Entry(token=text, logprob=x) for text, x in listed.items()],
            )
            for place, (token, listed) in enumerate(zip(self.tokens or (), lists, strict=False))
        ]
        return self


class _Choice(BaseModel):
    text: str | None = None
    content: str | None = Field(default=None, validation_alias=AliasPath("message", "content"))
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class Completion(BaseModel):
    """The answer of /v1/chat/completions or /v1/completions."""

    choices: list[_Choice] = Field(min_length=1)
    sent: int | None = Field(default=None, validation_alias=AliasPath("usage", "prompt_tokens"))
    model: str | None = None

    def reply(self, length: int) -> Reply:
        """Return the reply to a request for at most `length` tokens."""
        choice = self.choices[0]
        written = (choice.logprobs.content if choice.logprobs else None) or []
        reason = choice.finish_reason or ("stop" if len(written) < length else "length")
        text, has_stopped = choice.content or choice.text or "", reason in _STOPS
        return Reply(
            text, [each.position() for each in written], has_stopped, self.sent, self.model
        )


class LlamaCompletion(BaseModel):
    """The answer of llama.cpp's own /completion."""

    content: str
    tokens: list[TokenId] = []
    written: list[_Written] = Field(default=[], alias="completion_probabilities")
    stop_type: str | None = None
    tokens_evaluated: int | None = None
    model: str | None = None

    def reply(self) -> Reply:
        """Return the reply, up to any token that ends in half a character and so has no list."""
        positions = [each.position() for each in self.written]
        has_stopped = self.stop_type == "eos"
        for place, drawn in enumerate(self.tokens):
            if place == len(positions) or positions[place].token.id != drawn:
                positions[place:], has_stopped = [Position(Token(NO_TEXT), 0, [])], False
                break
        return Reply(self.content, positions, has_stopped, self.tokens_evaluated, self.model)
