"""The command group, and the one place where bad input becomes a message and an exit status."""

import io
import sys
import warnings
from itertools import chain
from typing import Any

import click

from ariel_core.cli import search
from ariel_core.cli.app import app
from ariel_core.cli.codec import decode, encode, sample
from ariel_core.cli.compare import compare
from ariel_core.cli.evaluate import evaluate
from ariel_core.cli.experiment import experiment, senses
from ariel_core.cli.export import export
from ariel_core.cli.grammars import replicate
from ariel_core.cli.interpolate import interpolate
from ariel_core.cli.probabilities import contrast, likeliest, probability
from ariel_core.cli.reading import as_flag
from ariel_core.cli.record import record
from ariel_core.cli.train import train, tune
from ariel_core.errors import ArielError, worded

_GROUPS: dict[str, list[click.Command]] = {
    "Maps, points and models": [app, encode, decode, sample, interpolate, train, record, export],
    "Measuring": [probability, likeliest, contrast, evaluate, compare],
    "The decoding lab": [
        search.beam,
        search.best,
        search.keywords,
        search.paraphrase,
        search.flip,
        search.agent,
        senses,
        tune,
        experiment,
        replicate,
    ],
}


def _show_warning(message: Warning | str, *place: object, **more: object) -> None:
    """Print a warning without its line of source, which means nothing to a command's user."""
    click.echo(f"Warning: {worded(message, as_flag)}", err=True)


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """Run the command. On Windows, click would expand a sentence's "?" or "*" to file names."""
        return super().main(*args, **options, windows_expand_args=False)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(str(c.name), c.get_short_help_str(200)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click leaves quietly, as `ariel sample | head` needs
        except (ArielError, OSError) as error:
            raise click.ClickException(worded(error, as_flag)) from error
        except ModuleNotFoundError as error:
            if error.name != "torch":
                raise
            way_out = "Install it, or keep to counts and trained plain LSTMs, which need none."
            raise click.ClickException(f"This needs torch. {way_out}") from error


@click.group(cls=_Commands, commands=list(chain(*_GROUPS.values())))
@click.version_option(package_name="ariel-explorer")
def main() -> None:
    """AriEL: every sentence owns a box in the unit cube, and every point is a sentence."""
