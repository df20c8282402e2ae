"""The viewer as one HTML page. `web/hosts/page.tsx` is the other end."""

import html
import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from string import Template

from ariel_core.bundled import gallery
from ariel_core.engine.browser_file import pack
from ariel_core.models.text_model import TextModel
from ariel_core.viewer import BUNDLE


def page(data: Mapping[str, object], title: str = "") -> bytes:
    """With every "<" escaped, no word in the data can end the script that holds it."""
    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    title = html.escape(title or "AriEL: a map of sentences")
    return template.substitute(viewer=BUNDLE.read_text("utf-8"), data=text, title=title).encode()


def data_url(content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"


def without_python(language: TextModel) -> bytes | None:
    """A model's file for a page that has no server, and so no parser to colour by."""
    return pack(replace(language, grammar=None))


def described(language: TextModel) -> dict[str, str]:
    """What a page says of a model before it is opened: its title, and the credit for its data."""
    title = language.caption and language.caption.title
    return {"credit": language.data_credit} | ({"title": title} if title else {})


def gallery_offers() -> list[dict[str, object]]:
    """The shipped recordings, as `web/view/view.ts` has an `Offer`."""
    return [
        {
            "name": name,
            "gallery": {
                "prompt": recipe["prompt"],
                "model": recipe["model"].rpartition("/")[2],
                "notice": recipe["notice"],
                "versus": recipe.get("versus", ""),
            },
        }
        for name, recipe in gallery().items()
    ]
