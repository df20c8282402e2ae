"""A server as the source: a mock with each fault that servers have, and the real `llama-server`."""

import json
import math
import os
import runpy
import shutil
import socket
import subprocess
import threading
import time
import urllib.request
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import ariel_core
from ariel_core import UNEXPLORED, ArielError, ArielWarning
from ariel_core.models.hub.fetching import fetch
from ariel_core.recording import client

MESSAGES = [{"role": "user", "content": "Name a fruit."}]
LANGUAGE = {  # after each text; "" is the end, and what is missing from 1 is not listed
    "": {"A": 0.5, "Pear": 0.3, b"\xf0\x9f": 0.1},
    "A": {" fig": 0.6, "": 0.2, " ": 0.1},
    "A ": {"1": 1.0},
    "A fig": {"": 0.75, ".": 0.25},
}


class Mock(ThreadingHTTPServer):
    """Each attribute is one way in which a server may differ."""

    statuses = ()  # that it answers with first
    delay = 0
    listed = most_allowed = 40
    has_logprobs = continues = has_usage = True
    must_be_asked = strips = has_old_layout = False
    end = ""
    lasts = math.inf  # requests

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.seen = f"http://127.0.0.1:{self.server_port}/v1", []
        self.busy = self.most_busy = 0

    def handle_error(self, *_):
        """A client that has timed out has hung up."""

    def answer(self, body):
        wanted = body.get("top_logprobs") or body["logprobs"]
        if wanted > self.most_allowed:
            return 400, {"error": {"message": "too many logprobs"}}
        last = body.get("messages", [{"role": "assistant", "content": body.get("prompt", "")[1:]}])
        text = last[-1]["content"] if last[-1]["role"] == "assistant" else ""
        text = text.rstrip() if self.strips else text
        read = 10 + sum(text.startswith(start) for start in ["A", "A ", "A 1", "A fig.", "Pear"])
        if text and not (
            body.get("continue_final_message") if self.must_be_asked else self.continues
        ):
            text, read = "", read + 5
        content = []
        while len(content) < body["max_tokens"] and text is not None:
            listed = list(LANGUAGE.get(text, {"": 1.0}).items())[: min(wanted, self.listed)]
            entries = [self.entry(*each) for each in listed]
            content.append(entries[0] | {"top_logprobs": entries})
            text = text + listed[0][0] if listed[0][0] else None
        logprobs = {"content": content}
        if self.has_old_layout:
            logprobs = {
                "tokens": [each["token"] for each in content],
                "top_logprobs": [
                    {e["token"]: e["logprob"] for e in c["top_logprobs"]} for c in content
                ],
            }
        choice = {"logprobs": logprobs if self.has_logprobs else None}
        return 200, {
            "choices": [choice],
            "usage": {"prompt_tokens": read} if self.has_usage else None,
        }

    def entry(self, token, share):
        piece = token if isinstance(token, bytes) else (token or self.end).encode()
        text = piece.decode(errors="replace")
        return {"token": text, "bytes": list(piece), "logprob": math.log(share)}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.seen.append((self.headers["Authorization"], body))
        number, mock.busy = len(mock.seen), mock.busy + 1
        time.sleep(mock.delay)
        mock.most_busy, mock.busy = max(mock.most_busy, mock.busy), mock.busy - 1
        if number > mock.lasts:
            return
        status, answer = mock.answer(body)
        if number <= len(mock.statuses):
            status = mock.statuses[number - 1]
            answer = {"error": {"message": f"no, {self.headers['Authorization']}"}}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mock():
    with Mock() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def ask(mock, record):
    def ask(habits=(), **options):
        vars(mock).update(habits)
        return record("fruit", **{"server": mock.url, "prompt": MESSAGES, "steps": 400} | options)

    return ask


def share(part, text):
    return pytest.approx(float(part.box(text).volume), rel=1e-6)


@pytest.mark.parametrize(
    "habits",
    [
        {},
        {"statuses": [429, 500, 503]},
        {"most_allowed": 20, "must_be_asked": True, "end": "<|im_end|>"},  # as vLLM
        {"has_usage": False},
    ],
    ids=str,
)
def test_each_reply_has_its_probability_and_the_rest_is_unexplored(ask, habits):
    part = ask(habits)
    found = [share(part, text) for text in ("A", "A fig", "A fig.", "A 1", "Pear")]
    assert found == [0.1, 0.225, 0.075, 0.05, 0.3]
    assert part.recording.unexplored == pytest.approx(0.1 + 0.1 + 0.05)
    assert part.decode([[0.85, 0.5], [0.95, 0.5], [0.1, 0.99]]) == [
        UNEXPLORED,  # half a character, which cannot be sent back
        UNEXPLORED,
        f"A{UNEXPLORED}",
    ]


@pytest.mark.parametrize("has_old_layout", [False, True])
def test_a_plain_prompt_is_completed(ask, has_old_layout):
    assert share(ask({"has_old_layout": has_old_layout}, prompt=">"), "A fig") == 0.225


def test_a_begun_reply_is_continued(ask):
    assert share(ask(prompt=[*MESSAGES, {"role": "assistant", "content": "A"}]), " fig") == 0.45


def test_with_fewer_tokens_than_were_asked_for_more_is_unexplored(ask):
    part = ask({"listed": 1})
    assert (share(part, "A fig"), part.recording.finished) == (0.225, pytest.approx(0.225))
    with pytest.raises(ArielError, match="unknown"):
        part.box("Pear")


def test_a_prefix_that_the_server_reads_otherwise_is_left_unexplored(ask):
    part = ask({"strips": True})
    assert share(part, "A fig") == 0.225
    with pytest.raises(ArielError, match="only as far as 'A '"):
        part.box("A 1")


@pytest.mark.parametrize(
    ("habits", "message"),
    [
        ({"statuses": [429] * 9}, "answered 429.*fewer requests"),
        ({"statuses": [500] * 9}, "answered 500"),
        ({"statuses": [401]}, "OPENAI_API_KEY"),
        ({"statuses": [200]}, "does not answer as OpenAI's API does"),
        ({"most_allowed": 0}, "too many logprobs"),
        ({"has_logprobs": False}, "no log probabilities"),
        ({"continues": False}, "starts a new turn"),
        ({"continues": False, "has_usage": False}, "starts a new turn"),
    ],
    ids=str,
)
def test_a_server_that_would_be_recorded_wrongly_is_refused(ask, habits, message, tmp_path):
    with pytest.raises(ArielError, match=message):
        ask(habits, out=tmp_path / "part")
    assert not (tmp_path / "part").exists()


def test_a_time_out(ask, monkeypatch):
    monkeypatch.setattr(client, "_RETRIES", 0)
    with pytest.raises(ArielError, match=r"did not answer within 0.05 seconds"):
        ask({"delay": 0.5}, timeout=0.05)


def test_a_run_whose_server_goes_away_is_kept_and_continued(mock, ariel, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "_RETRIES", 0)
    command = ["record", "--model", "fruit", "--server", mock.url, "--out", tmp_path]
    command += ["--chat", "--prompt", "Name a fruit."]
    mock.lasts = 13
    stopped = ariel(*command)
    assert stopped.exit_code == 1
    assert "cannot be reached" in stopped.stderr
    first = ariel_core.load(tmp_path, dim=2)
    mock.lasts = math.inf
    assert "75.0% holds finished texts" in ariel(*command).stderr
    assert ariel_core.load(tmp_path, dim=2).box("Pear") == first.box("Pear")


def test_the_library_gives_what_it_has_with_a_warning(ask, monkeypatch):
    monkeypatch.setattr(client, "_RETRIES", 0)
    with pytest.warns(ArielWarning, match="resume="):
        first = ask({"lasts": 11})
    assert ask({"lasts": math.inf}, resume=first).recording.finished == pytest.approx(0.75)


def test_requests_go_in_parallel_and_the_key_is_never_kept(ask, mock, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    ask({"delay": 0.05}, out=tmp_path, template_options={"enable_thinking": False})
    assert mock.most_busy > 1
    key, body = mock.seen[-1]
    assert (key, body["chat_template_kwargs"]) == ("Bearer sk-secret", {"enable_thinking": False})
    card = (tmp_path / "model.json").read_text()
    assert "secret" not in card
    assert "127.0.0.1" not in card
    with pytest.raises(ArielError, match="no, Bearer …"):
        ask({"statuses": [401] * 999})


@pytest.fixture
def llama_server(chat_model, tmp_path):
    """The one named by $LLAMA_SERVER or on the PATH, serving SmolLM2-135M-Instruct."""
    program = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("llama-server is not installed.")
    write_gguf = runpy.run_path(Path(__file__).with_name("gguf_model.py"))["write_gguf"]
    write_gguf(fetch(chat_model[3:]), model := tmp_path / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --threads 1 --parallel 2 --ctx-size 512 --log-disable"
    )
    with subprocess.Popen([program, "--model", model, *options.split()]) as process:
        for _ in range(600):
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/v1"
        process.kill()
    model.unlink()


def test_llama_server_agrees_with_transformers(llama_server, chat_model, record):
    question = "Pick a random number from 1 to 10. Answer with the number only."
    asked = {"prompt": [{"role": "user", "content": question}], "max_tokens": 4}
    part = record("smol", server=llama_server, steps=12, **asked)
    live = ariel_core.load(chat_model, dim=2, **asked)
    for ask in (lambda s: s.box("1"), lambda s: s.given("1", max_tokens=1).box(".")):
        assert float(ask(part).volume) == pytest.approx(float(ask(live).volume), rel=0.03)
    completed = record("smol", server=llama_server, prompt="The cat", max_tokens=1, steps=1)
    assert 0.5 < completed.recording.cut_off < 1
