"""The `shape` entry of a model card: which kind of model it is, and how large."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Width = Annotated[int, Field(ge=1, le=4096)]
Rate = Annotated[float, Field(ge=0, lt=1)]


class Record(BaseModel):
    """A part of a stored file: checked when read, and never changed."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class CountsShape(Record):
    kind: Literal["counts"] = "counts"
    counts: dict[str, Annotated[int, Field(ge=0, le=10**9)]]


class LstmShape(Record):
    kind: Literal["lstm"] = "lstm"
    embedding: Width = 64
    hidden: Width = 140
    dropout: Rate = 0.0


class MosShape(Record):
    kind: Literal["mos"] = "mos"
    embedding: Width = 64
    hidden: Width = 140
    dropout: Rate = 0.0
    parts: Annotated[int, Field(ge=1, le=16)] = 3


class KerbsShape(Record):
    kind: Literal["kerbs"] = "kerbs"
    embedding: Width = 64
    hidden: Width = 140
    dropout: Rate = 0.0
    spare: Annotated[float, Field(ge=0, le=3)] = 0.5  # senses to a word, beyond its first


class AutoencoderShape(Record):
    kind: Literal["ae", "vae"]
    dim: Width
    embedding: Width = 64
    hidden: Width = 128
    word_dropout: Rate = 0.0
    noise: Rate = 0.0  # AE: the noise on a code by the end of training, in deviations of the codes
    free_nats: Annotated[float, Field(ge=0)] = 0.0  # VAE: the KL a sentence may have unpunished


class TransformerShape(Record):
    kind: Literal["transformer"] = "transformer"
    dim: Width
    layers: Annotated[int, Field(ge=1, le=12)] = 2
    heads: Annotated[int, Field(ge=1, le=64)] = 8
    key_size: Width = 64
    feed_forward: Width = 256
    dropout: Rate = 0.0
    scramble: Rate = 0.0  # the share of training codes that have places replaced by noise


LanguageShape = LstmShape | MosShape | KerbsShape
NetworkShape = LanguageShape | AutoencoderShape | TransformerShape
Shape = Annotated[CountsShape | NetworkShape, Field(discriminator="kind")]
