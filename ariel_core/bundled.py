"""Where the shipped models and the app are: inside the package in a wheel, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "pretrained").is_dir() else _PACKAGE.parent

PRETRAINED = _ROOT / "pretrained"
APP = _ROOT / "app"
RESULTS = APP / "results"


def shipped_names() -> list[str]:
    return sorted(card.parent.name for card in PRETRAINED.glob("*/model.json"))
