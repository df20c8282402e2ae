"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from ariel_core.coding.shaping import Shaping
from ariel_core.errors import ArielError
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.spaces.loading import open_model
from ariel_core.spaces.rival import RivalSpace

model = click.option(
    "--model", default="toy", show_default=True, help="A shipped name, a folder, or hf:NAME."
)
dim = click.option("--dim", type=int, help="The number of axes, from 1 to 1024.  [default: 16]")
source = click.argument("file", type=click.File("rb"), default="-")
force = click.option("--force", is_flag=True, help="Replace the output if it exists.")
seed = click.option("--seed", type=int, help="The same seed gives the same result.")

_CUBE = [
    model,
    click.option("--prompt", default="", help="The cube holds the continuations of this text."),
    click.option("--chat", is_flag=True, help="The prompt is a user's message to a chat model."),
    click.option("--max-tokens", type=int, help="End each text after so many tokens."),
    click.option(
        "--stop-at-sentence-end",
        "stop",
        is_flag=True,
        help="Hub models: end at . ! ? or a line break.",
    ),
    click.option("--temperature", default=1.0, help="Below 1, large boxes grow; above, small."),
    click.option("--top-k", type=int, help="Keep so many of the likeliest tokens at each cut."),
    click.option("--top-p", default=1.0, help="Keep the fewest tokens that hold this share."),
]


def cube(command: Callable[..., Any]) -> Callable[..., Any]:
    """All the options that decide where the borders lie. `opened` takes their values."""
    for option in reversed(_CUBE):
        command = option(command)
    return command


def opened(
    model: str, prompt: str, chat: bool, max_tokens: int | None, stop: bool, **shaping: Any
) -> TextModel | RivalSpace:
    if chat and not prompt.strip():
        raise ArielError('--chat needs a message to reply to. Add --prompt "Name a fruit."')
    given: Prompt = [{"role": "user", "content": prompt}] if chat else prompt
    return open_model(model, given, stop, Shaping.checked(**shaping), max_tokens)
