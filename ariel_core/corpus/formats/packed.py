"""The one file inside a zip, gzip or tar file. Limits hold for what it unpacks to."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.corpus.options import FileLimits
from ariel_core.errors import ArielError, quoted

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
_OFFICE = {"xl/workbook.xml": "xlsx", "word/document.xml": "docx", "word/document2.xml": "docx"}
_CLUTTER = r"(^|/)(\.[^/.]|__macosx|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.\w+)?$)"


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Turn whatever a library raises for a damaged file into an `ArielError`."""
    try:
        yield
    except (ArielError, MemoryError):
        raise
    except Exception as error:
        message = f"The {kind} file is damaged or locked ({quoted(error, 100)}). Save it again."
        raise ArielError(message) from None


def unpack(content: bytes, name: str, limits: FileLimits) -> tuple[bytes, str]:
    """Return the file inside, if any, and its suffix. An Office file's is told by its content."""
    limits.check_size(len(content))
    if (archive := _open_zip(content, limits)) and not _OFFICE.keys() & archive.namelist():
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise ArielError("This kind of document is not read. Save it as text, .docx or .xlsx.")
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
    archive = _open_zip(content, limits)  # an Office file is a zip file too, and may be packed
    office = [_OFFICE[it] for it in archive.namelist() if it in _OFFICE] if archive else []
    if content.startswith(GZIP) or (archive and not office):
        raise ArielError("The file is packed twice over. Unpack it once.")
    return content, office[0] if office else name.lower().rpartition(".")[2]


def check_xml(content: bytes) -> None:
    """Raise an error if an Office file's XML declares entities, or is nested over 256 deep."""
    from lxml import etree

    def refuse(*_: object) -> None:
        raise ValueError("it declares entities")

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in filter(re.compile(r"(xl|word)/.*\.xml$").match, archive.namelist()):
            no_tree = SimpleNamespace(doctype=refuse, close=allow_interrupt)
            etree.parse(archive.open(name), etree.XMLParser(target=no_tree))


def _open_zip(content: bytes, limits: FileLimits) -> zipfile.ZipFile | None:
    """Open a zip file that unpacks within the limit. Only deflate keeps to its stated size."""
    if not content.startswith(ZIP):
        return None
    with reading("zip, Word or Excel"):
        archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_size(sum(info.file_size for info in archive.infolist()))
    if any(info.compress_type > zipfile.ZIP_DEFLATED for info in archive.infolist()):
        raise ArielError("The zip file is packed in an unusual way. Unzip it first.")
    return archive


def _only(paths: list[str]) -> str:
    """Return the one file that is not hidden, the system's own, or a licence or the like."""
    paths = [path for path in paths if not re.search(_CLUTTER, path.lower())]
    if len(paths) != 1:
        listed = "".join(f", {quoted(path)}" for path in paths[:5])
        raise ArielError(f"The archive holds {len(paths)} files{listed}. Unpack the one to read.")
    return paths[0]
