"""Fetching, loading and testing a hub model. No code of the model's runs, and no pickle is read."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download

from ariel_core.coding import weights
from ariel_core.errors import ArielError, located, quoted
from ariel_core.language.vocabulary import check_text
from ariel_core.models.hub.language import MAX_LENGTH, Continuations, Pretrained
from ariel_core.models.hub.network import read
from ariel_core.models.hub.subwords import Subwords
from ariel_core.models.text_model import TextModel

_FILES = ["*.json", "*.safetensors", "merges.txt", "tokenizer.model"]
_NOISE = 1e-9  # float64 passes differ by about 1e-13, and float32 ones by 1e-5
_TRICKY = "Why is y ?  Ça va,\t世界 🙂\r\n"


def open_hub(name: str, prompt: str, stop: bool) -> TextModel:
    """`name` is a folder or a name on the hub."""
    pretrained = _load(name)
    with located("The prompt"):
        context = tuple(pretrained.vocabulary.encode(check_text(prompt)))
    places = getattr(pretrained.network.config, "max_position_embeddings", None) or 10**6
    max_length = min(MAX_LENGTH, places - 1)
    room = min(MAX_LENGTH, places - 1 - max_length)
    if len(context) > room:
        raise ArielError(f"The prompt has {len(context)} tokens; the limit is {room}. Shorten it.")
    model = Continuations(pretrained, context, stop, max_length)
    facts = [pretrained.digest, weights.GRID, weights.TOP, max_length, context, stop]
    fingerprint = hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
    stopped = "it runs past the end of a sentence. Shorten it, or turn off stopping there."
    return TextModel(
        model, pretrained.vocabulary, fingerprint, "", is_slow=True, why_no_box=stopped
    )


@lru_cache(maxsize=2)
def _load(name: str) -> Pretrained:
    folder = Path(name) if Path(name).is_dir() else _fetch(name)
    files = sorted(folder.glob("*.safetensors"))
    if not files:
        raise ArielError(f"{quoted(name, 200)} has no safetensors weights; no others are loaded.")
    transformers.logging.disable_progress_bar()  # that of a download has been shown by now
    safely = {"trust_remote_code": False, "local_files_only": True}
    try:
        tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            folder, use_safetensors=True, dtype=torch.float64, output_loading_info=True, **safely
        )
        network, report = loaded
        if report["missing_keys"] or tokeniser.eos_token_id is None:
            raise ValueError("some weights or the end token are missing")
        vocabulary = Subwords(tokeniser, network.get_output_embeddings().out_features)
        end, begin = tokeniser.eos_token_id, tokeniser.bos_token_id
        digest = _digest([folder / "config.json", *files], vocabulary)
        pretrained = Pretrained(network, vocabulary, end if begin is None else begin, end, digest)
        _self_test(pretrained)
    except Exception as error:  # the library has no one error for a model that it cannot run
        cause = (str(error).strip() or type(error).__name__).splitlines()[0][:300].rstrip(".")
        raise ArielError(
            f"{quoted(name, 200)} cannot serve as an exact causal language model: {cause}. "
            "Try hf:distilbert/distilgpt2."
        ) from error
    return pretrained


def _fetch(name: str) -> Path:
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES, ignore_patterns="*/*"))
    except Exception as error:  # each HTTP client that the hub's library may use has its own
        raise ArielError(
            f"{quoted(name, 200)} could not be fetched from huggingface.co "
            f"({type(error).__name__}). Check the name and the network, or give a folder that "
            "holds the model."
        ) from error


def _digest(files: list[Path], vocabulary: Subwords) -> str:
    digest = hashlib.sha256(repr(vocabulary.pieces).encode())
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _self_test(pretrained: Pretrained) -> None:
    """The tokeniser must keep text as it is, and one pass must agree with batched single steps."""
    tokens = [pretrained.begin, *pretrained.vocabulary.encode(_TRICKY)[:4]]
    whole, _ = read(pretrained.network, [None], [tokens])
    stepped, memories = read(pretrained.network, [None] * 3, [tokens[:1]] * 3)
    for token in tokens[1:]:
        stepped, memories = read(pretrained.network, memories, [[token]] * 3)
    if stepped.dtype != np.float64 or not np.abs(stepped - whole).max() < _NOISE:
        raise ValueError("it fails the self-test, as its logits change with the batch")
