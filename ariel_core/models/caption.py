"""A model's title and its line of credit. They are shown with its map, and move no border."""

import re

from pydantic import Field

from ariel_core.errors import ArielError, quoted
from ariel_core.models.shapes import Schema
from ariel_core.text.vocabulary import check_text

LONGEST_TITLE, LONGEST_CREDIT = 100, 300  # characters


class Caption(Schema):
    title: str = Field(default="", max_length=LONGEST_TITLE)
    credit: str = Field(default="", max_length=LONGEST_CREDIT)


def caption_of(title: object, credit: object) -> Caption | None:
    """Return a user's title and credit, each on one line, or None if both are blank."""
    caption = Caption(
        title=check_line(title, "The title", LONGEST_TITLE),
        credit=check_line(credit, "The credit", LONGEST_CREDIT),
    )
    return caption if caption.title or caption.credit else None


def check_line(given: object, name: str, most: int) -> str:
    """Return a text on one line, or refuse it if it has over `most` characters."""
    if not isinstance(given, str | None):
        raise ArielError(f"{name} is a string, not {quoted(given)}.")
    line = re.sub(r"[\0-\x20\x7f-\x9f\u2028\u2029]+", " ", given or "").strip()
    if len(line) > most:
        raise ArielError(
            f"{name} has {len(line):,} characters and the limit is {most}. Shorten it."
        )
    return check_text(line)
