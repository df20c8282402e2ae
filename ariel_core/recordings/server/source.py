"""A server as a source, such as llama.cpp or vLLM.

Each cut is one request for one token. The server lists its likeliest tokens. Their slabs lie in the
order of their bytes, the end marker's first, and all other tokens are one gap after them.

`routes.py` has the ways of asking, and `checking.py` finds out whether one of them can be trusted.
"""

import math
import re
from collections.abc import Sequence
from pathlib import PureWindowsPath

import numpy as np
from pydantic import BaseModel

from ariel_core.coding.weights import TOP
from ariel_core.errors import ArielError, check_count, quoted
from ariel_core.models.card import MAX_LENGTH
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import Prompt
from ariel_core.recordings.card import Origin, Pieces
from ariel_core.recordings.cuts import RecordedCut
from ariel_core.recordings.files import TokenTable
from ariel_core.recordings.making.origins import in_words
from ariel_core.recordings.making.source import CutRequest, Source, Unfit
from ariel_core.recordings.server.checking import CheckedServer, Misread, NextTokens
from ariel_core.recordings.server.client import Client, Failed, Rejected
from ariel_core.recordings.server.labels import END_TEXT
from ariel_core.recordings.server.replies import Token
from ariel_core.recordings.server.routes import Messages, routes, split_begun
from ariel_core.text.messages import check_messages
from ariel_core.text.vocabulary import check_text

_MOST_UNLISTED = 2**19  # tokens
# The end marker's number says how a recording was asked for. It is 0 if the server was not checked.
_BY_TEXT, _BY_IDS = 1, 2
_FIRST = 3  # the number of the token with id 0, or of the first that turns up as text
_PATH = re.compile(r"([/.~]|[A-Za-z]:/|file:).*|.*\\.*|.*\.gguf", re.IGNORECASE)
_WAY_OUT = (
    "Serve the model with llama.cpp's llama-server or with vLLM, or record it as hf:NAME. If it is "
    "in Ollama, give llama-server the file that `ollama show NAME --modelfile` names after FROM."
)


class _Model(BaseModel):
    id: str
    aliases: list[str] | None = None


class _Models(BaseModel):
    data: list[_Model]


class ServerSource(Source):
    can_divide_gaps = False

    def __init__(
        self,
        client: Client,
        model: object,
        prompt: Prompt,
        max_length: int,
        options: HubOptions,
        parallel: int,
    ) -> None:
        if not isinstance(model, str) or not 0 < len(model) <= 500:
            raise ArielError(
                f"With a server, give the name that it has for the model, not {quoted(model)}."
            )
        self.max_length = check_count(max_length, "The limit on tokens", MAX_LENGTH, least=1)
        parallel = check_count(parallel, "The number of parallel requests", 64, least=1)
        if options.changed.keys() - {"template_options"}:
            raise ArielError("A server decides how a text starts and stops. Leave that option out.")
        given = check_text(prompt) if isinstance(prompt, str) else check_messages(prompt)
        if not given:
            raise ArielError("A server needs a prompt: some messages, or a text to continue.")
        if isinstance(given, str) and options.template_options:
            raise ArielError("A string passes through no chat template. Give messages instead.")
        self._client = client
        self._server = self._checked(model, given, options, parallel)
        route, name = self._server.route, self._served_name(model)
        self.origin = Origin(
            source="server", model=name, **in_words([given]), options=options.changed
        )
        self.vocabulary = Pieces(drops_first_space=route.drops_first_space)
        self.end = _BY_IDS if route.is_by_ids else _BY_TEXT
        self._tokens = {self.end: Token(END_TEXT)}
        self._numbers = {Token(END_TEXT): self.end}
        self._next = _FIRST

    def cuts(self, requests: Sequence[CutRequest]) -> list[RecordedCut | None]:
        prefixes = [tuple(self._tokens[number] for number in each.prefix) for each in requests]
        answers = self._server.map(self._server.after, prefixes)
        self.ends = self._server.ends
        return [self._cut(shares) if shares else None for shares in answers]

    def piece(self, token: int) -> bytes:
        return self._tokens[token].label

    def in_order(self, tokens: set[int]) -> list[int]:
        return sorted(tokens, key=lambda token: (self.piece(token), token))

    def adopt(self, table: TokenTable) -> None:
        if (end := table.ids[table.end // 2]) != self.end:
            reason = (
                "it was made by a version that did not check the server, and may be wrong"
                if end < _BY_TEXT
                else "of this server and that one, only one can be asked by token ids"
            )
            raise ArielError(
                f"The earlier recording cannot be continued: {reason}. Record into a new folder."
            )
        for number, piece in zip(table.ids, table.pieces, strict=True):
            has_id = end == _BY_IDS and number != end
            self._tokens[number] = Token(piece, number - _FIRST if has_id else None)
        self._numbers = {token: number for number, token in self._tokens.items()}
        self._next = max(*table.ids, _BY_IDS) + 1

    def _checked(
        self, model: str, prompt: str | Messages, options: HubOptions, parallel: int
    ) -> CheckedServer:
        """Return the server on the first route that passes the check."""
        is_chat = not isinstance(prompt, str)
        is_begun = not isinstance(prompt, str) and bool(split_begun(prompt)[1])
        refusals: list[ArielError] = []
        for route in routes(self._client, model, prompt, dict(options.template_options)):
            try:
                return CheckedServer(route, parallel, self.max_length > 1 or is_begun, is_chat)
            except (Failed, Unfit) as error:
                if isinstance(error, Unfit) or not route.is_by_ids:
                    refusals.append(error)
                if not (route.is_by_ids or isinstance(error, Misread | Rejected)):
                    refusals = [error]
                    break
        if not isinstance(refusals[0], Unfit):
            raise refusals[0]
        raise Unfit(f"{self._client.without_secrets(refusals[0])} {_WAY_OUT}")

    def _served_name(self, asked: str) -> str:
        """Return the name of the model that answers. Many servers answer to any name."""
        name = self._server.model or asked
        if name == asked and (models := self._client.offered("models", None, _Models)):
            served = [each for model in models.data for each in (model.id, *(model.aliases or ()))]
            known = {_without_path(each).removesuffix(":latest").casefold() for each in served}
            if known and _without_path(asked).removesuffix(":latest").casefold() not in known:
                names = self._client.without_secrets(", ".join(served))
                raise ArielError(
                    f"This server has no model {quoted(asked, 200)}. Choose from those that it "
                    f"lists: {quoted(names, 300)}."
                )
        return _without_path(name)[:500]

    def _number(self, token: Token) -> int:
        if token not in self._numbers:
            number = self._next if token.id is None else _FIRST + token.id
            if number in self._tokens:
                raise Unfit("The server now has another tokeniser. Record it afresh.")
            self._numbers[token], self._tokens[number] = number, token
            self._next += 1
        return self._numbers[token]

    def _cut(self, shares: NextTokens) -> RecordedCut:
        """Return the cut of a list. The unknown tail is taken to be as few tokens as it can be."""
        numbered = {self._number(token): share for token, share in shares.items()}
        tokens = np.array(self.in_order(set(numbered)))
        weights = np.array([max(1, round(TOP * numbered[token])) for token in tokens.tolist()])
        gaps = np.zeros(len(tokens) + 1, dtype=np.int64)
        rest, lightest = TOP - int(weights.sum()), int(weights.min())
        tail = np.empty((2, 0), dtype=np.int64)
        if rest > len(tokens):  # or it comes from rounding
            count = min(math.ceil(rest / lightest), _MOST_UNLISTED)
            gaps[-1], tail = rest, np.array([[min(round(rest / count), lightest)], [count]])
        return RecordedCut(tokens, weights, gaps, np.zeros(len(tokens), np.float16), *tail)


def _without_path(name: str) -> str:
    """Return a model's name, or only the last part if it is a path on any system.

    >>> _without_path("C:/Users/me/smol.gguf"), _without_path("Qwen/Qwen3-8B")
    ('smol.gguf', 'Qwen/Qwen3-8B')
    """
    return (PureWindowsPath(name).name or "a model") if _PATH.fullmatch(name) else name
