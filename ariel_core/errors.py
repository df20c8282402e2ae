"""The one exception that bad input raises, the one warning, and help in raising them well."""

import importlib.util
import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple, Self, TypeVar

T = TypeVar("T")
MOST_ITEMS = 10_000_000  # in one call


class Option(NamedTuple):
    """An option that settles a problem, by its name in the library.

    With a value it is worded as an instruction. Without one, it is an aside after a noun.
    """

    name: str
    value: object = None


def as_argument(option: Option) -> str:
    """Word an option for the library. The command line and the app each have their own wording."""
    name, value = option
    if value is None:
        return f" ({name}=)"
    return f'use {name}="{value}"' if isinstance(value, str) else f"use {name}={value}"


class Advice(str):
    """A string in the library's wording that keeps its options as data, for other front ends.

    >>> message = Advice("If this is a table, ", Option("format", "csv"), ".")
    >>> message, worded(message, lambda option: f"add --{option.name} {option.value}")
    ('If this is a table, use format="csv".', 'If this is a table, add --format csv.')
    """

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        message = super().__new__(cls, "".join(worded(part, as_argument) for part in parts))
        message.parts = parts
        return message


def worded(message: object, wording: Callable[[Option], str]) -> str:
    """Return the text of a message, error or warning, with its options in this wording."""
    match message:
        case Option():
            return wording(message)
        case Advice(parts=parts) | Exception(args=(Advice(parts=parts),)):
            return "".join(worded(part, wording) for part in parts)
    return str(message)


class ArielError(ValueError):
    """Bad input. The message names the cause and the way out, and is fit to show a user."""

    def at(self, place: str) -> Self:
        """Put a place, such as "Line 3", before the message. The class and the data stay."""
        self.args = (Advice(f"{place}: ", *self.args),)
        return self


class ArielWarning(UserWarning):
    """The call was answered, but perhaps not as its caller meant."""


def warn(message: str, kind: type[ArielWarning] = ArielWarning) -> None:
    """Give the warning on the user's own line, however deep in this package it arose."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("ariel_core."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, kind, stacklevel=level)


def quoted(value: object, limit: int = 40) -> str:
    """Quote a user's value for a message, cut short and with control characters escaped.

    >>> quoted("aardvark", limit=4)
    "'aard…'"
    """
    try:
        text = str(value)
    except ValueError:  # Python will not print a number of over 4,300 digits
        text = "a very long number"
    return repr(text if len(text) <= limit else text[:limit] + "…")


def require_extra(extra: str, module: str, things: str) -> None:
    """Refuse `things`, such as "Hub models", if the module of their extra is not installed."""
    if importlib.util.find_spec(module) is None:
        raise ArielError(
            f"{things} need the extra '{extra}'. In the project's folder, run "
            f'pip install -e ".[{extra}]" in the same environment, and start again.'
        )


def check_list(items: object, what: str, most: int = MOST_ITEMS) -> list[Any]:
    """Return up to `most` items as a list. Refuse more, and also a string or a table."""
    if hasattr(items, "columns"):  # iterating over it would give the columns' names
        way_out = "table.to_numpy()" if what == "point" else 'one column, such as table["text"]'
        raise ArielError(f"Give a list of {what}s, not a whole table. Use {way_out}.")
    is_scalar = getattr(items, "ndim", None) == 0
    if isinstance(items, str | bytes) or not isinstance(items, Iterable) or is_scalar:
        raise ArielError(f"Give a list of {what}s, even for one {what}, not {quoted(items)}.")
    is_long_range = isinstance(items, range) and items[most:]  # known without counting
    if is_long_range or len(batch := list(islice(items, most + 1))) > most:
        raise ArielError(f"Give at most {most:,} {what}s at a time.")
    return batch


def check_each(
    items: object, what: str, check: Callable[[Any], T], most: int = MOST_ITEMS
) -> list[T]:
    """Check the items of a batch, and name the bad one if there are several."""
    batch, checked = check_list(items, what, most), []
    try:
        for item in batch:
            checked.append(check(item))
    except ArielError as error:
        if len(batch) == 1:
            raise
        raise error.at(f"{what.capitalize()} {len(checked) + 1}") from None
    return checked


def check_count(value: object, name: str, most: int, least: int = 0) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise ArielError(
        f"{name} must be a whole number from {least} to {most:,}, not {quoted(value)}."
    )


def check_flag(value: object, name: str) -> bool:
    """Refuse what Python would take for true by mistake, such as "no"."""
    if hasattr(value, "__len__") or value not in (True, False):
        raise ArielError(f"`{name}` is True or False, not {quoted(value)}.")
    return bool(value)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place before the message of any bad input inside."""
    try:
        yield
    except ArielError as error:
        raise error.at(place) from None


def listed(names: Iterable[str]) -> str:
    """Join names as a sentence does.

    >>> listed("a"), listed("abc")
    ('a', 'a, b and c')
    """
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
