"""The viewer as one HTML page. `web/hosts/page.tsx` is the other end."""

import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from string import Template

from ariel_core.errors import ArielError
from ariel_core.mapping.package import pack
from ariel_core.models.text_model import TextModel
from ariel_core.viewer import BUNDLE


def page(data: Mapping[str, object]) -> bytes:
    """With every "<" escaped, no word in the data can end the script that holds it."""
    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    viewer = data_url(BUNDLE.read_bytes(), "text/javascript")
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return template.substitute(viewer=viewer, data=text).encode()


def data_url(content: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def without_python(language: TextModel, way_out: str) -> bytes:
    """A model's file for a page that has no server, and so no parser to colour by."""
    if content := pack(replace(language, grammar=None)):
        return content
    files = language.files
    if files is None:
        reason = "it is a hub model" if language.is_slow else "it is a Python function"
    elif files.card.shape.kind not in ("counts", "lstm"):
        reason = f"a browser runs only counts and the plain LSTM, and it is {files.card.shape.kind}"
    elif language.max_tokens:
        reason = "a page cannot hold its max_tokens"
    else:
        reason = "it is too large for a browser, or its weights are not float16"
    raise ArielError(f"This model needs Python: {reason}. {way_out}")


def credit(language: TextModel) -> str:
    """For public data. A page of the user's own text, or of ours, needs none."""
    data = language.files.card.data if language.files else None
    return f"{data.name}. {data.licence}." if data and "©" in data.licence else ""
