"""A recording's `model.json`: what made it, how far it got, and how its tokens are written."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from ariel_core.models.caption import Caption
from ariel_core.models.card import FORMAT, MAX_LENGTH, Dim, VocabularyCard
from ariel_core.models.shapes import Schema
from ariel_core.text.messages import MOST_MESSAGES
from ariel_core.text.vocabulary import MAX_CHARACTERS

Name = Annotated[str, Field(max_length=500)]
_Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
_Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, lt=2**64)]


class Turn(Schema):
    role: Name
    content: _Text


class Origin(Schema):
    """What a recording was made from. It names no path, address or key, and can be shared."""

    source: Literal["space", "network", "server"]  # only a space lends its own borders
    model: Name
    revision: Name | None = None
    messages: list[Turn] = Field(default=[], max_length=MOST_MESSAGES)  # that it replies to
    prompt: _Text = ""  # that it continues, after any messages
    options: dict[Name, JsonValue] = Field(default_factory=dict)  # those of `load` that were set
    credit: _Text = ""
    borders: Literal[1, 2] = 1  # the version of a hub model's


class Pieces(Schema):
    """A vocabulary in which a text is simply its tokens' bytes, one after another."""

    unit: Literal["token", "word"] = "token"
    drops_first_space: bool = False


class RecordingCard(Schema):
    format: int = FORMAT
    kind: Literal["recording"] = "recording"
    caption: Caption | None = Field(default=None, exclude_if=lambda caption: caption is None)
    dim: Dim = None
    fingerprint: Name
    origin: Origin
    max_length: int = Field(ge=1, le=MAX_LENGTH)
    ends: int = Field(default=1, ge=1, le=2**20)  # the most tokens that the end marker stands for
    steps: Count  # how often the model was asked for a cut
    seed: Count  # of the evenly spread points
    points: Count  # how many of those were followed to their end
    finished: _Share  # for people who read the file: `load` adds it up again
    vocabulary: VocabularyCard | Pieces
