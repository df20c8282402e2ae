"""The title of a map."""

import textwrap

from ariel_core.coding.shaping import LABELS
from ariel_core.models.text_model import TextModel


def title_of(language: TextModel) -> str:
    """Return what a map is a map of: the prompt, the model and the reshaping."""
    said = [
        text
        for prompt in language.prompt_parts
        for text in ([prompt] if isinstance(prompt, str) else [turn["content"] for turn in prompt])
    ]
    prompt = textwrap.shorten(" ".join(said), 120, placeholder=" …")
    shaping = (f"{LABELS[name]} {value:g}" for name, value in language.shaping.changed.items())
    subject = prompt and f"“{prompt}”"
    name = (language.caption and language.caption.title) or language.name.rpartition("/")[2]
    return " · ".join(filter(None, [subject, name, ", ".join(shaping)]))
