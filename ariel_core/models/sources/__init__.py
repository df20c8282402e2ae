"""Where language models come from, besides folders: the hub, and users' functions.

To add a source, write a file here with a function from a name to a `TextModel`, and add it to
`SOURCES`. `load("PREFIX:NAME")` then calls it, and maps, probabilities and recordings follow.
`function.py` is a short example of making a `TextModel`. Set its `name`, which recordings show.
"""

from collections.abc import Callable

from ariel_core.models.sources.hub import open_hub
from ariel_core.models.text_model import TextModel

SOURCES: dict[str, Callable[[str], TextModel]] = {"hf": open_hub}  # by the prefix of a name


def split_name(model: object) -> tuple[str, str] | None:
    """Return a source's prefix and the name after it, or None if the model has no such prefix.

    >>> split_name("hf:distilbert/distilgpt2"), split_name("C:/models/mine")
    (('hf', 'distilbert/distilgpt2'), None)
    """
    prefix, colon, name = model.partition(":") if isinstance(model, str) else ("", "", "")
    return (prefix, name) if colon and prefix in SOURCES else None
