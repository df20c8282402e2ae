"""A list of links as slides. A link is only taken apart, and never fetched."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs

from ariel_core import ArielError
from ariel_core.errors import quoted

MAX_SLIDES, MAX_CHARACTERS = 100, 200_000
_REST = r"""(?P<path>/[\w/.-]*)?(?:\?(?P<query>[^\s<>"#]*))?(?:#(?P<hash>[^\s<>"]*))?"""
_WITH_HOST = re.compile(r"(?:https?://[^\s/?#]+|(?<!\S)[a-z0-9.-]{1,253}:\d{4,5})" + _REST, re.I)
_BARE = re.compile(r"""(?<![^\s("])(?=/[\w?]|/$|/?[?#]\w+=)""" + _REST)
_BULLET = re.compile(r"^([-*•:]|\d+[.)])\s+")
_AROUND = ' \t"[](),;:|'  # what stands between a link and its title


@dataclass(frozen=True)
class Slide:
    page: str  # its place in the address; the map's is empty
    query: dict[str, list[str]]
    title: str
    words: str


def read(text: str, pages: Collection[str] | None = None) -> list[Slide]:
    """A link on each line. Words beside it are its title, and lines above it are its text."""
    if len(text) > MAX_CHARACTERS:
        raise ArielError(f"The list is over {MAX_CHARACTERS:,} characters. Split it in two.")
    slides, above = [], list[str]()
    for number, line in enumerate(map(str.strip, text.replace("\ufeff", "").splitlines()), 1):
        link = _WITH_HOST.search(line) or _BARE.search(line)
        if link is None:
            above += [line] if line else []
            continue
        before = line[: link.start()]
        page, query = _place(link, is_in_brackets=before.endswith("("))
        if pages is not None and page not in pages:
            raise ArielError(
                f"Line {number}: this app has no page {quoted(page)}. Copy each link from the "
                "address bar."
            )
        parts = before.removesuffix("<"), line[link.end() :].removeprefix(">")
        title = " ".join(_BULLET.sub("", part.lstrip()).strip(_AROUND) for part in parts)[:300]
        slides.append(Slide(page, query, title.strip(), " ".join(above)[:600]))
        above = []
    if not 1 <= len(slides) <= MAX_SLIDES:
        raise ArielError(f"Give from 1 to {MAX_SLIDES} links to this app, one on each line.")
    return slides


def _place(link: re.Match[str], *, is_in_brackets: bool) -> tuple[str, dict[str, list[str]]]:
    """A link to the app names its page in its path, and one to an exported site after its `#`."""
    is_site = "=" in (link["hash"] or "")
    written = link["hash" if is_site else "query"] or ""
    query = parse_qs(written.removesuffix(")") if is_in_brackets else written.rstrip(",;"))
    last = (link["path"] or "").rstrip(".").strip("/").rpartition("/")[2]
    return (query.pop("page", [""])[0] if is_site else last).lower(), query


@cache
def tour() -> list[Slide]:
    return read(Path(__file__).with_name("tour.txt").read_text("utf-8"))
