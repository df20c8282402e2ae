"""How long work tells of its progress, and a bar that shows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ariel_core.errors import ArielError, quoted

Progress = Callable[[float, str], object]  # the share that is done, and what is going on, in words


def silent(done: float, step: str) -> None:
    """Report progress to nobody."""


def part_of(whole: Progress, start: float, share: float, name: str = "") -> Progress:
    """Return the progress of one part of a larger work, which puts `name` before each step."""
    return lambda done, step: whole(start + share * done, f"{name}: {step}" if name else step)


@contextmanager
def progress_bar(*, terminal_only: bool = True) -> Iterator[Progress]:
    """Show a bar on standard error. With `terminal_only`, a notebook or a log file gets none."""
    from tqdm import tqdm

    form = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, bar_format=form, leave=False, disable=terminal_only and None) as bar:

        def progress(done: float, step: str) -> None:
            if not bar.disable:
                bar.set_description_str(step, refresh=bar.desc != step)
                bar.update(min(done, 1.0) - bar.n)

        yield progress


@contextmanager
def as_progress(wanted: bool | Progress) -> Iterator[Progress]:
    """Turn a user's `progress` argument into a bar (True), nothing (False) or their function."""
    if wanted is True:
        with progress_bar(terminal_only=False) as progress:
            yield progress
    elif wanted is False or callable(wanted):
        yield wanted or silent
    else:
        raise ArielError(f"The progress is True, False or a function, not {quoted(wanted)}.")
