"""Writing files so that a crash loses nothing."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ariel_core.errors import Advice, ArielError, Option, check_flag, quoted

OVERWRITE = Advice(Option("overwrite", True), ".")
HTML, JSON = (".html", ".htm"), (".json", ".txt")
PICTURES = (".png", ".svg", ".pdf")
PAGE_OR_PICTURE = (*HTML, *PICTURES)
_LEFTOVER = re.compile(r"\..+\.\d+\.draft|\.(draft|trial)-\w{8}")


def check_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise ArielError(f"A path is a string or a Path, not {quoted(path)}.")
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", name := os.fsdecode(path)):
        raise ArielError(f"The path {quoted(name)} holds a NUL or half of a character. Retype it.")
    return Path(os.path.expanduser(name))


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that it holds the old content or the new, never a part of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_leftover(path: Path) -> bool:
    """Whether this is a draft or a trial of ours, as a process that is killed leaves behind."""
    return _LEFTOVER.fullmatch(path.name) is not None


def remove_leftovers(folder: Path) -> None:
    for path in filter(is_leftover, folder.iterdir()):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def check_new(path: Path, suffixes: Sequence[str], *, overwrite: bool) -> Path:
    """Refuse a bad place for a result before the work, not after it.

    `suffixes` name the formats that can be written. A name without one gets the first.
    """
    overwrite = check_flag(overwrite or False, "overwrite")
    if os.path.isdir(path) or not os.path.isdir(path.absolute().parent):
        raise ArielError(f"'{path}' must name a file in a folder that exists.")
    if path.suffix.lower() not in ("", *suffixes):
        raise ArielError(
            f"This cannot be written as {quoted(path.suffix)}. End the name in "
            f"{' or '.join(suffixes)}."
        )
    if os.path.lexists(path) and not overwrite:
        raise ArielError(Advice(f"'{path}' already exists. Choose another name, or ", OVERWRITE))
    require_room_for(path)
    return path


def write_new(path: Path, content: bytes, suffixes: Sequence[str], *, overwrite: bool) -> None:
    check_new(path, suffixes, overwrite=overwrite)
    with writing(path):
        write_atomically(path, content)


def write_json(path: Path, value: object) -> None:
    write_atomically(path, (json.dumps(value, indent=1, ensure_ascii=False) + "\n").encode())


def require_room_for(path: Path) -> None:
    """Refuse a path at which no file or folder can be made, which is found out by trying."""
    with writing(path):
        nearest = next(parent for parent in path.absolute().parents if parent.exists())
        with tempfile.TemporaryDirectory(dir=nearest, prefix=".trial-") as trial:
            Path(trial, path.name).touch()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write at a path into bad input."""
    try:
        yield
    except OSError as error:
        cause = f"'{path}' cannot be written ({error.strerror})."
        raise ArielError(f"{cause} Choose another place.") from error
