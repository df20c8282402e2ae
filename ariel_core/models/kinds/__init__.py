"""The kinds of model that a folder can hold. Each is one file here, and one row of `KINDS`.

A kind's file defines its shape, which is the `shape` entry of a model's card, and whatever network
that shape builds. The file is imported only when its kind is needed, since torch takes seconds to
import and a table, an n-gram model, a grammar and the plain LSTM do without it.
"""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ariel_core.errors import ArielError, quoted
from ariel_core.models.shapes import Shape


@dataclass(frozen=True)
class Kind:
    shape_class: str  # as "module:class"
    family: Literal["counted", "grammar", "language", "rival"]  # the last two are networks
    sizes: Mapping[str, float] = field(default_factory=dict)  # those that suit a user's own text
    least_length: int = 64  # a rival's limit fits most of the text, and is at least this

    def shape(self, /, **fields: object) -> Shape:
        shape_class: type[Shape] = pkgutil.resolve_name(self.shape_class)
        return shape_class.model_validate(fields)


KINDS = {
    "counts": Kind(f"{__name__}.counts:CountsShape", "counted"),
    "ngram": Kind(f"{__name__}.ngram:NGramShape", "counted"),
    "lstm": Kind(f"{__name__}.lstm:LstmShape", "language", {"dropout": 0.2}),
    "mos": Kind(f"{__name__}.mos:MosShape", "language", {"dropout": 0.2}),
    "kerbs": Kind(f"{__name__}.kerbs:KerbsShape", "language", {"dropout": 0.2}),
    "ae": Kind(f"{__name__}.ae:AeShape", "rival", {"noise": 0.15}),
    "vae": Kind(f"{__name__}.vae:VaeShape", "rival", {"free_nats": 16}),
    "transformer": Kind(f"{__name__}.transformer:TransformerShape", "rival", least_length=1),
    "grammar": Kind(f"{__name__}.grammar:GrammarShape", "grammar"),
}


def kind_named(name: object) -> Kind:
    if not isinstance(name, str) or name not in KINDS:
        raise ArielError(f"{quoted(name)} is no kind of model. Choose from {', '.join(KINDS)}.")
    return KINDS[name]
