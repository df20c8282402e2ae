"""Visitors' models on disk, so that they outlast a reload and a restart of the server.

Each is a model folder under a random name, which is all that a link needs to open it. Beside the
model lie `about.json`, the sentences, and any rivals.
"""

import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from pydantic import BaseModel

from ariel_core import ArielError
from ariel_core.files import write_atomically
from storage import scratch
from storage.places import visitors_models

F = TypeVar("F", bound=Callable[..., Any])

PREFIX = "yours-"
DAYS = 30  # that a model is kept after it was last opened
MOST_MODELS = 10  # for each visitor
_DRAFT_SECONDS = 300  # a younger draft may be one that another replica is still writing
_ABOUT = "about.json"  # its time of change is when the model was last opened
_NAME = re.compile(f"{PREFIX}[0-9a-f]{{32}}")
_lock = threading.RLock()
_caches: list[Any] = []


class StoredModel(BaseModel):
    """A visitor's model, as its `about.json` describes it."""

    name: str
    owner: str
    title: str
    summary: str
    made: float
    size: int
    edition: int = 0  # how often a recording has grown

    @property
    def label(self) -> str:
        """The title in a list that also has the shipped models, one of which may share it."""
        return f"yours: {self.title}"

    @property
    def folder(self) -> Path:
        return visitors_models() / self.name


def cache(
    size: int, weight: Callable[[Any], int] | None = None, **options: Any
) -> Callable[[F], F]:
    """Cache a function whose results may come from a visitor's model, until any is deleted.

    It holds `size` results, or so much of their `weight`. Callers that ask for the same result at
    once wait for one run of the function, unless the `options` of cachetools give a `lock`.
    """

    def decorate(function: F) -> F:
        condition = None if "lock" in options else threading.Condition()
        keeping: Any = cached(LRUCache(size, weight), condition=condition, **options)
        _caches.append(keeping(function))
        return cast(F, _caches[-1])

    return decorate


def find(name: str) -> StoredModel | None:
    """Return the model of this name, or None. One that has expired is deleted here."""
    if not _NAME.fullmatch(name):
        return None
    try:
        path = visitors_models() / name / _ABOUT
        about = StoredModel.model_validate_json(path.read_bytes())
        is_old = time.time() - path.stat().st_mtime > DAYS * 24 * 3600
    except (OSError, ValueError):
        return None
    if is_old:
        delete(name)
    return None if is_old else about


def everything() -> list[StoredModel]:
    return _matching(f"{PREFIX}*")


def of(owner: str) -> list[StoredModel]:
    """Return a visitor's models. An empty file lists each, so that no other need be read."""
    return _matching(f"owners/{owner}/*")


def _matching(pattern: str) -> list[StoredModel]:
    """Return the models that these paths are named after, the oldest first."""
    found = filter(None, (find(path.name) for path in visitors_models().glob(pattern)))
    return sorted(found, key=lambda about: about.made)


def sweep() -> None:
    """Remove the expired models, and any copy that a killed server left half made."""
    everything()  # finding an expired model deletes it
    for draft in visitors_models().glob(".draft-*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_ctime > _DRAFT_SECONDS:
                shutil.rmtree(draft)


def touch(folder: Path) -> None:
    """Note that a model was opened, which puts off its expiry."""
    with suppress(OSError):
        os.utime(folder / _ABOUT)


def require_room(owner: str, size: int = 0) -> None:
    if len(of(owner)) >= MOST_MODELS:
        raise ArielError(
            f"You have {MOST_MODELS} models. Download one if you need it, and delete it."
        )
    _require_disk(size)


def _require_disk(size: int) -> None:
    most = os.environ.get("ARIEL_DISK_MB", "2000")
    if not most.isdecimal():
        raise ArielError("The server's ARIEL_DISK_MB is no whole number. Ask whoever runs it.")
    if sum(about.size for about in everything()) + size >= int(most) * 10**6:
        raise ArielError(
            f"The server's {int(most):,} MB for visitors' models are full. Delete one of "
            "yours, or ask whoever runs it to raise ARIEL_DISK_MB."
        )


def add(owner: str, folder: Path, title: str, summary: str) -> StoredModel:
    """Copy a folder in, whole or not at all."""
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    with _lock, scratch.writing():
        require_room(owner, size)
        taken = {about.title for about in of(owner)}
        titles = title, *(f"{title} {n}" for n in range(2, len(taken) + 2))
        title, name = next(t for t in titles if t not in taken), PREFIX + secrets.token_hex(16)
        about = StoredModel(
            name=name, owner=owner, title=title, summary=summary, made=time.time(), size=size
        )
        visitors_models().mkdir(0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".draft-", dir=visitors_models()) as place:
            draft = shutil.copytree(folder, Path(place, name))
            (draft / _ABOUT).write_text(about.model_dump_json(), "utf-8")
            _listing(about).parent.mkdir(parents=True, exist_ok=True)
            _listing(about).touch()
            draft.rename(about.folder)
    return about


def grow(name: str, files: Mapping[str, bytes]) -> StoredModel:
    """Replace the files of a recording that has been taken further."""
    with _lock, scratch.writing():
        if (about := find(name)) is None:
            raise ArielError("The recording was deleted while it was being made.")
        size = sum(map(len, files.values()))
        _require_disk(size - about.size)
        about = about.model_copy(update={"size": size, "edition": about.edition + 1})
        for file, content in {**files, _ABOUT: about.model_dump_json().encode()}.items():
            write_atomically(about.folder / file, content)
    return about


def delete(name: str) -> None:
    folder = visitors_models() / name
    with _lock, suppress(OSError, ValueError):
        about = StoredModel.model_validate_json((folder / _ABOUT).read_bytes())
        _listing(about).unlink(missing_ok=True)
        shutil.rmtree(folder)
    for each in _caches:
        each.cache_clear()


def _listing(about: StoredModel) -> Path:
    return visitors_models() / "owners" / about.owner / about.name
