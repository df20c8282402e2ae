"""Pretrained causal language models, through the optional `transformers` package."""

from ariel_core.errors import require_extra
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import TextModel


def open_hub(name: str, *, is_exact: bool = True) -> TextModel:
    """Return the model of a name on the hub, or of a folder in its format.

    One that is not exact runs in its native precision, in which borders move from batch to batch.
    It is fit only to be given a prompt and recorded.
    """
    require_extra("hub", "transformers", "Hub models")
    from ariel_core.models.sources.hub.opening import load_native, load_pretrained
    from ariel_core.models.sources.hub.text_model import hub_model

    return hub_model(load_pretrained(name) if is_exact else load_native(name), HubOptions())
