"""A recording's folder: `model.json`, and the cuts as gzipped arrays. `docs/formats.md` lists them.

The file of cuts is whole by itself, and gzip checks it. So a recording can grow in place: if a
crash comes between writing the two files, only the card's count of steps is out of date.
"""

import gzip
import io
import os
import zlib
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import ArielError
from ariel_core.models import folder
from ariel_core.recordings.card import RecordingCard
from ariel_core.recordings.cuts import Cuts, RecordedCut

MAX_PREFIXES = 50_000
MAX_TOKENS = 100_000  # different ones
MAX_UNPACKED = 100_000_000  # bytes
_MAX_PIECE = 1000  # bytes
_MAX_WEIGHT = 2**50  # of a cut, which a float must hold exactly
_MAX_TAIL = 2**20  # tokens

_FIELDS = ("tokens", "weights", "gaps", "corrections", "tail_weights", "tail_counts")  # of a cut
_TYPES = {
    **dict.fromkeys(["parents", "last_tokens", "slab_counts", "bin_counts"], np.int32),
    **{"tokens": np.int32, "weights": np.int64, "corrections": np.float16, "gaps": np.int64},
    **{"tail_weights": np.int64, "tail_counts": np.int32},
    **{"ids": np.int32, "piece_lengths": np.int32, "pieces": np.uint8, "end": np.int32},
    "fingerprint": np.uint8,
}


def has_gaps(path: Path) -> bool:
    """Return whether the model in a folder has unexplored parts, without opening it."""
    return os.path.exists(path / folder.CUTS)


class TokenTable(NamedTuple):
    """The tokens that a recording holds, in the order of their slabs. Entry i is token 2i + 1."""

    ids: list[int]  # the numbers that the recorded model gave them
    pieces: list[bytes]
    end: int  # the end marker's token


@dataclass(frozen=True, eq=False)
class RecordingFiles:
    """What a recording's folder holds, in memory."""

    card: RecordingCard
    packed: bytes = field(repr=False)

    @classmethod
    def of(cls, card: RecordingCard, cuts: Cuts, table: TokenTable) -> Self:
        rows = {prefix: row for row, prefix in enumerate(cuts)}
        arrays: dict[str, Any] = {
            "parents": [rows[prefix[:-1]] for prefix in cuts if prefix],
            "last_tokens": [prefix[-1] for prefix in cuts if prefix],
            "slab_counts": [len(cut.tokens) for cut in cuts.values()],
            "bin_counts": [len(cut.tail_counts) for cut in cuts.values()],
            **{name: np.concatenate([getattr(c, name) for c in cuts.values()]) for name in _FIELDS},
            "ids": table.ids,
            "piece_lengths": list(map(len, table.pieces)),
            "pieces": list(b"".join(table.pieces)),
            "end": [table.end],
            "fingerprint": list(card.fingerprint.encode()),
        }
        content = safetensors.numpy.save({k: np.array(v, _TYPES[k]) for k, v in arrays.items()})
        return cls(card, gzip.compress(content, compresslevel=6, mtime=0))

    @classmethod
    def read(cls, path: Path) -> Self:
        card = folder.validated(RecordingCard, folder.read_fields(path), path)
        return cls(card, folder.read_file(path, folder.CUTS))

    @property
    def contents(self) -> dict[str, bytes]:
        return {folder.CUTS: self.packed, folder.CARD: folder.card_bytes(self.card)}

    def unpack(self) -> tuple[Cuts, TokenTable]:
        """Return the cuts and their tokens. Refuse them unless they make a tree."""
        arrays = _arrays(self.packed)
        is_its_own = arrays["fingerprint"].tobytes() == self.card.fingerprint.encode()
        _require(is_its_own, "it belongs to another recording")
        table = _table(arrays)
        _check_cuts(arrays, len(table.ids))
        return _tree(arrays, table.end, self.card.max_length), table


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ArielError(f"{folder.CUTS} cannot be used, as {otherwise}")


def _arrays(packed: bytes) -> dict[str, NDArray[Any]]:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MAX_UNPACKED + 1)
        _require(len(content) <= MAX_UNPACKED, f"it unpacks to over {MAX_UNPACKED // 10**6} MB")
        arrays = safetensors.numpy.load(content)
    except (OSError, EOFError, zlib.error, SafetensorError, KeyError) as error:
        raise ArielError(f"{folder.CUTS} cannot be read") from error
    found = {name: (array.dtype, array.ndim) for name, array in arrays.items()}
    _require(
        found == {name: (np.dtype(kind), 1) for name, kind in _TYPES.items()}, "it has other arrays"
    )
    return {name: x.astype(np.int64) if x.dtype == np.int32 else x for name, x in arrays.items()}


def _within(values: NDArray[Any], least: float, most: float) -> bool:
    return bool(((values >= least) & (values <= most)).all())


def _split(values: NDArray[Any], lengths: Ints) -> list[NDArray[Any]]:
    """Return views of the runs of these lengths that lie end to end in an array."""
    return [values[start:stop] for start, stop in pairwise([0, *lengths.cumsum().tolist()])]


def _run_lengths(arrays: dict[str, NDArray[Any]]) -> dict[str, Ints]:
    """Return for each field of `RecordedCut` how many of its values belong to each cut."""
    slabs, bins = arrays["slab_counts"], arrays["bin_counts"]
    return dict(zip(_FIELDS, [slabs, slabs, slabs + 1, slabs, bins, bins], strict=True))


def _table(arrays: dict[str, NDArray[Any]]) -> TokenTable:
    ids, lengths, end = arrays["ids"], arrays["piece_lengths"], arrays["end"]
    _require(len(ids) <= MAX_TOKENS, f"it has over {MAX_TOKENS:,} different tokens")
    _require(_within(lengths, 0, _MAX_PIECE), f"a token has over {_MAX_PIECE:,} bytes")
    _require(
        len(np.unique(ids[ids >= 0])) == len(ids) == len(lengths)
        and lengths.sum() == len(arrays["pieces"])
        and len(end) == 1
        and end.item() in range(1, 2 * len(ids), 2),
        "its table of tokens is broken",
    )
    return TokenTable(ids.tolist(), list(map(bytes, _split(arrays["pieces"], lengths))), end.item())


def _check_cuts(arrays: dict[str, NDArray[Any]], table_size: int) -> None:
    slabs, bins, tokens = arrays["slab_counts"], arrays["bin_counts"], arrays["tokens"]
    _require(len(slabs) <= MAX_PREFIXES, f"it has over {MAX_PREFIXES:,} prefixes")
    lengths = _run_lengths(arrays)
    _require(
        _within(slabs, 1, table_size)
        and _within(bins, 0, 1000)
        and len(bins) == len(slabs) == len(arrays["parents"]) + 1 == len(arrays["last_tokens"]) + 1
        and all(len(arrays[name]) == runs.sum() for name, runs in lengths.items()),
        "its arrays do not fit together",
    )

    def sums(name: str) -> NDArray[Any]:
        return np.bincount(np.arange(len(slabs)).repeat(lengths[name]), arrays[name], len(slabs))

    in_order = np.diff(tokens + np.arange(len(slabs)).repeat(slabs) * 2 * table_size) > 0
    is_known = _within(tokens, 1, 2 * table_size) and (tokens % 2).all()
    _require(is_known and in_order.all(), "a cut's tokens are unknown or out of order")
    _require(
        all(_within(arrays[n], 1, _MAX_WEIGHT) for n in ("weights", "tail_weights", "tail_counts"))
        and _within(arrays["gaps"], 0, _MAX_WEIGHT)
        and _within(arrays["corrections"], -1000, 1)
        and _within(sums("gaps") + sums("weights"), 1, _MAX_WEIGHT)
        and _within(sums("tail_counts"), 0, _MAX_TAIL)
        and ((sums("gaps") > 0) == (bins > 0)).all(),
        "a weight is out of range",
    )


def _tree(arrays: dict[str, NDArray[Any]], end: int, max_length: int) -> Cuts:
    """Return the cuts by prefix. Prefix i + 1 is parents[i] followed by last_tokens[i]."""
    fields = (_split(arrays[name], runs) for name, runs in _run_lengths(arrays).items())
    cuts, prefixes = list(map(RecordedCut, *fields)), list[Tokens]([()])
    parents, last_tokens = arrays["parents"].tolist(), arrays["last_tokens"].tolist()
    for parent, token in zip(parents, last_tokens, strict=True):
        has_slab = 0 <= parent < len(prefixes) and token != end and token in cuts[parent].tokens
        _require(has_slab and len(prefixes[parent]) + 1 < max_length, "a prefix has no slab")
        prefixes.append((*prefixes[parent], token))
    tree = dict(zip(prefixes, cuts, strict=True))
    _require(len(tree) == len(cuts), "a prefix is listed twice")
    return tree
