"""Texts from JSON: lines of records, a list of them, VQA's question files and GuessWhat?! games."""

import io
import json
from collections.abc import Iterator

from ariel_core.errors import ArielError, located, quoted
from ariel_core.language.corpus import names
from ariel_core.language.lines import read_lines

_LISTS = ("questions", "qas")  # VQA's key for its records, and that of a game of GuessWhat?!
_ONE_OF_MANY = "Extra data"  # what `json` says of a second value after the first


def texts(content: bytes, column: str | None) -> Iterator[tuple[str, str]]:
    for place, value in _values(content):
        with located(place):
            for text in _inside(value, column, depth=0):
                yield place, text


def _values(content: bytes) -> Iterator[tuple[str, object]]:
    """The one value of a JSON file, or those of a file of JSON lines."""
    try:
        whole = json.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        pass  # reading it by lines names the place
    except (ValueError, RecursionError) as error:
        if _ONE_OF_MANY not in str(error):
            raise _broken(error) from None
    else:
        yield "In the JSON", whole
        return
    for number, line in read_lines(io.BytesIO(content), longest=len(content)):
        try:
            yield f"Line {number}", json.loads(line)
        except (ValueError, RecursionError) as error:
            raise ArielError(f"Line {number}: {_broken(error)}") from None


def _broken(error: Exception) -> ArielError:
    cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
    return ArielError(f"This is not valid JSON ({cause}). Mend it, or export it again.")


def _inside(value: object, column: str | None, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth < 4:
        for item in value:
            yield from _inside(item, column, depth + 1)
    elif isinstance(value, dict) and depth < 5:
        lists = [key for key in _LISTS if isinstance(value.get(key), list)]
        keys = lists or names.matching(value, column)
        if len(keys) != 1:
            raise names.unclear(value, column)
        yield from _inside(value[keys[0]], column, depth + 1)
    elif value is not None:
        raise ArielError(f"A sentence was expected, not {quoted(value)}. Choose another column.")
