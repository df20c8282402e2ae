"""Loading and testing a hub model. No Python of the model's runs, and no pickle is read.

A chat template does run, in the sandbox that `transformers` gives it.
"""

import hashlib
from contextlib import nullcontext
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from ariel_core.errors import ArielError, quoted
from ariel_core.models.sources.hub.continuations import Pretrained
from ariel_core.models.sources.hub.fetching import fetch
from ariel_core.models.sources.hub.network import PortableTables, read
from ariel_core.models.sources.hub.subwords import Subwords

_NOISE = 1e-9  # logits in float64 differ by about 1e-13, and in float32 by 1e-5
_TRICKY = "Why is y ?  Ça va,\t世界 🙂\r\n"
_SAFELY = {"trust_remote_code": False, "local_files_only": True}


@lru_cache(maxsize=2)
def load_pretrained(name: str) -> Pretrained:
    """Load a model in float64, for exact borders, and test it.

    `name` is a folder, or a name on the hub with "@REVISION" after it if that is to be fixed.
    """
    folder, config = _find(name)
    try:
        if config.is_encoder_decoder:
            raise ValueError("it has an encoder")
        pretrained = _load(name, folder, config, torch.float64)
        _self_test(pretrained)
    except Exception as error:  # the library has no one error for a model that it cannot run
        raise ArielError(
            f"{quoted(name, 200)} cannot serve as an exact causal language model: "
            f"{_known_cause(config) or first_line(error)}. Record it instead, in its native "
            "precision, with `ariel record` or ariel_core.record."
        ) from error
    return pretrained


def load_native(name: str) -> Pretrained:
    """Load a model as it is stored on a GPU, or in float32 on a CPU, where 16 bits are slow."""
    folder, config = _find(name)
    has_gpu = torch.cuda.is_available()
    try:
        pretrained = _load(name, folder, config, "auto" if has_gpu else torch.float32)
        pretrained.network.to("cuda" if has_gpu else "cpu")
    except Exception as error:
        raise _no_language_model(name, error) from error
    return pretrained


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:300].rstrip(".")


def _find(name: str) -> tuple[Path, Any]:
    """Return the model's folder and its configuration."""
    folder = fetch(name)
    if not any(folder.glob("*.safetensors")):
        raise ArielError(f"{quoted(name, 200)} has no safetensors weights; no others are loaded.")
    try:
        return folder, transformers.AutoConfig.from_pretrained(folder, **_SAFELY)
    except Exception as error:
        raise _no_language_model(name, error) from error


def _no_language_model(name: str, error: Exception) -> ArielError:
    return ArielError(
        f"{quoted(name, 200)} cannot serve as a language model: {first_line(error)}. Try "
        "hf:distilbert/distilgpt2, or record it from a server that can run it."
    )


def _load(name: str, folder: Path, config: Any, dtype: torch.dtype | str) -> Pretrained:
    transformers.logging.disable_progress_bar()  # that of a download has been shown by now
    tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **_SAFELY)
    kind: Any = transformers.AutoModelForCausalLM
    if config.is_encoder_decoder:
        kind = transformers.AutoModelForSeq2SeqLM
    tables = PortableTables()
    with tables if dtype == torch.float64 else nullcontext():
        network, report = kind.from_pretrained(
            folder, use_safetensors=True, dtype=dtype, output_loading_info=True, **_SAFELY
        )
    if report["missing_keys"] or tokeniser.eos_token_id is None:
        raise ValueError("some weights or the end token are missing")
    vocabulary = Subwords(tokeniser, network.get_output_embeddings().out_features)
    end, begin = tokeniser.eos_token_id, tokeniser.bos_token_id
    stops = np.atleast_1d(network.generation_config.eos_token_id).tolist()  # `generate` stops there
    is_local, repository = Path(name).is_dir(), name.partition("@")[0]
    files = [folder / "config.json", *sorted(folder.glob("*.safetensors"))]
    before_text, after_text = _around_a_text(tokeniser)
    return Pretrained(
        network=network,
        tokeniser=tokeniser,
        vocabulary=vocabulary,
        begin=end if begin is None else begin,
        end=end,
        other_ends=tuple(sorted(set(stops) & set(range(len(vocabulary.labels))) - {end})),
        before_text=before_text,
        after_text=after_text,
        has_portable_tables=tables.was_used,
        digest=_digest(files, vocabulary) if dtype == torch.float64 else "",
        name=folder.resolve().name if is_local else repository,
        reopen=partial(load_pretrained, str(folder) if is_local else f"{repository}@{folder.name}"),
        revision=None if is_local else folder.name,  # the hub's cache names a folder by its commit
    )


def _around_a_text(tokeniser: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the special tokens that the tokeniser puts before any text, and those after it."""
    encoded = tokeniser("a", return_special_tokens_mask=True)
    tokens, is_added = tuple(encoded["input_ids"]), encoded["special_tokens_mask"]
    first = is_added.index(0)
    return tokens[:first], tokens[first + is_added.count(0) :]


def _digest(files: list[Path], vocabulary: Subwords) -> str:
    digest = hashlib.sha256(repr(vocabulary.pieces).encode())
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _self_test(pretrained: Pretrained) -> None:
    """Check that the tokeniser keeps text as it is, and that batching moves no logit."""
    tokens = [pretrained.begin, *pretrained.vocabulary.encode(_TRICKY)[:4]]
    whole, _ = read(pretrained.network, [None], [tokens])
    stepped, states = read(pretrained.network, [None] * 3, [tokens[:1]] * 3)
    for token in tokens[1:]:
        stepped, states = read(pretrained.network, states, [[token]] * 3)
    if stepped.dtype != np.float64 or not np.abs(stepped - whole).max() < _NOISE:
        raise ValueError("it fails the self-test, as its logits change with the batch")


def _known_cause(config: Any) -> str:
    """Return why this architecture fails the self-test, or "". Its own error would not say."""
    settings = {k: v for k, v in config.get_text_config().to_dict().items() if v}
    if config.is_encoder_decoder:
        return "it is an encoder and a decoder"
    if any(word in name for name in settings for word in ("mamba", "conv_", "lru", "state_size")):
        return "it has recurrent or convolutional layers, whose state is not kept for each prefix"
    if any("experts" in name for name in settings):
        return "it is a mixture of experts, whose layers do not run in float64"
    return ""
