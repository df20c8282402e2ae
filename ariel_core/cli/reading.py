"""The options for reading a text, and the report of what was read."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import wraps
from typing import Any, BinaryIO

import click

from ariel_core.cli.options import together
from ariel_core.corpus.options import FORMATS, SPLITS, Options
from ariel_core.corpus.reader import read_files
from ariel_core.corpus.text import SourceText, all_sentences
from ariel_core.errors import Option

_OTHER_NAMES = {"overwrite": "force", "prompt": "chat"}  # a chat is a prompt that is a list
_OPTIONS = [
    click.option("--column", help="The name or number of the text column, if not obvious."),
    click.option("--label", help="The same for the column of labels, or none."),
    click.option(
        "--split",
        type=click.Choice(SPLITS, case_sensitive=False),
        help="Each line or cell is a sentence, or the text is running prose.  [default: lines]",
    ),
    click.option("--language", help="Whose rules split prose, such as de.  [default: en]"),
    click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), help="If unclear."),
    click.option("--header/--no-header", default=None, help="Whether a table names its columns."),
    click.option("--sheet", help="Which sheet of an Excel file, or which list of a JSON file."),
    click.option("--skip-long", is_flag=True, help="Pass over rows that are too long."),
    click.option("--as-is", is_flag=True, help="Take what is read, even if unlike sentences."),
]


def options(command: Callable[..., Any]) -> Any:
    """Add the flags for reading to a command, which gets them as one argument, `how`."""

    @wraps(command)
    def with_how(**arguments: Any) -> Any:
        how = Options(**{field.name: arguments.pop(field.name) for field in fields(Options)})
        return command(how=how, **arguments)

    return together(*_OPTIONS)(with_how)


def as_flag(option: Option) -> str:
    """Word an option as a flag, such as "add --format csv"."""
    flag = _OTHER_NAMES.get(option.name, option.name.replace("_", "-"))
    if option.value is None:
        return f" (--{flag})"
    if isinstance(option.value, str):
        return f"add --{flag} {option.value}"
    return f"add --{flag}" if option.value else f"add --no-{flag}"


def report(texts: Iterable[SourceText]) -> None:
    for text in texts:
        click.echo(text.report(as_flag), err=True)


def sentences(files: Iterable[BinaryIO], how: Options | None = None) -> list[str]:
    texts = read_files(files, how)
    report(texts)
    return all_sentences(texts)
