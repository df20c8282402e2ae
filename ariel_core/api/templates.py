"""A prompt with `{column}` in it, and the rows that fill it in.

All that stands between two braces is a column's name, so `{job.upper}` and `{job:>9}` do nothing
special. `{{` and `}}` are literal braces, and braces in a cell are never read again.
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ariel_core.corpus import names
from ariel_core.corpus.rows import MOST_ROWS, Row, cell_text, read_rows
from ariel_core.errors import ArielError, check_each, check_list, located, quoted, warn
from ariel_core.files import check_path
from ariel_core.models.text_model import Prompt

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]+)\}|[{}]")
_LITERAL = "For a brace itself, write {{ or }}."


def texts_of(prompt: Prompt) -> list[str]:
    return [prompt] if isinstance(prompt, str) else [message["content"] for message in prompt]


def fields_of(templates: Iterable[Prompt]) -> list[str]:
    """Return the names between braces, each once.

    >>> fields_of(["{a} {{b}} {c} {a}"])
    ['a', 'c']
    """
    found = [it for each in templates for text in texts_of(each) for it in _BRACES.finditer(text)]
    if lone := [match[0] for match in found if len(match[0]) == 1]:
        raise ArielError(f"The prompt has a {lone[0]} with no column's name. {_LITERAL}")
    return list(dict.fromkeys(match[1] for match in found if match[1]))


def filled(template: Prompt, row: Row) -> Prompt:
    """Return the prompt for one row.

    >>> filled("{{{job}}}", {"job": "{cook}"})
    '{{cook}}'
    """

    def fill(text: str) -> str:
        return _BRACES.sub(lambda it: cell_for(it[1], row) if it[1] else it[0][0], text)

    if isinstance(template, str):
        return fill(template)
    return [{**message, "content": fill(message["content"])} for message in template]


def cell_for(field: str, row: Row) -> str:
    """Return the text in a field's column, whose name may be in another letter case."""
    found = [field] if field in row else names.matching(row, field)
    if len(found) != 1:
        raise ArielError(
            f"The prompt has {quoted(f'{{{field}}}')}, but there is no such column. The columns "
            f"are {', '.join(map(quoted, list(row)[:20]))}. {_LITERAL}"
        )
    cell = row[found[0]]
    if _is_nested(cell):
        raise ArielError(f"Its {quoted(field)} is {quoted(cell)}. Give one text or number.")
    return cell_text(cell)


def check_rows(given: Any, fields: Sequence[str], sheet: str | None = None) -> list[Row]:
    """Return the rows of a file, a DataFrame, a dict of columns or a list. Each has all fields."""
    if not fields:
        raise ArielError('The prompt names no column of the rows. Write it as "The {job} said".')
    if isinstance(given, str | os.PathLike):
        with located(quoted(given, 200)):
            items, notes = read_rows(check_path(given), fields, sheet)
            match items:
                case [dict(whole)] if all(isinstance(cell, list) for cell in whole.values()):
                    items = list(_records(whole))  # JSON with a list for each column
            rows = check_rows(items, fields)
        cells = (cell_for(field, row) for row in rows for field in fields)
        if padded := next((cell for cell in cells if cell != cell.strip()), None):
            notes.append(f"{quoted(padded)} begins or ends with a space, which its prompt keeps.")
        for note in notes:
            warn(note)
        return rows
    if isinstance(given, Mapping) or hasattr(given, "columns"):
        given = _records(given)
    items = check_list(given, "row", MOST_ROWS)
    if not items:
        raise ArielError("There are no rows. Give at least one, below the columns' names.")
    return check_each(items, "row", lambda item: _row(item, fields))


def _row(item: object, fields: Sequence[str]) -> Row:
    import pandas as pd

    if not isinstance(item, Mapping) and len(fields) > 1:
        raise ArielError(f"The prompt names {len(fields)} columns, so give a dict for each row.")
    cells = item if isinstance(item, Mapping) else {fields[0]: item}
    row = {str(name): None if pd.isna(cell) is True else cell for name, cell in cells.items()}
    for field in fields:
        cell_for(field, row)
    return {name: str(cell) if _is_nested(cell) else cell for name, cell in row.items()}


def _is_nested(cell: object) -> bool:
    return isinstance(cell, Iterable) and not isinstance(cell, str)


def _records(table: Any) -> list[Row]:
    """Return a table's rows. A named index is a column, and whole numbers stay whole."""
    import pandas as pd

    try:
        frame = table.to_pandas() if hasattr(table, "to_pandas") else pd.DataFrame(table)
        frame = frame.reset_index(drop=not set(frame.index.names) - {None, *frame.columns})
    except (ValueError, TypeError) as error:
        raise ArielError(
            f"The table cannot be read ({quoted(error, 100)}). Give columns of one length, as in "
            '{"job": ["nurse", "pilot"]}.'
        ) from None
    if not frame.columns.is_unique:
        raise ArielError("Two columns have the same name. Rename one of them.")
    return list(frame.convert_dtypes().to_dict("records"))
