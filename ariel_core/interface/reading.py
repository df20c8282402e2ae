"""Sentences as the library takes them: a list, or a file with the options of `ariel train`."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ariel_core.errors import ArielError, quoted, warn
from ariel_core.files import check_path
from ariel_core.progress import Progress

if TYPE_CHECKING:
    from ariel_core.language.corpus.text import Text

PathLike = str | os.PathLike[str]
Sentences = Iterable[str] | PathLike


class Reading(TypedDict, total=False):
    column: str | int | None
    label: str | int | None
    split: Literal["lines", "sentences"] | None
    format: Literal["lines", "csv", "tsv", "json", "fasttext"] | None
    header: bool | None
    sheet: str | None
    skip_long: bool


def read(sentences: Sentences, given: Mapping[str, Any]) -> "Text":
    from ariel_core.language.corpus.options import Options
    from ariel_core.language.corpus.reader import read_list, read_path

    if unknown := given.keys() - Reading.__annotations__:
        known = ", ".join(Reading.__annotations__)
        raise ArielError(f"There is no option {quoted(min(unknown))}. Those for reading: {known}.")
    numbered = {key: str(given[key]) for key in ("column", "label") if given.get(key) is not None}
    options = Options(**{**given, **numbered})
    if isinstance(sentences, str | os.PathLike):
        return read_path(check_path(sentences), options)
    if options != Options(split=options.split, skip_long=options.skip_long):
        raise ArielError('A column or a format is for a file. From a table, give table["text"].')
    return read_list(sentences, options)


def report_reading(text: "Text", progress: bool | Progress) -> None:
    """In full with the bar. Without it, what was passed over or may be amiss is still a warning."""
    if progress is True:
        print(text.report(), file=sys.stderr)
    else:
        for remark in text.remarks():
            warn(remark)
