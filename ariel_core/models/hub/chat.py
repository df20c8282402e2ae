"""A conversation as tokens, by the model's own chat template."""

from collections.abc import Mapping
from typing import Any

from ariel_core.errors import ArielError, check_each, quoted
from ariel_core.language.vocabulary import check_text

_EXAMPLE = '[{"role": "user", "content": "Name a fruit."}]'


def chat_tokens(tokeniser: Any, messages: object) -> tuple[int, ...]:
    """The messages, and the opening of the model's reply."""
    if not isinstance(messages, list | tuple) or not messages:
        raise ArielError(f"Give a string, or a list of messages such as {_EXAMPLE}.")
    if not tokeniser.chat_template:
        raise ArielError(
            "This model has no chat template. Give a string to continue, or try "
            "hf:HuggingFaceTB/SmolLM2-135M-Instruct."
        )
    conversation = check_each(messages, "message", lambda each: _checked(tokeniser, each))
    try:
        tokens = tokeniser.apply_chat_template(
            conversation, add_generation_prompt=True, tokenize=True, return_dict=False
        )
    except Exception as error:  # a template raises what it likes
        raise ArielError(f"The chat template refuses it: {quoted(error, 200)}") from error
    return tuple(tokens)


def special_token_in(tokeniser: Any, text: str) -> str | None:
    tokens = (token.content for token in tokeniser.added_tokens_decoder.values() if token.special)
    return next((token for token in tokens if token in text), None)


def _checked(tokeniser: Any, message: object) -> dict[str, str]:
    """A template would read a special token inside a message as the start or end of a turn."""
    if not isinstance(message, Mapping) or set(message) != {"role", "content"}:
        raise ArielError(f"A message has a role and a content, as in {_EXAMPLE}.")
    checked = {
        "role": check_text(message["role"]).lower(),
        "content": check_text(message["content"]),
    }
    if token := special_token_in(tokeniser, " ".join(checked.values())):
        raise ArielError(
            f"{quoted(token)} is a special token of this model. Leave it out: the template adds "
            "those that it needs."
        )
    return checked
