"""The ways of asking a server what follows a prefix: by token ids where it can, or else by text."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field

from ariel_core.recordings.server.client import Client, Failed, Rejected
from ariel_core.recordings.server.replies import (
    NO_TEXT,
    Completion,
    LlamaCompletion,
    Position,
    Reply,
    Token,
    TokenId,
    count_possible,
    text_of,
)

Body = dict[str, Any]
Messages = list[dict[str, str]]
SentPrefix = tuple[Token, ...]  # a prefix. Each label is the token's true text

_LISTED = (40, 20, 10, 5)  # tokens to ask for: vLLM and OpenAI allow 20, and older completions 5
_CONTINUE = {"continue_final_message": True, "add_generation_prompt": False}  # as vLLM names it
_OPTIONAL = {  # a seed, and the value that switches each sampler off
    "seed": 0,
    **dict.fromkeys(["top_p", "typical_p", "tfs_z", "repetition_penalty", "repeat_penalty"], 1),
    **dict.fromkeys(["min_p", "top_a", "frequency_penalty", "presence_penalty", "mirostat"], 0),
    **dict.fromkeys(["dry_multiplier", "xtc_probability", "dynatemp_range"], 0),
    "top_n_sigma": -1,
}
_NO_TOP_K = (0, -1, 10**6)  # a server may take either of the first two for "your default"
_BIAS = 100  # on a logit: the most that OpenAI's API allows


class Route(ABC):
    is_by_ids = False
    drops_first_space = False  # of a reply, as SentencePiece does

    def __init__(self, client: Client, model: str) -> None:
        self._client, self._listed = client, _LISTED[0]
        self._settings: Body = {"model": model, "temperature": 1}

    def negotiate(self) -> None:
        """Find the longest list that the server gives, and switch off each sampler it knows."""
        for self._listed in _LISTED:
            try:
                self.ask((), 1)
                break
            except Rejected:
                if self._listed == _LISTED[-1]:
                    raise
        if self.attempt(**_OPTIONAL):
            self._settings |= _OPTIONAL
        else:
            self._settings |= {k: v for k, v in _OPTIONAL.items() if self.attempt(**{k: v})}
        lengths = {k: count_possible(r.listed) for k in _NO_TOP_K if (r := self.attempt(top_k=k))}
        if lengths:  # servers differ on which value means "off"
            self._settings["top_k"] = max(lengths, key=lengths.__getitem__)

    def attempt(self, **settings: Any) -> Reply | None:
        """Ask for the first token under these settings. Return None if the server rejects them."""
        with suppress(Rejected):
            return self._send((), 1, self._settings | settings)
        return None

    def ask(self, prefix: SentPrefix, length: int, seed: int = 0, **settings: Any) -> Reply:
        """Let the server write at most so many tokens after the prefix."""
        if "seed" in self._settings:
            settings["seed"] = seed
        return self._send(prefix, length, self._settings | settings)

    @abstractmethod
    def _send(self, prefix: SentPrefix, length: int, body: Body) -> Reply: ...


def forcing(token_id: int) -> Body:
    """Return the settings that make a server write this token."""
    return {"logit_bias": {str(token_id): _BIAS}}


class TextRoute(Route):
    """Any OpenAI-compatible server. The prefix is the beginning of a reply, or ends the prompt."""

    def __init__(
        self, client: Client, model: str, prompt: str | Messages, template: Body, continuing: Body
    ) -> None:
        super().__init__(client, model)
        self._prompt, self._continuing = prompt, continuing
        self._settings |= template

    def _send(self, prefix: SentPrefix, length: int, body: Body) -> Reply:
        text = text_of(prefix).decode()
        text = text.removeprefix(" ") if self.drops_first_space else text
        body = body | {"max_tokens": length}
        if isinstance(self._prompt, str):
            body |= {"prompt": self._prompt + text, "logprobs": self._listed}
            return self._client.send("completions", body, Completion).reply(length)
        messages, begun = split_begun(self._prompt)
        if begun := begun + text:
            messages = [*messages, {"role": "assistant", "content": begun}]
            body |= self._continuing
        body |= {"messages": messages, "logprobs": True, "top_logprobs": self._listed}
        answer = self._client.send("chat/completions", body, Completion)
        return answer.reply(length)._replace(begun=begun)


def split_begun(messages: Messages) -> tuple[Messages, str]:
    """Return the finished messages, and the beginning of the reply if the last one is that."""
    if messages[-1]["role"] == "assistant":
        return messages[:-1], messages[-1]["content"]
    return messages, ""


class _Ids(BaseModel):
    tokens: list[TokenId] = Field(min_length=1)


class _Text(BaseModel):
    """Text in an answer: `content` from llama.cpp's /detokenize, and otherwise `prompt`."""

    content: str = ""
    prompt: str = ""


class _IdRoute(Route):
    """A server that shows its tokeniser, so that no prefix is sent as text."""

    is_by_ids = True

    def __init__(self, client: Client, model: str, prompt: list[int], plain: int) -> None:
        """Take the prompt's ids, and the id of any `plain` token, whose text is whole."""
        super().__init__(client, model)
        self._prompt, self._plain = prompt, plain
        self._texts: dict[tuple[int, ...], bytes] = {}

    def _text(self, *ids: int) -> bytes:
        if ids not in self._texts:
            body = {"model": self._settings["model"], "tokens": ids}
            answer = self._client.send("../detokenize", body, _Text)
            self._texts[ids] = (answer.content or answer.prompt).encode(errors="surrogatepass")
        return self._texts[ids]

    def _labelled(self, token: Token) -> Token:
        """Give a token its text if it has none. Alone, it might lose a space at its start."""
        if token.label or token.id is None:
            return token
        before, both = self._text(self._plain), self._text(self._plain, token.id)
        return token._replace(label=both[len(before) :] if both.startswith(before) else NO_TEXT)

    def _send(self, prefix: SentPrefix, length: int, body: Body) -> Reply:
        body = body | {"prompt": [*self._prompt, *(token.id for token in prefix)]}
        reply = self._complete(length, body)
        if any(token.id is None for token, _ in reply.listed):
            raise Failed("This server lists its tokens without their ids.")
        positions = [
            Position(self._labelled(token), share, [(self._labelled(t), p) for t, p in listed])
            for token, share, listed in reply.positions
        ]
        return reply._replace(positions=positions)

    @abstractmethod
    def _complete(self, length: int, body: Body) -> Reply: ...


class LlamaRoute(_IdRoute):
    def _complete(self, length: int, body: Body) -> Reply:
        """Ask llama.cpp's /completion, which lists nothing if it draws half a character.

        So a single token is forced to be a plain one. The list comes from before that bias.
        """
        body = (forcing(self._plain) if length == 1 else {}) | body
        if "logit_bias" in body:
            body["logit_bias"] = [[int(token), bias] for token, bias in body["logit_bias"].items()]
        body |= {"n_predict": length, "n_probs": self._listed, "return_tokens": True}
        body["post_sampling_probs"] = False
        insist = "logit_bias" in body
        return self._client.send("../completion", body, LlamaCompletion, insist).reply()

    def _labelled(self, token: Token) -> Token:
        """Give a token its text, and mark it if it was listed with none, as special ones are."""
        with suppress(Failed):
            return super()._labelled(token)._replace(is_hidden=not token.label)
        return token


class VllmRoute(_IdRoute):
    def _complete(self, length: int, body: Body) -> Reply:
        body |= {"max_tokens": length, "logprobs": self._listed, "return_tokens_as_token_ids": True}
        return self._client.send("completions", body, Completion).reply(length)


def routes(client: Client, model: str, prompt: str | Messages, options: Body) -> Iterator[Route]:
    """Yield the routes that a server seems to have, the best first."""
    template = {"chat_template_kwargs": options} if options else {}

    def ids(**body: Any) -> list[int]:
        answer = client.offered("../tokenize", {"model": model} | body, _Ids)
        return answer.tokens if answer else []

    def rendered(messages: Messages) -> str:
        body = {"model": model, "messages": messages} | template
        answer = client.offered("../apply-template", body, _Text)
        return answer.prompt if answer else ""

    for_vllm: Body
    if isinstance(prompt, str):
        text, for_vllm = prompt, {"prompt": prompt}
    else:
        messages, begun = split_begun(prompt)
        text = rendered(prompt if begun else messages)
        if begun and not text.endswith(begun):  # the template has closed the reply, or trimmed it
            text = (opening := rendered(messages)) and opening + begun
        for_vllm = {"messages": prompt, **_CONTINUE} if begun else {"messages": messages}
        for_vllm |= template
    if text and (tokens := ids(content=text, add_special=True)):
        yield LlamaRoute(client, model, tokens, (ids(content="a") or tokens)[-1])
    if tokens := ids(**for_vllm):
        plain = ids(prompt="a", add_special_tokens=False) or tokens
        yield VllmRoute(client, model, tokens, plain[-1])
    yield TextRoute(client, model, prompt, template, {})
    if not isinstance(prompt, str):
        yield TextRoute(client, model, prompt, template, _CONTINUE)
