"""What a recording says about where it came from."""

from collections.abc import Sequence
from typing import Any, Literal

from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.recordings.card import Origin, Turn


def origin_of(language: TextModel, source: Literal["space", "network"], **options: Any) -> Origin:
    return Origin(
        source=source,
        model=language.name or "your own model",
        revision=language.revision,
        **in_words(language.prompt_parts),
        options=options | language.shaping.changed,
        borders=language.borders,
        credit=language.data_credit,
    )


def in_words(parts: Sequence[Prompt]) -> dict[str, Any]:
    """Return the fields `messages` and `prompt` of an origin, from the parts of a prompt."""
    messages = [Turn(**each) for part in parts if not isinstance(part, str) for each in part]
    return {"messages": messages, "prompt": "".join(p for p in parts if isinstance(p, str))}
