"""AriEL: arithmetic coding over d axes. Each sentence owns a box, and each point is a sentence.

>>> import ariel_core
>>> space = ariel_core.load("abc", dim=2)
>>> space.box("AC").volume
Fraction(1, 4)
>>> space.decode(space.encode(["bcc"]))
['BCC']

The names in `__all__`, here and in `ariel_core.lab`, are the public interface. The modules behind
them may change.
"""

import os
from typing import Any

from ariel_core.errors import ArielError

__all__ = ["ArielError", "load"]


def load(
    model: str | os.PathLike[str] = "toy",
    *,
    dim: int | None = None,
    prompt: str = "",
    stop_at_sentence_end: bool = False,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
) -> Any:
    """The latent space of a shipped model such as "toy", of a model folder, or of "hf:NAME".

    For a language model `dim` is any number from 1 to 1024, and 16 if not given. An AE, a VAE or
    a Transformer has the one that it was trained for. With a prompt, a hub model's cube holds its
    continuations. The last three options reshape any language model's boxes.
    """
    from ariel_core.coding.shaping import Shaping
    from ariel_core.spaces.loading import as_space, open_model  # torch takes seconds to import

    shaping = Shaping.checked(temperature, top_k, top_p)
    return as_space(open_model(model, prompt, stop_at_sentence_end, shaping), dim)
