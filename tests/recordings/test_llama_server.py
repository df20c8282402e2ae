"""The real `llama-server`, against a plain pass of `transformers`."""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

import pytest
import torch
import transformers

from ariel_core import ArielError
from ariel_core.models.sources.hub.fetching import fetch
from ariel_core.recordings.server import source
from ariel_core.recordings.server.routes import routes
from recordings.gguf_model import write_gguf

QUESTION = "Pick a random number from 1 to 10. Answer with the number only."
MESSAGES = [{"role": "user", "content": QUESTION}]
# As Qwen3's: only a reply that is given to the template gets an empty think block.
THINKING = (
    "{% for m in messages %}{{ '<|im_start|>' + m.role + '\\n' }}"
    "{% if m.role == 'assistant' and loop.last %}"
    "{{ '<think>\\n' + (m.reasoning_content or '') + '\\n</think>\\n\\n' }}{% endif %}"
    "{{ m.content + '<|im_end|>\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}"
    "{% if enable_thinking is false %}{{ '<think>\\n\\n</think>\\n\\n' }}{% endif %}{% endif %}"
)


@contextmanager
def serving(folder, path, template):
    """The address of the one named by $LLAMA_SERVER or on the PATH."""
    program = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("llama-server is not installed.")
    write_gguf(folder, path, template)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --threads 1 --parallel 2 --ctx-size 512 --log-disable"
    )
    with subprocess.Popen([program, "--model", path, *options.split()]) as process:
        try:
            for _ in range(600):
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()
            path.unlink()


def with_a_tiny_network(source, folder):
    """Save a model's tokeniser with a random network that mostly says numbers. Return both."""
    tokeniser = transformers.AutoTokenizer.from_pretrained(source)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(source / name, folder)
    config = json.loads((source / "config.json").read_bytes())
    config |= {"hidden_size": 64, "intermediate_size": 32, "num_hidden_layers": 2}
    config |= {"num_attention_heads": 2, "num_key_value_heads": 1, "tie_word_embeddings": False}
    torch.manual_seed(0)
    settings = transformers.LlamaConfig(**config | {"initializer_range": 0.1})
    network = transformers.LlamaForCausalLM(settings).float().requires_grad_(False)
    # The first unit is about 8 whatever the token, so its weights in the last layer act as a bias.
    network.model.embed_tokens.weight.normal_()[:, 0] = 10
    bias = network.lm_head.weight[:, 0].fill_(-2)
    bias[tokeniser.encode("150. is<|im_end|>")] = 0
    network.save_pretrained(folder)
    (folder / "config.json").write_text(json.dumps(config))
    return tokeniser, network


def test_a_thinking_template_gives_the_model_s_own_probabilities(
    chat_model, record, tmp_path, monkeypatch
):
    tokeniser, network = with_a_tiny_network(fetch(chat_model[3:]), tmp_path)

    def truth(prompt, reply):
        start, rest = tokeniser.encode(prompt), tokeniser.encode(reply)
        with torch.no_grad():
            rows = network(torch.tensor([start + rest])).logits[0, len(start) - 1 : -1].softmax(-1)
        return pytest.approx(rows[range(len(rest)), rest].prod().item(), rel=0.03)

    prompt = f"<|im_start|>user\n{QUESTION}<|im_end|>\n<|im_start|>assistant\n"
    with serving(tmp_path, tmp_path / "smol.gguf", THINKING) as url:
        part = record("any name", server=url, prompt=MESSAGES, max_tokens=2, steps=41, parallel=2)
        for text, reply in [("1", "1<|im_end|>"), ("1.", "1."), ("10", "10"), ("5.", "5.")]:
            assert float(part.box(text).volume) == truth(prompt, reply)
        assert part.recording.model == "smol.gguf"
        completed = record("smol", server=url, prompt="The cat", max_tokens=1, parallel=2)
        assert float(completed.box(" is").volume) == truth("The cat", " is")

        def by_text(*arguments):
            return [route for route in routes(*arguments) if not route.is_by_ids][:1]

        monkeypatch.setattr(source, "routes", by_text)
        with pytest.raises(ArielError, match="empty think block"):
            record("smol", server=url, prompt=MESSAGES, steps=1, parallel=2)
