"""The language models that a visitor may choose. A link can name these and nothing else."""

import re
from functools import cache

from ariel_core import ArielError
from ariel_core.bundled import shipped_names
from ariel_core.errors import quoted
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import open_language
from explorer.view import COLOURINGS


@cache
def names() -> list[str]:
    return [name for name in shipped_names() if not re.search("-(ae|vae|transformer)-", name)]


def get(name: str) -> TextModel:
    if name not in names():
        raise ArielError(f"There is no model {quoted(name)}. Choose from {', '.join(names())}.")
    return _shipped(name)


@cache
def _shipped(name: str) -> TextModel:
    return open_language(name)


def colourings(language: TextModel) -> list[str]:
    """Adjectives and grammaticality need a parser."""
    return list(COLOURINGS) if language.grammar else ["probability", "length"]
