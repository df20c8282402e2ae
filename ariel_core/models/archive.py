"""A model folder as one zip file, to download and to upload again."""

import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from ariel_core.errors import ArielError
from ariel_core.models.folder import CARD, MAX_BYTES


def pack(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.iterdir()):
            archive.write(path, path.name)
    return content.getvalue()


def unpack(file: BinaryIO, folder: Path) -> None:
    """Take out the model's own files, from whatever folder of the zip they are in, and no other."""
    way_out = "Upload the zip file that was downloaded from this page."
    try:
        with zipfile.ZipFile(file) as archive:
            for name, most in MAX_BYTES.items():
                found = [i for i in archive.infolist() if PurePosixPath(i.filename).name == name]
                if len(found) > 1 or (name == CARD and not found):
                    raise ArielError(f"The zip file must hold one {name}. {way_out}")
                for info in found:
                    if info.file_size > most or info.compress_type > zipfile.ZIP_DEFLATED:
                        raise ArielError(
                            f"{name} is over {most // 10**6} MB or oddly packed. {way_out}"
                        )
                    with archive.open(info) as member:
                        (folder / name).write_bytes(member.read(most))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ArielError(f"This is no readable zip file ({error}). {way_out}") from error
