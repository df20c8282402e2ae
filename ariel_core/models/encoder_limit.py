"""Keeping a sentence encoder from cutting a long sentence short in silence."""

from collections.abc import Callable
from typing import Any

from ariel_core.errors import ArielError

Encode = Callable[[list[str]], object]


def uncut(encode: Encode, model: Any) -> Encode:
    """Return `encode`, made to refuse a sentence that is over the model's length limit.

    `model` states its limit as `sentence-transformers` does, or else nothing is refused.
    """
    limit, tokeniser = getattr(model, "max_seq_length", None), getattr(model, "tokenizer", None)
    if not (isinstance(limit, int) and callable(tokeniser)):
        return encode
    prompt = getattr(model, "prompts", {}).get(getattr(model, "default_prompt_name", None)) or ""

    def encode_whole(texts: list[str]) -> object:
        tokens = tokeniser([prompt + text for text in texts], verbose=False)["input_ids"]
        if (longest := max(map(len, tokens))) > limit:
            raise ArielError(
                f"The sentence has {longest:,} tokens and this encoder reads {limit}. Shorten it."
            )
        return encode(texts)

    return encode_whole
