"""A conversation as tokens, by the model's own chat template."""

import inspect
import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from ariel_core.errors import ArielError, located, quoted
from ariel_core.text.messages import check_messages

# Some templates print today's date, which would move every border each night. This is the date
# that Llama 3's templates print when they have no clock.
TODAY = "2024-07-26"
# `transformers` passes no function to a template, so a macro takes the place of its clock.
_STOPPED_CLOCK = """{% macro strftime_now(format) %}
{% set date = namespace(text=format) %}
{% for code, value in date_codes.items() %}
{% set date.text = date.text.replace(code, value) %}
{% endfor %}
{{ date.text }}{% endmacro %}
"""


def chat_tokens(tokeniser: Any, messages: object, options: Mapping[str, Any]) -> tuple[int, ...]:
    """Return the tokens of the messages, and of the opening of the model's reply.

    A last message from the assistant is the beginning of that reply. An empty one begins nothing,
    so it is the way to ask for a new turn after one of the assistant's own.
    """
    conversation = check_messages(messages)
    if not tokeniser.chat_template:
        raise ArielError(
            "This model has no chat template. Give a string to continue, or try "
            "hf:HuggingFaceTB/SmolLM2-135M-Instruct."
        )
    for number, message in enumerate(conversation, 1):
        with located(f"Message {number}"):
            _check_text(tokeniser, " ".join(message.values()))
    is_begun = conversation[-1]["role"] == "assistant"
    if is_begun and not conversation[-1]["content"]:
        conversation, is_begun = conversation[:-1], False
    try:
        variables = _variables(tokeniser, options)
        tokens = tokeniser.apply_chat_template(
            conversation,
            add_generation_prompt=not is_begun,
            continue_final_message=is_begun,
            tokenize=True,
            return_dict=False,
            **variables,
        )
    except ArielError:
        raise
    except Exception as error:  # a template raises what it likes
        raise ArielError(f"The chat template refuses it: {quoted(error, 200)}") from error
    return tuple(tokens)


def special_token_in(tokeniser: Any, text: str) -> str | None:
    tokens = (token.content for token in tokeniser.added_tokens_decoder.values() if token.special)
    return next((token for token in tokens if token in text), None)


def _check_text(tokeniser: Any, text: str) -> None:
    """Refuse a special token, which would end a turn, and a character that has no token.

    And a tokeniser may drop a character that it lacks without a word. It may change a character's
    case or form, since the model was trained that way.
    """
    if token := special_token_in(tokeniser, text):
        raise ArielError(
            f"{quoted(token)} is a special token of this model. Leave it out: the template adds "
            "those that it needs."
        )

    def folded(characters: str) -> str:
        return unicodedata.normalize("NFKC", characters).casefold().strip()

    for character in sorted(set(text)):
        back = tokeniser.decode(tokeniser.encode(character, add_special_tokens=False))
        if folded(back) != folded(character):
            raise ArielError(
                f"This model's tokeniser has no token for {quoted(character)} "
                f"(U+{ord(character):04X}), and would drop it. Leave it out."
            )


def _variables(tokeniser: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the template's variables. Refuse a misspelt name, which it would ignore."""
    variables, template = dict(options), tokeniser.get_chat_template()
    try:
        today = datetime.fromisoformat(date := variables.pop("today", TODAY))
    except (TypeError, ValueError):
        raise ArielError(f"Write the option 'today' as {TODAY}, not {quoted(date)}.") from None
    of_the_library = inspect.signature(tokeniser.apply_chat_template).parameters.keys()
    for name in variables.keys() - (set(re.findall(r"\w+", template)) - of_the_library):
        raise ArielError(f"This model's chat template has no option {quoted(name)}. Leave it out.")
    if "strftime_now" not in template:
        return variables
    codes = {code: today.strftime(code) for code in re.findall("%-?[A-Za-z]", template)}
    return variables | {"chat_template": _STOPPED_CLOCK + template, "date_codes": codes}
