"""A model folder as one zip file, to download and to upload again.

The folders of its rivals and the text that it was made from may lie inside it.
"""

import io
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from ariel_core.errors import ArielError
from ariel_core.models.folder import CARD, MAX_BYTES

TEXT = "sentences.jsonl"
RIVALS = ("AE", "VAE", "Transformer")  # the inner folders
MOST_BYTES = 400_000_000  # unpacked, in all
_MEMBERS = {TEXT: MOST_BYTES} | {  # each file that may be there, with its greatest size
    prefix + name: most
    for prefix in ("", *(f"{rival}/" for rival in RIVALS))
    for name, most in MAX_BYTES.items()
}
_TITLE = b"title: "  # begins the zip file's comment, if that holds the name of the model
_WAY_OUT = "Upload the zip file that was downloaded from this page."


def pack(folder: Path, title: str = "") -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _TITLE + title.encode()
        for name in _MEMBERS:
            with suppress(FileNotFoundError):
                archive.write(folder / name, name)
    if not (folder / CARD).exists():  # asked last, since it may have gone meanwhile
        raise ArielError("This model has been deleted.")
    return content.getvalue()


def unpack(file: BinaryIO, folder: Path) -> str:
    """Take out the model's own files, from whatever folder of the zip they are in, and no other.

    Return the title that it was packed with, or "".
    """
    try:
        with zipfile.ZipFile(file) as archive:
            files = {PurePosixPath(info.filename): info for info in archive.infolist()}
            root = _root(files)
            found = {name: files[root / name] for name in _MEMBERS if root / name in files}
            _check_sizes(found)
            for name, info in found.items():
                (folder / name).parent.mkdir(exist_ok=True)
                with archive.open(info) as member:
                    (folder / name).write_bytes(member.read(_MEMBERS[name]))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ArielError(f"This is no readable zip file ({error}). {_WAY_OUT}") from error
    return archive.comment.partition(_TITLE)[2].decode(errors="replace")


def models_in(folder: Path) -> dict[str, str]:
    """Return the language model and any rivals, by the names that they have in a comparison."""
    rivals = {name: str(folder / name) for name in RIVALS if (folder / name).exists()}
    return {"AriEL": str(folder)} | rivals


def _check_sizes(found: dict[str, zipfile.ZipInfo]) -> None:
    for name, info in found.items():
        if info.file_size > (most := _MEMBERS[name]) or info.compress_type > zipfile.ZIP_DEFLATED:
            raise ArielError(f"{name} is over {most // 10**6} MB or oddly packed. {_WAY_OUT}")
    if sum(info.file_size for info in found.values()) > MOST_BYTES:
        raise ArielError(f"The zip file unpacks to over {MOST_BYTES // 10**6} MB. {_WAY_OUT}")


def _root(paths: Iterable[PurePosixPath]) -> PurePosixPath:
    """Return the folder of the outermost card."""
    folders = sorted((p.parent for p in paths if p.name == CARD), key=lambda p: len(p.parts))
    if not folders or not all(folder.is_relative_to(folders[0]) for folder in folders):
        raise ArielError(f"The zip file must hold one {CARD}. {_WAY_OUT}")
    return folders[0]
