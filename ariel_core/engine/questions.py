"""What the viewer may ask, checked as it arrives. `web/engine/questions.ts` has the answers' types.

Exact numbers travel as decimal strings. Every size has a limit, since any visitor can ask.
"""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo, model_validator

from ariel_core.coding.numbers import coordinate
from ariel_core.coding.points import MAX_DIM, decimal_text
from ariel_core.engine.game import GAMES
from ariel_core.models.card import MAX_LENGTH
from ariel_core.models.shapes import Schema
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import PhraseRelation, Phrases
from ariel_core.search.branches import Branch
from ariel_core.search.window import CubePlane, Range, Window

MAX_CORNERS = 200
MOST_PAINTED = 12  # alternatives, since each needs a colour


def _read(given: object, info: ValidationInfo) -> Fraction:
    """Read a coordinate. In a visitor's question, a `budget.CoordinateReader` counts its digits."""
    return info.context.read(given) if info.context else coordinate(given)


Coordinate = Annotated[Fraction, PlainValidator(_read), PlainSerializer(decimal_text)]
Coordinates = Annotated[tuple[Coordinate, ...], Field(min_length=1, max_length=MAX_DIM)]
Share = Annotated[float, Field(ge=0, le=1)]
_Width = Annotated[Share, Field(ge=1e-4)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Steps = Annotated[int, Field(ge=1, le=10_000)]
String = Annotated[str, Field(max_length=100_000)]


class About(Schema):
    kind: Literal["about"]


class Read(Schema):
    """How a point is decoded, wholly or for its first `length` cuts."""

    kind: Literal["read"]
    point: Coordinates
    length: Index | None = None


class Typed(Schema):
    """The slabs of a sentence to find, or of a text to complete, with its likeliest next words."""

    kind: Literal["find", "complete"]
    literal: bool = False  # a model has written the text, so even its lower case is meant
    text: String


class Follow(Schema):
    """The slabs of a sentence that is given by its tokens."""

    kind: Literal["follow"]
    tokens: Annotated[list[Index], Field(max_length=MAX_LENGTH)]


class Secret(Schema):
    """The tokens of the sentence that is hidden in a game."""

    kind: Literal["secret"]
    game: Annotated[int, Field(ge=1, le=GAMES)]


class CubeSlice(Schema):
    anchor: Coordinates
    axes: tuple[Index, ...]
    ends: tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, right, bottom, top

    @model_validator(mode="after")
    def _check(self) -> Self:
        dim = len(self.anchor)
        if not len(self.axes) == len(set(self.axes)) == min(dim, 2) or max(self.axes) >= dim:
            raise ValueError("the axes must be different axes of the cube")
        if any(reach.width <= 0 for reach in self.window):
            raise ValueError("the window is empty")
        return self

    @property
    def plane(self) -> CubePlane:
        return CubePlane(self.anchor, self.axes)

    @property
    def window(self) -> Window:
        return Range(*self.ends[:2]), Range(*self.ends[2:])

    @property
    def root(self) -> Branch:
        return Branch(self.plane, self.window)


class Painted(Schema):
    """The texts that stand in a relation to each of some phrases, such as starting with it."""

    relation: PhraseRelation
    phrases: Annotated[tuple[String, ...], Field(min_length=1, max_length=MOST_PAINTED)]

    def for_model(self, language: TextModel) -> Phrases:
        return Phrases(language, self.relation, self.phrases)


class Scene(Schema):
    """The regions in a window, of which all sizes here are shares."""

    kind: Literal["scene"]
    slice: CubeSlice
    thinnest: tuple[_Width, _Width]  # across and up: thinner slabs are joined into bands
    floor: Annotated[Share, Field(ge=1e-5)]  # the least area of a prefix that is opened
    breadth: Annotated[int, Field(ge=1, le=2000)]  # the most prefixes of one length to open
    steps: Steps
    parse: bool = False  # whether the model's grammar judges each sentence
    event: Painted | None = None  # with one, each region says what it has found


class Probe(Schema):
    """The sentences at some places in a window."""

    kind: Literal["probe"]
    slice: CubeSlice
    places: Annotated[list[tuple[Share, Share]], Field(min_length=1, max_length=200)]


class BeamSearch(Schema):
    """So many likely sentences that touch a window."""

    kind: Literal["beam"]
    slice: CubeSlice
    count: Annotated[int, Field(ge=1, le=64)]


class Explored(Schema):
    """A recording's likeliest whole text in each tile of a window: so many across, and up."""

    kind: Literal["explored"]
    slice: CubeSlice
    tiles: tuple[Annotated[int, Field(ge=1, le=64)], Annotated[int, Field(ge=1, le=64)]]


class AlongPath(Schema):
    """The sentences along a path."""

    kind: Literal["path"]
    corners: Annotated[tuple[Coordinates, ...], Field(min_length=2, max_length=MAX_CORNERS)]
    lengths: tuple[Annotated[int, Field(ge=1, le=10**9)], ...]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.lengths) != len(self.corners) - 1 or len(set(map(len, self.corners))) > 1:
            raise ValueError("a path needs corners of one dimension, and a length for each leg")
        return self


class Measure(Schema):
    """The probability of each of an event's alternatives."""

    kind: Literal["measure"]
    event: Painted
    steps: Steps


class AnswerProbabilities(Schema):
    """The probability of each choice or, with none, of the `count` likeliest answers."""

    kind: Literal["answers"]
    choices: Annotated[tuple[String, ...], Field(max_length=MOST_PAINTED)] = ()
    count: Annotated[int, Field(ge=1, le=200)] = MOST_PAINTED
    steps: Steps


class LikeliestTexts(Schema):
    kind: Literal["likeliest"]
    count: Annotated[int, Field(ge=1, le=200)]
    steps: Steps


class ContrastOutline(Schema):
    """A model's largest boxes and some samples, for a contrast."""

    kind: Literal["outline"]
    count: Annotated[int, Field(ge=1, le=500)]
    samples: Annotated[int, Field(ge=0, le=500)]


class Beginning(Schema):
    text: String
    ends: bool


class TextProbabilities(Schema):
    """The probabilities of some texts and prefixes."""

    kind: Literal["probabilities"]
    texts: Annotated[list[Beginning], Field(max_length=20_000)]


OfTexts = About | Read | Typed | Follow | Secret
OfTheMap = Scene | Probe | BeamSearch | Explored | AlongPath
OfProbabilities = (
    Measure | AnswerProbabilities | LikeliestTexts | ContrastOutline | TextProbabilities
)
Question = Annotated[OfTexts | OfTheMap | OfProbabilities, Field(discriminator="kind")]
