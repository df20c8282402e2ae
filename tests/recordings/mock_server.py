"""A server for a tiny language, which can be given each fault that real servers have."""

import json
import math
import random
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ariel_core.models.sources.hub.subwords import BYTE_OF

END, OTHER = b"<|im_end|>", b"<|other|>"  # special tokens. The second ends nothing
HALF, REST = b"\xf0\x9f", b"\x8d\x8e"  # of an apple
LANGUAGE = {  # after each text. Any other is ended, and what is missing from 1 is not listed
    b"": {b"A": 0.5, b"Pear": 0.3, HALF: 0.1},
    b"A": {b" fig": 0.6, END: 0.2, b" ": 0.1},
    b"A ": {b"1": 1.0},
    b"A fig": {END: 0.75, b".": 0.25},
    HALF: {REST: 1.0},
}
STANDARD = {"model", "messages", "prompt", "max_tokens", "logprobs", "top_logprobs", "temperature"}
_CHARACTERS = {byte: character for character, byte in BYTE_OF.items()}
SPELLINGS = {
    "plain": lambda piece: piece,
    "stripped": lambda piece: piece.lstrip(b" "),
    "sentencepiece": lambda piece: piece.replace(b" ", "▁".encode()),
    "byte-level": lambda piece: "".join(map(_CHARACTERS.get, piece)).encode(),
    "vllm": lambda piece: piece if piece.decode(errors="ignore").encode() == piece else b"",
}


class Mock(ThreadingHTTPServer):
    """Each attribute is one way in which a server may differ."""

    request_queue_size = 64
    language = LANGUAGE
    misread = None  # the language after a begun reply, to which the template adds four tokens
    api = "openai"  # or "llama.cpp" or "vllm", which can be asked by ids
    spelling, labels, ends = "plain", (), (END,)  # `labels` pairs a token with what it is called
    statuses = ()  # that it answers with first, when asked for tokens
    delay = 0
    lasts = math.inf  # requests
    listed = most_allowed = 40
    top_k = None  # its own, which it applies before it reports
    has_logprobs = continues = has_usage = heeds_top_k = lists_last = True
    must_be_asked = strips = has_old_layout = is_greedy = is_strict = drops_first_space = False
    lists_zeros = needs_positive_top_k = False
    models = answers_as = redirect = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.seen, self.headers = f"http://127.0.0.1:{self.server_port}/v1", [], []
        self.busy = self.most_busy = 0

    def handle_error(self, *_):
        """A client that has timed out has hung up."""

    @property
    def pieces(self):
        """By their ids. The first stands for the whole prompt."""
        rows = [*self.language.values(), *(self.misread or {}).values()]
        return [b">", b"a", *sorted({END}.union(*rows))]

    def split(self, text):
        """The longest token first."""
        if not text:
            return []
        piece = max((p for p in self.pieces if text.startswith(p)), key=len, default=text[:1])
        return [piece, *self.split(text[len(piece) :])]

    def answer(self, path, body):
        match path, self.api:
            case "/v1/models", _ if self.models:
                return 200, {"data": [{"id": name} for name in self.models]}
            case "/apply-template", "llama.cpp":
                return 200, {"prompt": ">" + begun(body)}
            case "/tokenize", "llama.cpp":
                return 200, {"tokens": self.ids(body.get("content", ""))}
            case "/tokenize", "vllm" if "content" not in body:
                return 200, {"tokens": self.ids(body.get("prompt") or ">" + begun(body))}
            case "/detokenize", "llama.cpp" | "vllm":
                text = b"".join(self.pieces[i] for i in body["tokens"]).decode(errors="replace")
                return 200, {"prompt" if self.api == "vllm" else "content": text}
            case "/completion", "llama.cpp":
                return self.complete_as_llama(body)
            case "/v1/completions" | "/v1/chat/completions", _:
                return self.complete(body)
        return 404, {"error": {"message": "not found"}}

    def ids(self, text):
        return [self.pieces.index(piece) for piece in self.split(text.encode())]

    def read(self, body):
        """The text that the model goes on from, its language there, and the prompt's length."""
        if isinstance(ids := body.get("prompt"), list):
            return b"".join(self.pieces[i] for i in ids[1:]), self.language, len(ids)
        text = (body["prompt"][1:] if "prompt" in body else begun(body)).encode()
        text = text.strip() if self.strips else text
        text = b" " + text if text and self.drops_first_space else text
        read = 10 + len(self.split(text))
        if text and not (
            body.get("continue_final_message") if self.must_be_asked else self.continues
        ):
            return b"", self.language, read + 5
        if text and self.misread:
            return text, self.misread, read + 4
        return text, self.language, read

    def write(self, body, length, bias):
        """Each token that is drawn, with the tokens that are listed there."""
        text, language, _ = self.read(body)
        draws, written = random.Random(body.get("seed", len(self.seen))), []
        top_k = body.get("top_k", self.top_k) if self.heeds_top_k else self.top_k
        top_k = self.top_k if self.needs_positive_top_k and top_k <= 0 else top_k
        while len(written) < length and not (written and written[-1][0] in self.ends):
            row = language.get(text, {self.ends[0]: 1.0})
            if top_k and top_k > 0:
                kept = sorted(row, key=row.get, reverse=True)[:top_k]
                zeros = dict.fromkeys(row if self.lists_zeros else (), 0)
                row = zeros | {piece: row[piece] / sum(map(row.get, kept)) for piece in kept}
            weights = [p ** (1 / body["temperature"]) for p in row.values()]
            drawn = max(row, key=row.get) if self.is_greedy else draws.choices([*row], weights)[0]
            drawn = self.pieces[int(next(iter(bias)))] if bias else drawn
            written.append((drawn, row))
            text += drawn
        shown = b"".join(piece for piece, _ in written if piece not in (*self.ends, OTHER))
        return written, shown.decode(errors="replace"), written[-1][0] in self.ends

    def entries(self, written, wanted, entry):
        def one(piece, row):
            return entry(piece) | {"logprob": math.log(row[piece]) if row.get(piece) else -9999}

        most = min(wanted, self.listed)
        return [
            one(drawn, row) | {"top_logprobs": [one(piece, row) for piece in list(row)[:most]]}
            for drawn, row in written
        ]

    def complete(self, body):
        wanted = body.get("top_logprobs") or body["logprobs"]
        if wanted > self.most_allowed:
            return 400, {"error": {"message": "too many logprobs"}}
        if self.is_strict and body.keys() - STANDARD:
            return 400, {"error": {"message": "unknown parameter"}}

        def entry(piece):
            if body.get("return_tokens_as_token_ids") and self.api == "vllm":
                return {"token": f"token_id:{self.pieces.index(piece)}"}
            label = dict(self.labels).get(piece, SPELLINGS[self.spelling](piece))
            return {"token": label.decode(errors="replace"), "bytes": list(label)}

        written, text, has_stopped = self.write(body, body["max_tokens"], body.get("logit_bias"))
        if self.drops_first_space and not begun(body):
            text = text.removeprefix(" ")
        written = written[:-1] if has_stopped and not self.lists_last else written
        logprobs = {"content": (content := self.entries(written, wanted, entry))}
        if self.has_old_layout or (self.api == "vllm" and "prompt" in body):
            logprobs = {
                "tokens": [each["token"] for each in content],
                "token_logprobs": [each["logprob"] for each in content],
                "top_logprobs": [
                    {e["token"]: e["logprob"] for e in c["top_logprobs"]} for c in content
                ],
            }
        choice = {"text": text} if "prompt" in body else {"message": {"content": text}}
        choice["logprobs"] = logprobs if self.has_logprobs else None
        choice["finish_reason"] = "stop" if has_stopped else "length"
        usage = {"prompt_tokens": self.read(body)[2]} if self.has_usage else None
        return 200, {"choices": [choice], "usage": usage, "model": self.answers_as or body["model"]}

    def complete_as_llama(self, body):
        def entry(piece):
            label = b"" if piece in (*self.ends, OTHER) else piece
            return {"id": self.pieces.index(piece), "token": "", "bytes": list(label)}

        bias = dict(body.get("logit_bias", ()))
        written, text, has_stopped = self.write(body, body["n_predict"], bias)
        if "\ufffd" in text:
            return 500, {"error": {"message": "Failed to parse input"}}
        return 200, {
            "content": text,
            "completion_probabilities": self.entries(written, body["n_probs"], entry),
            "stop_type": "eos" if has_stopped else "limit",
            "tokens_evaluated": len(body["prompt"]),
        }


def begun(body):
    last = body.get("messages", [{"role": "user"}])[-1]
    return last["content"] if last["role"] == "assistant" else ""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        mock.headers.append((self.path, self.headers))
        if asks := "completion" in self.path:
            mock.seen.append(body)
        number, mock.busy = len(mock.seen), mock.busy + 1
        time.sleep(mock.delay)
        mock.most_busy, mock.busy = max(mock.most_busy, mock.busy), mock.busy - 1
        if number > mock.lasts:
            return
        status, answer = mock.answer(self.path, body)
        if asks and number <= len(mock.statuses):
            status = mock.statuses[number - 1]
            answer = {"error": {"message": f"no, {self.headers['Authorization']}"}}
        self.send_response(307 if mock.redirect else status)
        self.send_header("Location", mock.redirect or "")
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass
