import threading
from functools import partial

import pytest
import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

import ariel_core
from recordings.mock_server import Mock

TEMPLATE = (
    "{% for m in messages %}[{{ m.role }}]{{ m.content }}<|endoftext|>{% endfor %}"
    "{% if add_generation_prompt %}[assistant]{% endif %}"
)
SIZES = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
}


@pytest.fixture(scope="session")
def record():
    return partial(ariel_core.record, progress=False)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Makes the folder of a chat model with random weights, whose tokens are bytes and "ab"."""

    def make(kind="llama", template=TEMPLATE, **settings):
        folder = tmp_path_factory.mktemp(kind)
        pieces = ["<|endoftext|>", *sorted(ByteLevel.alphabet()), "ab"]
        tokeniser = transformers.GPT2Tokenizer({p: i for i, p in enumerate(pieces)}, [("a", "b")])
        tokeniser.chat_template = template
        tokeniser.save_pretrained(folder)
        tokens = {"vocab_size": len(pieces), "bos_token_id": 0, "eos_token_id": 0}
        sizes = SIZES if settings.pop("has_usual_sizes", True) else {}
        settings = sizes | tokens | {"pad_token_id": None, "initializer_range": 0.5} | settings
        config = transformers.AutoConfig.for_model(kind, **settings)
        auto = transformers.AutoModelForCausalLM
        if config.is_encoder_decoder:
            auto = transformers.AutoModelForSeq2SeqLM
        torch.manual_seed(0)
        auto.from_config(config).save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def llama(tiny):
    return tiny()


@pytest.fixture
def mock(monkeypatch):
    """A server, and an environment with no keys in it."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "ARIEL_SERVER_KEY"):
        monkeypatch.delenv(name, raising=False)
    with Mock() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def ask(mock, record):
    """Gives the server these habits, and records it."""

    def ask(habits=(), model="fruit", **options):
        vars(mock).update(habits)
        messages = [{"role": "user", "content": "Name a fruit."}]
        return record(model, **{"server": mock.url, "prompt": messages, "steps": 400} | options)

    return ask
