"""Where the shipped models, results and app are: inside a wheel, or beside the package."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "pretrained").is_dir() else _PACKAGE.parent

PRETRAINED = _ROOT / "pretrained"
GALLERY = PRETRAINED / "gallery"
APP = _ROOT / "app"
RESULTS = _ROOT / "results"


def shipped_names() -> list[str]:
    return sorted(card.parent.name for card in PRETRAINED.glob("*/model.json"))


@cache
def gallery() -> dict[str, dict[str, Any]]:
    """Return the shipped recordings by name, each with its recipe and a line on what to notice."""
    return tomllib.loads((GALLERY / "recipes.toml").read_text("utf-8"))
