"""`ariel answers`."""

import re
from pathlib import Path
from typing import Any

import click

from ariel_core.api.answering import carry_out, survey_of
from ariel_core.api.survey import Respondent, ServerOptions
from ariel_core.cli import options
from ariel_core.cli.output import print_json
from ariel_core.coding.shaping import Shaping
from ariel_core.errors import ArielError, quoted
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.progress import progress_bar

# The options in which two models of one table may differ.
_asking = options.together(options.prompting, options.reshaping, options.server)


@click.command()
@click.option(
    "--model",
    "models",
    multiple=True,
    default=["toy"],
    show_default=True,
    help="A shipped name, a folder or hf:NAME; with --server, its name there. Repeatable.",
)
@click.option(
    "--by",
    metavar="WORDS",
    multiple=True,
    help="Choices, as in he,she: a text's answer is the one that comes first in it. Write \\, for "
    "a comma within one.  [default: each text is its own answer]",
)
@click.option("--pattern", metavar="REGEX", help="Its first match, or group, is a text's answer.")
@click.option("--rows", metavar="FILE", help="A table whose rows fill in the prompt's {column}s.")
@click.option("--sheet", help="Which sheet of an Excel file, or which list of a JSON file.")
@_asking
@click.option(
    "--versus",
    metavar="OPTIONS",
    multiple=True,
    help='One more model, by what differs from the first: "hf:NAME --no-chat". Repeatable.',
)
@click.option("--steps", default=2000, show_default=True, help="The most for each prompt.")
@click.option("--seed", default=0, show_default=True, help="For the estimates.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Also write a .csv, .png, .svg, .pdf or .html file. Repeatable.",
)
@options.force
@options.json_lines
def answers(
    models: tuple[str, ...],
    by: tuple[str, ...],
    pattern: str | None,
    rows: str | None,
    sheet: str | None,
    versus: tuple[str, ...],
    steps: int,
    seed: int,
    out: tuple[Path, ...],
    force: bool,
    as_json: bool,
    **asking: Any,
) -> None:
    """Print what a model says and how often, for one prompt or a table of them.

    With --out, stop it at any time: the same command goes on from there.
    """
    if by and pattern is not None:
        raise ArielError("Give --by or --pattern, not both.")
    if not all(map(str.strip, versus)):
        raise ArielError('--versus is empty. Say what differs, as in "--temperature 0.5".')
    is_alone = len(models) + len(versus) == 1
    respondents = [_respondent("" if is_alone else name, name, **asking) for name in models]
    for text in versus:
        first = asking | {"model": models[0]}
        other = options.versus(text, first, options.together(options.model, _asking))
        name = (
            f"{models[0]} {text}" if text.startswith("-") and other["model"] == models[0] else text
        )
        respondents.append(_respondent(name, **other))
    survey = survey_of(respondents, _choices(by) if by else pattern, steps, seed, rows, sheet)
    with progress_bar() as progress:
        found = carry_out(survey, out, force, progress)
    if as_json:
        for record in found.records():
            print_json(record)
    else:
        print(found)
    if not found.is_complete:
        raise SystemExit(1)


def _choices(given: tuple[str, ...]) -> list[str]:
    r"""Split at each comma that has no backslash before it.

    >>> _choices(("he, she", r"1\,000"))
    ['he', 'she', '1,000']
    """
    if number := re.search(r"\d+,\d{3}\b", " ".join(given)):
        raise ArielError(
            f"{quoted(number[0])} may be one number or two choices. For one, write its comma as "
            "\\, in quotes. For two, put a space after it, or repeat --by."
        )
    choices = (choice for text in given for choice in re.split(r"(?<!\\),", text))
    return [choice.replace("\\,", ",").strip() for choice in choices]


def _respondent(name: str, model: str, prompt: str, chat: bool, **given: Any) -> Respondent:
    hub = HubOptions.checked(
        given["stop_at_sentence_end"], given["start_token"], given["template_options"]
    )
    url, template = given["server"], options.prompt_of(prompt, chat)
    server = ServerOptions(url, given["parallel"], given["timeout"]) if url else None
    shaping = Shaping.checked(**given)
    return Respondent(name, model, template, given["max_tokens"], hub, shaping, server)
