"""Model folders: a `model.json`, with a network's float16 weights or a recording's cuts."""

import hashlib
import json
import os
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar, Protocol, Self, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError

from ariel_core.errors import ArielError
from ariel_core.files import (
    is_leftover,
    remove_leftovers,
    require_room_for,
    write_atomically,
    writing,
)
from ariel_core.models.card import FORMAT, Card

CARD = "model.json"
WEIGHTS = "weights.safetensors"
CUTS = "cuts.safetensors.gz"
MAX_BYTES = {CARD: 20_000_000, WEIGHTS: 200_000_000, CUTS: 50_000_000}
_LEASE = 30  # seconds for which the lock of a process that was killed outlasts it

Tensors = Mapping[str, NDArray[Any]]
Sizes = Mapping[str, tuple[int, ...]]  # the shape of each tensor
C = TypeVar("C", bound=BaseModel)


class Files(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def card(self) -> Any:
        """A `Card`, or a recording's. Each has a `dim` and a `caption`."""

    @property
    def contents(self) -> Mapping[str, bytes]:
        """Each file's bytes by its name, with the card last."""


F = TypeVar("F", bound=Files)


@dataclass(frozen=True, eq=False)
class ModelFiles:
    """What a folder holds, in memory."""

    card: Card
    weights: bytes = field(default=b"", repr=False)

    @classmethod
    def of(cls, card: Card, tensors: Tensors) -> Self:
        weights = safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in tensors.items()})
        checksum = hashlib.sha256(weights).hexdigest()
        return cls(card.model_copy(update={"weights_sha256": checksum}), weights)

    @property
    def contents(self) -> dict[str, bytes]:
        return {WEIGHTS: self.weights, CARD: card_bytes(self.card)}

    def tensors(self, sizes: Sizes, tallies: Container[str] = ()) -> Tensors:
        """Return the stored weights. Refuse them unless they have these names and sizes.

        Tallies that were kept during training may have outgrown a float16. All else is finite.
        """
        try:
            tensors = safetensors.numpy.load(self.weights)
        except (SafetensorError, KeyError) as error:  # the second for a type that NumPy lacks
            raise ArielError(f"{WEIGHTS} cannot be read") from error
        if {name: tensor.shape for name, tensor in tensors.items()} != sizes:
            raise ArielError(f"{WEIGHTS} does not fit the shape and vocabulary")
        if not all(name in tallies or np.isfinite(x).all() for name, x in tensors.items()):
            raise ArielError(f"{WEIGHTS} holds numbers that are not finite")
        return tensors


def with_dim(files: F, dim: int | None) -> F:
    """Return a language model's files with the number of axes that `load` will give it."""
    card = files.card.model_copy(update={"dim": dim, "format": FORMAT})
    return replace(files, card=card) if dim else files


def card_bytes(card: BaseModel) -> bytes:
    return f"{card.model_dump_json(indent=1)}\n".encode()


def damaged(folder: Path, cause: str) -> ArielError:
    return ArielError(
        f"The model folder '{folder}' is damaged: {cause}. Copy it afresh, or make it again."
    )


def read_file(folder: Path, name: str) -> bytes:
    try:
        with (folder / name).open("rb") as file:
            content = file.read(MAX_BYTES[name] + 1)
    except OSError as error:
        raise damaged(folder, f"{name} cannot be read ({error.strerror})") from error
    if len(content) > MAX_BYTES[name]:
        raise damaged(folder, f"{name} is over the limit of {MAX_BYTES[name] // 10**6} MB")
    return content


def read_card(folder: Path) -> Card:
    return validated(Card, read_fields(folder), folder)


def validated(kind: type[C], fields: dict[str, Any], folder: Path) -> C:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise damaged(folder, f"in {CARD}, {place}: {first['msg']}") from error


def read_fields(folder: Path) -> dict[str, Any]:
    """Return a folder's card as a dict. Refuse a format that this release cannot read."""
    content = read_file(folder, CARD)
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged(folder, f"{CARD} is not JSON ({error})") from error
    version = fields.get("format") if isinstance(fields, dict) else None
    if not isinstance(version, int) or version < 1:
        raise damaged(folder, f"{CARD} gives no format version")
    if version > FORMAT:
        raise ArielError(
            f"The model folder '{folder}' has format {version}, and this release reads up to "
            f"{FORMAT}. Upgrade AriEL Explorer."
        )
    return dict(fields)


def read(folder: Path, fields: dict[str, Any] | None = None) -> ModelFiles:
    """Return a model folder's files. `fields` are its card's, if that has been read already."""
    card = validated(Card, fields or read_fields(folder), folder)
    if card.family in ("counted", "grammar"):
        return ModelFiles(card)
    weights = read_file(folder, WEIGHTS)
    if hashlib.sha256(weights).hexdigest() != card.weights_sha256:
        raise damaged(folder, f"{WEIGHTS} does not match the checksum in {CARD}")
    return ModelFiles(card, weights)


@contextmanager
def blamed(folder: Path) -> Iterator[None]:
    """Name the folder, if what was read from it turns out to be no model."""
    try:
        yield
    except ArielError as error:
        raise damaged(folder, str(error).rstrip(".")) from error


def check_free(folder: Path) -> Path:
    """Refuse a bad place for a model before the work, and give the real path of a good one."""
    real = Path(os.path.realpath(folder))
    with writing(folder):
        is_taken = real.exists() and (
            not real.is_dir() or not all(map(is_leftover, real.iterdir()))
        )
    if is_taken or real.is_symlink():  # a link that is left is one that leads in a circle
        raise ArielError(f"'{folder}' already exists. Choose another folder, or delete it first.")
    require_room_for(real / CARD if real.exists() else real)
    return real


def write(folder: Path, files: Files) -> None:
    """Write a model into a new or empty folder, whole or not at all.

    An empty folder is filled and not replaced: it may be a shell's directory, or a mount. The card
    comes last, and there is no model until it is there.
    """
    real, contents = check_free(folder), {name: x for name, x in files.contents.items() if x}
    for name, content in contents.items():
        if len(content) > MAX_BYTES[name]:
            limit = MAX_BYTES[name] // 10**6
            raise ArielError(f"{name} would be over {limit} MB. Make a smaller model.")
    with writing(folder):
        real.parent.mkdir(parents=True, exist_ok=True)
        if is_there := real.exists():
            remove_leftovers(real)
        with TemporaryDirectory(dir=real if is_there else real.parent, prefix=".draft-") as scratch:
            (draft := Path(scratch, "model")).mkdir()
            for name, content in contents.items():
                (draft / name).write_bytes(content)
            for name in contents if is_there else ["."]:
                (draft / name).rename(real / name)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from rewriting the folder meanwhile."""
    from filelock import SoftFileLease

    with writing(folder), SoftFileLease(folder / ".lock", lease_duration=_LEASE):
        yield


def rewrite(folder: Path, files: Files) -> None:
    """Replace a folder's files one by one, for a recording that has grown."""
    with writing(folder):
        for name, content in files.contents.items():
            write_atomically(folder / name, content)
