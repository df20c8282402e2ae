"""A conversation for a chat model, as a user gives it."""

from collections.abc import Mapping

from ariel_core.errors import ArielError, check_each
from ariel_core.text.vocabulary import check_text

MOST_MESSAGES = 1000
_EXAMPLE = '[{"role": "user", "content": "Name a fruit."}]'


def check_messages(messages: object) -> list[dict[str, str]]:
    if not isinstance(messages, list | tuple) or not messages:
        raise ArielError(f"Give a string, or a list of messages such as {_EXAMPLE}.")
    return check_each(messages, "message", _checked, MOST_MESSAGES)


def _checked(message: object) -> dict[str, str]:
    if not isinstance(message, Mapping) or set(message) != {"role", "content"}:
        raise ArielError(f"A message has a role and a content, as in {_EXAMPLE}.")
    return {"role": check_text(message["role"]).lower(), "content": check_text(message["content"])}
