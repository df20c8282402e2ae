"""Options that several commands share."""

import json
import shlex
from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any

import click

from ariel_core.coding.shaping import LABELS, OPTIONS, PLAIN, Shaping
from ariel_core.errors import ArielError
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.spaces.loading import open_model
from ariel_core.spaces.rival import RivalSpace

Decorator = Callable[[Any], Any]  # of a command, or of its function

model = click.option(
    "--model", default="toy", show_default=True, help="A shipped name, a folder, or hf:NAME."
)
dim = click.option(
    "--dim", type=int, help="The number of axes, from 1 to 1024.  [default: the folder's, or 16]"
)
source = click.argument("file", type=click.File("rb"), default="-")
files = click.argument("files", metavar="[FILE]...", type=click.File("rb"), nargs=-1)
force = click.option("--force", is_flag=True, help="Replace the output if it exists.")
json_lines = click.option("--json", "as_json", is_flag=True, help="Print JSON lines.")
seed = click.option("--seed", type=int, help="The same seed gives the same result.")


def out(meaning: str, *, required: bool = False) -> Decorator:
    return click.option("--out", type=click.Path(path_type=Path), required=required, help=meaning)


def _template_options(
    _: click.Context, __: click.Parameter, pairs: Iterable[str]
) -> dict[str, Any]:
    """Read NAME=VALUE pairs. A value is JSON in any letter case, such as False, or a string."""
    options = {}
    for name, has_value, value in (pair.partition("=") for pair in pairs):
        if not has_value:
            raise click.BadParameter("write it as enable_thinking=false")
        try:
            options[name] = json.loads(value.lower() if value.isalpha() else value)
        except ValueError:
            options[name] = value
    return options


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


prompting = together(
    click.option("--prompt", default="", help="The cube holds the continuations of this text."),
    click.option("--chat/--no-chat", help="The prompt is a user's message to a chat model."),
    click.option("--max-tokens", type=int, help="End each text after so many tokens."),
    click.option(
        "--stop-at-sentence-end/--no-stop-at-sentence-end",
        help="Hub models: end at . ! ? or a line break.",
    ),
    click.option(
        "--start-token/--no-start-token",
        default=None,
        help="Hub models: put the token that begins a document before a plain prompt.  "
        "[default: only if the tokeniser does]",
    ),
    click.option(
        "--template-option",
        "template_options",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_template_options,
        help="For the chat template, such as enable_thinking=false. Repeatable.",
    ),
)

server = together(
    click.option(
        "--server",
        metavar="URL",
        help="An OpenAI-compatible API. Its key is $ARIEL_SERVER_KEY, or $OPENAI_API_KEY for "
        "OpenAI.",
    ),
    click.option(
        "--parallel", default=8, show_default=True, help="Requests to a server at a time."
    ),
    click.option(
        "--timeout", default=30.0, show_default=True, help="Seconds to wait for a server."
    ),
)

reshaping = together(
    *(
        click.option(f"--{LABELS[name]}", type=option.kind, default=default, help=option.help)
        for (name, option), default in zip(OPTIONS.items(), PLAIN, strict=True)
    )
)

# All the options that decide where the borders lie. `opened` takes their values.
cube = together(
    model,
    prompting,
    click.option(
        "--borders",
        type=click.IntRange(1, 2),
        default=2,
        help="Hub models: 1 for points made with version 1.",
    ),
    reshaping,
)


def versus(text: str, first: dict[str, Any], options: Decorator = cube) -> dict[str, Any]:
    """Return the first side's options with those of --versus. A bare first word is the model."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise ArielError(f"--versus cannot be read ({error}). Check its quotes.") from None
    if words and not words[0].startswith("-"):
        words.insert(0, "--model")
    read = options(click.Command("--versus")).make_context("--versus", words)
    typed = click.core.ParameterSource.COMMANDLINE
    given = {name: v for name, v in read.params.items() if read.get_parameter_source(name) == typed}
    if given.get("chat") is False:
        given.setdefault("template_options", {})
    return first | given


def prompt_of(prompt: str, chat: bool) -> Prompt:
    if chat and not prompt.strip():
        raise ArielError('--chat needs a message to reply to. Add --prompt "Name a fruit."')
    return [{"role": "user", "content": prompt}] if chat else prompt


def opened(
    model: str,
    prompt: str,
    chat: bool,
    max_tokens: int | None,
    stop_at_sentence_end: bool,
    start_token: bool | None,
    template_options: dict[str, Any],
    borders: int = 2,
    **shaping: Any,
) -> TextModel | RivalSpace:
    """Open the model that the options of `cube` describe."""
    hub = HubOptions.checked(stop_at_sentence_end, start_token, template_options)
    given = prompt_of(prompt, chat)
    return open_model(model, given, hub, Shaping.checked(**shaping), max_tokens, borders)
