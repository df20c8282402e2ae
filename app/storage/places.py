"""Where the server keeps things. No visitor is shown any of these paths."""

import json
import os
import re
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from ariel_core.bundled import APP

TEACHERS: dict[str, str] = json.loads(os.environ.get("ARIEL_MODELS", "{}"))  # from `ariel app`
_RANDOM_NAME = r"[/\\](?:ariel-|yours-|\.draft-)[\w-]+"


def visitors_models() -> Path:
    data = os.environ.get("ARIEL_DATA") or user_data_path("ariel-explorer", appauthor=False)
    return Path(data, "models")


def without_paths(message: str) -> str:
    """Return a message with "…" in place of each folder of the server's that it names."""
    roots = [visitors_models(), Path(tempfile.gettempdir()), APP.parent, Path.home()]
    roots += (Path(folder).parent for folder in TEACHERS.values())
    paths = {str(path) for root in roots for path in (root.absolute(), root.resolve())}
    longest_first = sorted((path for path in paths if Path(path).name), key=len, reverse=True)
    known = "|".join(map(re.escape, longest_first))
    return re.sub(rf"(?<!\w)(?:{known})(?:{_RANDOM_NAME})*(?![\w-])", "…", message)
