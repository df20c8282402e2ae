"""Sentences as the library takes them: a list, a table or a file, with the options for reading."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np

from ariel_core.corpus import names
from ariel_core.corpus.options import FileLimits, Format, Options, Splitting
from ariel_core.errors import ArielError, check_count, check_each, check_flag, quoted, warn
from ariel_core.files import check_path
from ariel_core.progress import Progress
from ariel_core.text.vocabulary import check_string

if TYPE_CHECKING:
    from ariel_core.corpus.text import SourceText

PathLike = str | os.PathLike[str]
Sentences = Iterable[str] | PathLike  # a DataFrame and a dict of columns iterate over strings too


class Reading(TypedDict, total=False):
    column: str | int | None
    label: str | int | None
    split: Splitting | None
    language: str | None
    format: Format | None
    header: bool | Literal[0, "infer"] | None
    sheet: str | int | None
    skip_long: bool
    as_is: bool


def read(sentences: Sentences, given: Mapping[str, Any]) -> "SourceText":
    from ariel_core.corpus.formats import plain, records
    from ariel_core.corpus.reader import read_path, read_table
    from ariel_core.corpus.table import Table

    options = Options(**_checked(given))
    if isinstance(sentences, str | os.PathLike):
        return read_path(check_path(sentences), options)
    if (options.format, options.header, options.sheet) != (None, None, None):
        raise ArielError("A format, a header or a sheet is for a file. Leave it out.")
    if is_table(sentences):
        rows = enumerate(_records(sentences), 1)
        table = records.fill(Table("a table", unit="Row"), rows, options)
        return read_table(table, options, FileLimits())
    if (options.column, options.label) != (None, None):
        raise ArielError("A column is for a file or a DataFrame, and this is a list. Leave it out.")
    table = plain.table_of_lines(
        check_each(sentences, "sentence", check_string), "a list", "Sentence"
    )
    return read_table(table, replace(options, as_is=True), FileLimits())  # nothing was guessed


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the options, and convert them for `Options`. Numbers mean what they do in pandas."""
    if unknown := given.keys() - Reading.__annotations__:
        known = ", ".join(Reading.__annotations__)
        raise ArielError(f"There is no option {quoted(min(unknown))}. Those for reading: {known}.")
    options = {key: value for key, value in given.items() if value is not None}
    for key in options.keys() & {"column", "label"}:
        options[key] = str(options[key])
    for key in options.keys() & {"skip_long", "as_is"}:
        options[key] = check_flag(options[key], key)
    if not isinstance(sheet := options.get("sheet", ""), str):
        options["sheet"] = check_count(sheet, "A sheet that is not given by name", 10_000)
    header = options.get("header", "infer")
    if isinstance(header, bool | np.bool_):
        options["header"] = bool(header)
    elif isinstance(header, Integral | str) and header in (0, "infer"):
        options["header"] = True if header == 0 else None
    else:
        raise ArielError(
            f"`header` is True or 0 if the first full row names the columns, and False if not. It "
            f"cannot be {quoted(header)}. Titles above that row are passed over by themselves."
        )
    return options


def is_table(sentences: object) -> bool:
    """Whether it is a DataFrame or a dict of columns, and no dict from sentences to counts."""
    if not isinstance(sentences, Mapping):
        return hasattr(sentences, "columns")
    keys = list(map(str, sentences))
    has_texts = any(isinstance(value, Iterable) for value in sentences.values())
    columns = (it for it in sentences.values() if isinstance(it, list) or hasattr(it, "iloc"))
    has_prose = any(names.is_prose(list(map(str, islice(it, 200)))) for it in columns)
    are_sentences = sum(map(names.is_phrase, keys)) > len(keys) / 2 and not names.matching(keys)
    return has_prose or (has_texts and not are_sentences)


def _records(table: Any) -> list[object]:
    """Return a table's rows as dicts. By way of JSON, every kind of missing value becomes None."""
    import pandas as pd

    try:
        frame = table.to_pandas() if hasattr(table, "to_pandas") else pd.DataFrame(table)
        frame = frame.convert_dtypes()  # whole numbers stay whole beside a missing one
        return list(
            json.loads(frame.to_json(orient="records", date_format="iso", default_handler=str))
        )
    except (ValueError, TypeError, OverflowError) as error:
        raise ArielError(
            f"The table cannot be read ({quoted(error, 100)}). Give columns of one length with "
            'different names, as in {"text": ["It rained.", "We left."]}.'
        ) from None


def report_reading(text: "SourceText", progress: bool | Progress) -> None:
    """Print the report if a progress bar is shown, and otherwise give its notes as warnings."""
    if progress is True:
        print(text.report(), file=sys.stderr)
    else:
        for remark in text.remarks():
            warn(remark)
