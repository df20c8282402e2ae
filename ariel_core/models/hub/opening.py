"""Loading and testing a hub model. No Python of the model's runs, and no pickle is read.

A chat template does run, in the sandbox that `transformers` gives it.
"""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from ariel_core.errors import ArielError, quoted
from ariel_core.models.hub.fetching import fetch
from ariel_core.models.hub.language import Pretrained
from ariel_core.models.hub.network import read
from ariel_core.models.hub.subwords import Subwords

_NOISE = 1e-9  # float64 passes differ by about 1e-13, and float32 ones by 1e-5
_TRICKY = "Why is y ?  Ça va,\t世界 🙂\r\n"


@lru_cache(maxsize=2)
def load_pretrained(name: str) -> Pretrained:
    """`name` is a folder, or a name on the hub with "@REVISION" after it if that is to be fixed."""
    is_local = Path(name).is_dir()
    folder = Path(name).absolute() if is_local else fetch(name)
    revision = None if is_local else folder.name  # the hub's cache names a folder by its commit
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
        pretrained = Pretrained(
            network=network,
            tokeniser=tokeniser,
            vocabulary=vocabulary,
            begin=end if begin is None else begin,
            end=end,
            other_ends=tuple(sorted(_ends(network) & set(range(len(vocabulary.labels))) - {end})),
            digest=_digest([folder / "config.json", *files], vocabulary),
            source=str(folder) if is_local else f"{name.partition('@')[0]}@{revision}",
            revision=revision,
        )
        _self_test(pretrained)
    except Exception as error:  # the library has no one error for a model that it cannot run
        cause = (str(error).strip() or type(error).__name__).splitlines()[0][:300].rstrip(".")
        raise ArielError(
            f"{quoted(name, 200)} cannot serve as an exact causal language model: {cause}. "
            "Try hf:distilbert/distilgpt2."
        ) from error
    return pretrained


def _ends(network: Any) -> set[int]:
    """The tokens at which `generate` would stop. A configuration gives one, a list, or None."""
    given = network.generation_config.eos_token_id
    return set(given if isinstance(given, list) else [given]) - {None}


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
