"""A grammar from wherever a user has it: in a string, in a file, or among the examples."""

import os
from importlib.resources import files

from ariel_core.errors import ArielError, located, quoted
from ariel_core.files import check_path
from ariel_core.grammars.rules import MAX_CHARACTERS, Grammar, read_grammar

EXAMPLES = ("arithmetic", "agreement", "robot", "toy")


def example(name: str) -> str:
    return files(__package__).joinpath(f"{name}.cfg").read_text("utf-8")


def open_grammar(source: str | os.PathLike[str]) -> Grammar:
    """Read a string that has an arrow or a line break, or else a file, or else an example."""
    if isinstance(source, str) and any(mark in source for mark in ("->", "→", "\n")):
        return read_grammar(source.encode(errors="replace").decode())  # no half characters
    path = check_path(source)
    if source in EXAMPLES and not path.is_file():
        return read_grammar(example(str(source)))
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeError:
        raise ArielError(f"'{path}' is not UTF-8 text. Save it again as UTF-8.") from None
    except (OSError, ValueError):
        raise ArielError(
            f"{quoted(source, 200)} is no file that can be read, and no rule, such as "
            f"S -> 'yes' | 'no'. The examples are {', '.join(EXAMPLES)}."
        ) from None
    with located(path.name):
        return read_grammar(text)
