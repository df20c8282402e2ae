"""Checking that a user's space suits a method of the lab."""

from ariel_core.errors import ArielError, quoted
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.ariel import ArielSpace


def check_language(space: object, *, slow: bool = False, recorded: bool = False) -> TextModel:
    """Return a space's language model. Refuse a `slow` or `recorded` one unless it is allowed."""
    if not isinstance(space, ArielSpace):
        raise ArielError(
            f"This needs a language model's space, such as toy's, not {quoted(space)}."
        )
    if space.is_slow and not slow:
        raise ArielError("This takes too many steps for a hub model. Try questions.")
    if not recorded:
        space.require_whole("This search")
    return space.language
