"""An OpenAI-compatible server as a source, such as llama.cpp or vLLM.

Each cut is one request for one token, with the prefix as the beginning of the reply. The server
lists its likeliest tokens. Their slabs lie in the order of their bytes, the end marker's first, and
all other tokens are one gap after them.

A prefix travels as text, and a server may read that text as something else: as a finished turn,
without its spaces, or as other tokens. The first is refused. The others change the number of tokens
that the server reports, and such a prefix is left unexplored.
"""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ariel_core.coding.weights import TOP
from ariel_core.errors import ArielError
from ariel_core.language.messages import check_messages
from ariel_core.language.vocabulary import check_text
from ariel_core.models.hub.options import HubOptions
from ariel_core.models.recorded.card import Origin, Pieces
from ariel_core.models.recorded.cuts import Prefix, RecordedCut
from ariel_core.models.recorded.files import Table
from ariel_core.models.text_model import Prompt
from ariel_core.recording.client import END, BadRequest, Client, Completion, Shares
from ariel_core.recording.origins import in_words
from ariel_core.recording.source import Request, Source

_LISTED = (40, 20, 5)  # tokens to ask for: vLLM and OpenAI allow 20, and older completions 5
_CONTINUE = {"continue_final_message": True, "add_generation_prompt": False}  # for vLLM
_TRIES = 4  # llama.cpp lists nothing when the token that it happens to draw is half a character
_ALIKE = 0.1  # in total variation: two answers about the same prefix differ by less
_MOST_UNLISTED = 2**19  # tokens


class ServerSource(Source):
    vocabulary = Pieces()
    end = 0
    can_divide_gaps = False

    def __init__(
        self,
        client: Client,
        model: str,
        prompt: Prompt,
        max_length: int,
        options: HubOptions,
        parallel: int,
    ) -> None:
        if options.changed.keys() - {"template_options"}:
            raise ArielError("A server decides how a text starts and stops. Leave that option out.")
        given = check_text(prompt) if isinstance(prompt, str) else check_messages(prompt)
        if not given:
            raise ArielError("A server needs a prompt: some messages, or a text to continue.")
        self._client, self._prompt, self._parallel = client, given, parallel
        self._body: dict[str, Any] = {"model": model, "temperature": 1, "top_p": 1}
        if options.template_options:
            self._body["chat_template_kwargs"] = options.template_options
        self.max_length = max_length
        name = model.rpartition("/")[2] if model.startswith(("/", ".", "~")) else model
        self.origin = Origin(
            source="server", model=name, **in_words([given]), options=options.changed
        )
        self._tokens = {END: self.end}  # numbered as they turn up
        self._pieces = {self.end: END}
        self._listed = _LISTED[0]
        self._tokens_in_prompt: int | None = None  # if the server's count can be trusted
        self._is_tested = False

    def cuts(self, requests: Sequence[Request]) -> list[RecordedCut | None]:
        if not self._is_tested:
            self._test()
        pool = ThreadPoolExecutor(self._parallel)
        try:
            answers = list(pool.map(self._after, [request.prefix for request in requests]))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return [self._cut(shares) if shares else None for shares in answers]

    def piece(self, token: int) -> bytes:
        return self._pieces[token]

    def in_order(self, tokens: set[int]) -> list[int]:
        return sorted(tokens, key=self.piece)

    def adopt(self, table: Table) -> None:
        self._pieces = dict(zip(table.ids, table.pieces, strict=True))
        self._tokens = {piece: token for token, piece in self._pieces.items()}

    def _after(self, prefix: Prefix) -> Shares:
        """Nothing, if the server cannot be asked about just these tokens."""
        try:
            text = b"".join(map(self.piece, prefix)).decode()
        except UnicodeDecodeError:
            return {}
        for seed in range(_TRIES):
            positions, read = self._ask(text, 1, seed)
            if self._tokens_in_prompt and read != self._tokens_in_prompt + len(prefix):
                break
            if positions:
                return positions[0].shares
        return {}

    def _cut(self, shares: Shares) -> RecordedCut:
        """A server tells nothing of its tail. It is taken to be as few tokens as it can be."""
        pieces = sorted(shares)
        for piece in pieces:
            if piece not in self._tokens:
                token = self._tokens[piece] = len(self._tokens)
                self._pieces[token] = piece
        weights = np.array([max(1, round(TOP * shares[piece])) for piece in pieces])
        gaps = np.zeros(len(pieces) + 1, dtype=np.int64)
        rest, lightest = TOP - int(weights.sum()), int(weights.min())
        tail = np.empty((2, 0), dtype=np.int64)
        if rest > len(pieces):  # or it comes from rounding
            count = min(math.ceil(rest / lightest), _MOST_UNLISTED)
            gaps[-1], tail = rest, np.array([[min(round(rest / count), lightest)], [count]])
        tokens = np.array([self._tokens[piece] for piece in pieces])
        return RecordedCut(tokens, weights, gaps, np.zeros(len(pieces), np.float16), *tail)

    def _ask(self, begun: str, tokens: int, seed: int) -> Completion:
        body = self._body | {"max_tokens": tokens, "seed": seed}
        if isinstance(self._prompt, str):
            body |= {"prompt": self._prompt + begun, "logprobs": self._listed}
            return self._client.complete("/completions", body)
        messages = list(self._prompt)
        if messages[-1]["role"] == "assistant":
            begun = messages.pop()["content"] + begun
        if begun:
            messages.append({"role": "assistant", "content": begun})
        else:
            body = {name: value for name, value in body.items() if name not in _CONTINUE}
        body |= {"messages": messages, "logprobs": True, "top_logprobs": self._listed}
        return self._client.complete("/chat/completions", body)

    def _test(self) -> None:
        """Find out how to ask this server, and refuse one that would be recorded wrongly."""
        for self._listed in _LISTED:
            try:
                self._ask("", 1, 0)
                break
            except BadRequest:
                if self._listed == _LISTED[-1]:
                    raise
        if not self._continues() and not isinstance(self._prompt, str):
            self._body |= _CONTINUE
            try:
                is_asked_right = self._continues()
            except BadRequest:
                is_asked_right = False
            if not is_asked_right:
                raise ArielError(
                    "This server starts a new turn where it should continue a begun reply, so it "
                    "cannot be recorded. Use llama.cpp or vLLM, or give the prompt as a string."
                )
        self._is_tested = True

    def _continues(self) -> bool:
        """Whether the server, given a first token as text, goes on as if it had written that.

        It is asked to write two tokens, and then only the second. If it never lists a second, the
        answer after the first must at least be a new one, to a prompt that is hardly longer.
        """
        written = [self._ask("", 2, seed) for seed in range(2 * _TRIES)]
        written = [each for each in written if each.positions and each.positions[0].shares]
        if not written:
            raise ArielError(
                "This server gives no log probabilities of its likeliest tokens (top_logprobs), "
                "and a recording is made of those. Use llama.cpp or vLLM."
            )
        if any(positions[0].piece == END and positions[1:] for positions, _ in written):
            raise ArielError(
                "This model's replies begin with a special token, which a server cannot be sent "
                "back. Turn its thinking off with a template option, or record it as hf:NAME."
            )
        usable = [each for each in written if (each.positions[0].piece or b"").strip()]
        if not usable:  # nothing can be tested, so only the first cut may be trusted
            self._tokens_in_prompt = written[0].tokens_read
            return bool(self._tokens_in_prompt)
        (first, *later), before = max(usable, key=lambda each: len(each.positions))
        positions, after = self._ask((first.piece or b"").decode(errors="ignore"), 1, 0)
        added = after - before if after and before else None
        self._tokens_in_prompt = before if added == 1 else None
        if not positions:
            return added == 1
        if later:
            return distance(positions[0].shares, later[0].shares) < _ALIKE
        return distance(positions[0].shares, first.shares) > 1e-3 and (added or 0) <= 2


def distance(one: Shares, other: Shares) -> float:
    """The total variation, as far as the tokens are listed."""
    return sum(abs(one.get(key, 0) - other.get(key, 0)) for key in one.keys() | other.keys()) / 2
