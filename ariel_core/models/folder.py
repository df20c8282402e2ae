"""Model folders: a `model.json` and, for a network, its float16 `weights.safetensors`."""

import hashlib
import json
import tempfile
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import ValidationError
from safetensors import SafetensorError
from torch import Tensor
from torch.overrides import TorchFunctionMode

from ariel_core.errors import ArielError
from ariel_core.models.card import FORMAT, Card
from ariel_core.models.heads.kerbs import Kerbs
from ariel_core.models.networks import Network, build
from ariel_core.models.shapes import NetworkShape

CARD = "model.json"
WEIGHTS = "weights.safetensors"
MAX_BYTES = {CARD: 20_000_000, WEIGHTS: 200_000_000}


def damaged(folder: Path, cause: str) -> ArielError:
    return ArielError(
        f"The model folder '{folder}' is damaged: {cause}. Copy it afresh, or train it again."
    )


def _read(folder: Path, name: str) -> bytes:
    try:
        with (folder / name).open("rb") as file:
            content = file.read(MAX_BYTES[name] + 1)
    except OSError as error:
        raise damaged(folder, f"{name} cannot be read ({error.strerror})") from error
    if len(content) > MAX_BYTES[name]:
        raise damaged(folder, f"{name} is over the limit of {MAX_BYTES[name] // 10**6} MB")
    return content


def read_card(folder: Path) -> Card:
    content = _read(folder, CARD)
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
    try:
        return Card.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise damaged(folder, f"in {CARD}, {place}: {first['msg']}") from error


class _Unfilled(TorchFunctionMode):
    """Skips random initialisation, which on the meta device imports a second's worth of torch."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.__name__ in ("normal_", "uniform_", "kaiming_uniform_"):
            return args[0] if args else kwargs["tensor"]
        return func(*args, **(kwargs or {}))


def _cast(tensors: dict[str, Tensor], dtype: torch.dtype) -> dict[str, Tensor]:
    """Indexes stay integers: a float16 cannot count past 2,048."""
    return {name: t if name.endswith("owners") else t.to(dtype) for name, t in tensors.items()}


def read_network(folder: Path, card: Card, shape: NetworkShape) -> Network:
    """The stored network, in float32 and ready to run."""
    content = _read(folder, WEIGHTS)
    if hashlib.sha256(content).hexdigest() != card.weights_sha256:
        raise damaged(folder, f"{WEIGHTS} does not match the checksum in {CARD}")
    # A shape costs no memory until weights of that size turn up.
    with torch.device("meta"), _Unfilled():
        network = build(shape, len(card.vocabulary.build().labels), card.max_length)
    try:
        tensors = safetensors.torch.load(content)
        network.load_state_dict(_cast(tensors, torch.float32), assign=True)
    except (SafetensorError, RuntimeError) as error:
        raise damaged(folder, f"{WEIGHTS} does not fit the shape and vocabulary") from error
    if not all(tensor.isfinite().all() for tensor in network.parameters()):
        raise damaged(folder, f"{WEIGHTS} holds numbers that are not finite")
    if not all(part.is_sound() for part in network.modules() if isinstance(part, Kerbs)):
        raise damaged(folder, f"{WEIGHTS} gives senses to the wrong words")
    return network.eval().requires_grad_(False)


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ArielError(f"'{folder}' already exists. Choose another folder, or delete it first.")


def write(folder: Path, card: Card, network: Network | None) -> None:
    """Write a new folder, whole or not at all."""
    require_free(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".draft-") as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        if network is not None:
            content = safetensors.torch.save(_cast(network.state_dict(), torch.float16))
            (draft / WEIGHTS).write_bytes(content)
            card = card.model_copy(update={"weights_sha256": hashlib.sha256(content).hexdigest()})
        (draft / CARD).write_text(card.model_dump_json(indent=1) + "\n", "utf-8")
        for file in draft.iterdir():
            if file.stat().st_size > MAX_BYTES[file.name]:
                limit = MAX_BYTES[file.name] // 10**6
                raise ArielError(f"{file.name} would be over {limit} MB. Make a smaller model.")
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)
