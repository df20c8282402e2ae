"""Asking an OpenAI-compatible server for its likeliest next tokens."""

import math
import os
import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import openai
from pydantic import BaseModel, Field

from ariel_core.errors import ArielError, quoted

KEY = "OPENAI_API_KEY"
END = b""  # llama.cpp gives every special token this text, and other servers spell them out
_SPECIAL = re.compile(r"<[|｜][^<>]*[|｜]>|</s>|<eos>|<end_of_turn>")
# After a 429, a 5xx or a time-out. The client waits longer each time, or as it is told.
_RETRIES = 3

Shares = dict[bytes, float]  # the probability of each listed token


class Position(NamedTuple):
    """One token of what the server wrote, and those that it might have written there."""

    piece: bytes | None  # None if the server cannot say which bytes it has
    shares: Shares


class Completion(NamedTuple):
    positions: list[Position]  # none if the server gave no log probabilities
    tokens_read: int | None


class BadRequest(ArielError):
    """The server does not take one of the options."""


class Client:
    def __init__(self, url: object, timeout: float) -> None:
        try:
            parts = urlsplit(url if isinstance(url, str) else "")
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not is_sound:
            raise ArielError("Write the server's address as http://localhost:8080/v1.")
        self._name = f"The server at {parts.netloc.rpartition('@')[2]}"
        self._key, self._timeout = os.environ.get(KEY, "").strip() or "none", timeout
        self._client = openai.OpenAI(
            base_url=str(url), api_key=self._key, timeout=timeout, max_retries=_RETRIES
        )

    def complete(self, path: str, body: dict[str, Any]) -> Completion:
        try:
            answer = _Answer.model_validate(self._client.post(path, body=body, cast_to=object))
            logprobs, usage = answer.choices[0].logprobs, answer.usage or _Usage()
            return Completion(logprobs.positions() if logprobs else [], usage.prompt_tokens)
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except openai.APITimeoutError:
            raise ArielError(
                f"{self._name} did not answer within {self._timeout:g} seconds. Check that it is "
                "well, or raise the timeout."
            ) from None
        except openai.APIError:
            raise ArielError(f"{self._name} cannot be reached. Check that it is running.") from None
        except ValueError:
            raise ArielError(
                f"{self._name} does not answer as OpenAI's API does. Check the address, which "
                "usually ends in /v1."
            ) from None

    def _refusal(self, error: openai.APIStatusError) -> ArielError:
        """A server may repeat the key that it was sent, so that is taken out of its words."""
        status = error.status_code
        words = (
            error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        )
        said = quoted(str(words).replace(self._key, "…") if self._key != "none" else words, 200)
        way_out = {
            401: f"Put its key in the environment variable {KEY}.",
            403: f"Check the key in the environment variable {KEY}.",
            404: "Check the model's name, and the address, which usually ends in /v1.",
            429: "Wait a while, or send fewer requests in parallel.",
        }.get(status, "Look at the server's log.")
        kind = BadRequest if status in (400, 422) else ArielError
        return kind(f"{self._name} answered {status} ({said}). {way_out}")


class _Listed(BaseModel):
    token: str = ""
    utf8: list[int] | None = Field(default=None, alias="bytes")
    logprob: float | None = None

    @property
    def piece(self) -> bytes | None:
        """`token` cannot hold a part of a character. Some servers' `bytes` cannot either."""
        piece = self.token.encode(errors="replace") if self.utf8 is None else bytes(self.utf8)
        if "\ufffd".encode() in piece or piece.startswith(b"bytes:\\x"):
            return None
        return END if _SPECIAL.fullmatch(piece.decode(errors="replace")) else piece


class _Written(_Listed):
    top_logprobs: list[_Listed] | None = None


class _Logprobs(BaseModel):
    """The layout of chat has `content`. The older one of completions has the other two."""

    content: list[_Written] | None = None
    tokens: list[str] | None = None
    top_logprobs: list[dict[str, float] | None] | None = None

    def positions(self) -> list[Position]:
        if self.content:
            return [Position(each.piece, _shares(each.top_logprobs or ())) for each in self.content]
        return [
            Position(
                _Listed(token=token).piece,
                _shares(_Listed(token=text, logprob=x) for text, x in (listed or {}).items()),
            )
            for token, listed in zip(self.tokens or (), self.top_logprobs or (), strict=False)
        ]


class _Choice(BaseModel):
    logprobs: _Logprobs | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None


class _Answer(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def _shares(listed: Iterable[_Listed]) -> Shares:
    """Tokens of the same text are one token here, as only text can be sent back."""
    shares: Shares = {}
    for each in listed:
        if each.piece is not None and each.logprob is not None:
            shares[each.piece] = shares.get(each.piece, 0) + math.exp(min(each.logprob, 1))
    if not sum(shares.values()) < 1.01:
        raise ValueError("the probabilities add up to more than 1")
    return {piece: share for piece, share in shares.items() if share > 0}
