"""The one file inside a zip, gzip or tar file. Limits hold for what it unpacks to."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from ariel_core.corpus.options import Limits
from ariel_core.errors import ArielError, quoted

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
_WORKBOOK = "xl/workbook.xml"
_CLUTTER = r"(^|/)(\.[^/.]|__macosx|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.\w+)?$)"


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Each library has errors of its own for a damaged file, and some of Python's besides."""
    try:
        yield
    except (ArielError, MemoryError):
        raise
    except Exception as error:
        message = f"The {kind} file is damaged or locked ({quoted(error, 100)}). Save it again."
        raise ArielError(message) from None


def unpack(content: bytes, name: str, limits: Limits) -> tuple[bytes, str]:
    """The content and the name of the file inside. Any other file comes back as it is."""
    limits.check_size(len(content))
    if (archive := _open_zip(content, limits)) and _WORKBOOK not in archive.namelist():
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise ArielError("This is a Word file or the like. Save it as text or .xlsx.")
        name = _only([info.filename for info in archive.infolist() if not info.is_dir()])
        with reading("zip"):
            content = archive.read(name)
    if content.startswith(GZIP):
        with reading("gzip"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.bytes + 1)
        name = name.lower().removesuffix(".gz")
        limits.check_size(len(content))
    if content[257:263] in (b"ustar\0", b"ustar ") and b"\0" in content[:257]:
        with reading("tar"), tarfile.open(fileobj=io.BytesIO(content), mode="r:") as tar:
            name = _only([member.name for member in tar if member.isfile()])
            limits.check_size(tar.getmember(name).size)
            content = (tar.extractfile(name) or io.BytesIO()).read()
    archive = _open_zip(content, limits)  # a workbook is a zip file too, and may itself be packed
    if content.startswith(GZIP) or (archive and _WORKBOOK not in archive.namelist()):
        raise ArielError("The file is packed twice over. Unpack it once.")
    return content, name


def _open_zip(content: bytes, limits: Limits) -> zipfile.ZipFile | None:
    """`zipfile` stops at a member's stated size, but for other methods only after a block."""
    if not content.startswith(ZIP):
        return None
    with reading("zip or Excel"):
        archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_size(sum(info.file_size for info in archive.infolist()))
    if any(info.compress_type > zipfile.ZIP_DEFLATED for info in archive.infolist()):
        raise ArielError("The zip file is packed in an unusual way. Unzip it first.")
    return archive


def _only(paths: list[str]) -> str:
    """The one that is neither hidden, nor the system's own, nor a licence or the like."""
    paths = [path for path in paths if not re.search(_CLUTTER, path.lower())]
    if len(paths) != 1:
        listed = "".join(f", {quoted(path)}" for path in paths[:5])
        raise ArielError(f"The archive holds {len(paths)} files{listed}. Unpack the one to read.")
    return paths[0]
