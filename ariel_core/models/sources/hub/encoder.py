"""A sentence encoder in the format of `sentence-transformers`. No code of the model's own runs."""

import json
from collections.abc import Callable
from functools import lru_cache, partial

from ariel_core.errors import ArielError, quoted
from ariel_core.models.encoder_limit import uncut
from ariel_core.models.sources.hub.fetching import fetch

_MODULES = "modules.json"


def is_encoder(name: str) -> bool:
    return (fetch(name) / _MODULES).exists()


@lru_cache(maxsize=2)
def load_encoder(name: str) -> Callable[[list[str]], object]:
    import transformers
    from sentence_transformers import SentenceTransformer

    folder = fetch(name)
    transformers.logging.disable_progress_bar()
    try:
        for module in json.loads((folder / _MODULES).read_bytes()):
            files = folder / module["path"]
            if not module["type"].startswith("sentence_transformers."):
                raise ValueError("it has a module of its own making")
            if any(files.glob("*.bin")) and not any(files.glob("*.safetensors")):
                raise ValueError("its weights are not safetensors")
        safely = {"trust_remote_code": False, "local_files_only": True}
        model = SentenceTransformer(str(folder), model_kwargs={"use_safetensors": True}, **safely)
        if len(model.tokenizer.get_vocab()) <= len(getattr(model.tokenizer, "all_special_ids", ())):
            raise ValueError("its tokeniser has no vocabulary")
    except Exception as error:  # the library has no one error for a model that it cannot run
        raise ArielError(
            f"{quoted(name, 200)} cannot serve as a sentence encoder ({quoted(error, 200)}). "
            "Try hf:sentence-transformers/all-MiniLM-L6-v2."
        ) from error
    return uncut(partial(model.encode, show_progress_bar=False), model)
