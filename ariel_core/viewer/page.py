"""The viewer as one HTML page. `web/hosts/page.tsx` is the other end."""

import html
import json
import textwrap
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from string import Template

from ariel_core.bundled import gallery
from ariel_core.engine.browser_file import pack
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import shipped_name
from ariel_core.viewer import BUNDLE

# What each shipped language model is, for a menu.
SUMMARIES = {
    "questions": "asked about photos",
    "abc": "eight sentences of letters",
    "toy": "questions from a grammar",
    "questions-kerbs": "with a KerBS head",
    "questions-mos": "with a mixture of softmaxes",
    "toy-gumbel": "tuned as a Gumbel GAN",
    "toy-seqgan": "tuned as a SeqGAN",
}


def page(data: Mapping[str, object], title: str = "") -> bytes:
    """Return the page. Each "<" of the data is escaped, so no word can end its script."""
    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    title = html.escape(title or "AriEL: a map of sentences")
    return template.substitute(viewer=BUNDLE.read_text("utf-8"), data=text, title=title).encode()


def data_url(content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"


def without_python(language: TextModel) -> bytes | None:
    """Pack a model for a page that has no server, and so no parser to colour by."""
    return pack(replace(language, grammar=None))


def described(language: TextModel) -> dict[str, str]:
    """Return what a page says of a model before it is opened: its credit, title and summary."""
    title = language.caption and language.caption.title
    shipped = language.files and shipped_name(language.files)
    said = {"credit": language.data_credit, "summary": SUMMARIES.get(shipped or "", "")}
    return said | ({"title": title} if title else {})


def title_of(language: TextModel) -> str:
    """Return what a map is a map of: the prompt, the model and the reshaping."""
    said = [
        text
        for prompt in language.prompt_parts
        for text in ([prompt] if isinstance(prompt, str) else [turn["content"] for turn in prompt])
    ]
    prompt = textwrap.shorten(" ".join(said), 120, placeholder=" …")
    shaping = language.shaping.in_words()
    name = (language.caption and language.caption.title) or language.name.rpartition("/")[2]
    return " · ".join(filter(None, [prompt and f"“{prompt}”", name, ", ".join(shaping)]))


def gallery_offers() -> list[dict[str, object]]:
    """Return the shipped recordings, each as an `Offer` of `web/view/view.ts`."""
    return [
        {
            "name": name,
            "choices": recipe["choices"],
            "gallery": {
                "prompt": recipe["prompt"],
                "model": recipe["model"].rpartition("/")[2],
                "notice": recipe["notice"],
                "versus": recipe.get("versus", ""),
            },
        }
        for name, recipe in gallery().items()
    ]
