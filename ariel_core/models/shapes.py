"""The `shape` entry of a model card: which kind of model it is, and how large."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

if TYPE_CHECKING:
    from ariel_core.models.folder import ModelFiles, Tensors
    from ariel_core.models.networks.layers import Network
    from ariel_core.models.text_model import TextModel

Width = Annotated[int, Field(ge=1, le=4096)]
Rate = Annotated[float, Field(ge=0, lt=1)]


class Schema(BaseModel):
    """A part of a stored file: checked when read, and never changed."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class BrowserParts(NamedTuple):
    """A model's own parts of the file that `engine/browser_file.py` writes."""

    tensors: "Tensors"
    fields: dict[str, object]


class Shape(Schema):
    """A kind of model with its sizes. Each file of `kinds` has a subclass."""

    kind: str

    def build(self, vocabulary_size: int, max_length: int) -> "Network":
        """Return an untrained torch network, for every kind but a table."""
        raise NotImplementedError

    def open_language(self, files: "ModelFiles") -> "TextModel":
        """Return the stored model as the coder needs it, for every kind but a rival."""
        raise NotImplementedError

    def for_browser(self, language: "TextModel") -> BrowserParts | None:
        """Return what the browser's engine needs, if it can run this kind and this model."""
        return None


class RivalShape(Shape):
    dim: Width
