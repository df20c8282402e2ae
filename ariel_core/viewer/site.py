"""A static site: one page, and a folder of the files that it fetches."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from ariel_core.errors import ArielError, located
from ariel_core.files import require_room_for, write_atomically
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress
from ariel_core.search.game import secret_of
from ariel_core.spaces.loading import open_files
from ariel_core.training.own_text import plan
from ariel_core.viewer.galleries import galleries
from ariel_core.viewer.page import credit, page, without_python

GAMES = 100  # for each model
_FOLDER = "ariel-files"
_OURS = re.compile(r"[0-9a-f]{16}\.(bin|json)")


def export(
    languages: Mapping[str, TextModel], out: Path, progress: Progress, *, force: bool
) -> None:
    """With `force`, an earlier export is replaced, and all other files in the folder stay."""
    if out.exists() and not out.is_dir():
        raise ArielError(f"'{out}' is a file. Name a folder for the site.")
    if not force and out.exists() and any(out.iterdir()):
        raise ArielError(f"'{out}' is not empty. Choose another folder, or add --force.")
    require_room_for(out / "index.html")
    index, files = _build(languages, progress)
    folder = out / _FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_atomically(folder / name, content)
    write_atomically(out / "index.html", index)  # until now, an earlier site was still whole
    for path in folder.iterdir():
        if _OURS.fullmatch(path.name) and path.name not in files:
            path.unlink()


def _build(
    languages: Mapping[str, TextModel], progress: Progress
) -> tuple[bytes, dict[str, bytes]]:
    """The page, and its files. Each is named by its content, so no cache can hold a stale one."""
    files: dict[str, bytes] = {}

    def store(content: bytes, suffix: str = "bin") -> str:
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
        files[name] = content
        return f"{_FOLDER}/{name}"

    models: list[dict[str, object]] = []
    for name, language in languages.items():
        with located(name):
            file = store(without_python(language, "Leave it out, or show it with `ariel app`."))
        models.append({"name": name, "file": file, "credit": credit(language)})
    for i, (model, language) in enumerate(zip(models, languages.values(), strict=True)):
        progress(0.5 * i / len(models), "choosing the games' sentences")
        model["secrets"] = [secret_of(language, n) for n in range(1, GAMES + 1)]
    progress(0.5, "drawing the comparisons")
    pictures = galleries(lambda picture: store(json.dumps(picture).encode(), "json"))
    blank = open_files(plan(["blank"], "counts").run(None))
    assert isinstance(blank, TextModel)
    site = {"games": GAMES, "galleries": pictures, "blank": store(without_python(blank, ""))}
    progress(1.0, "done")
    return page({"models": models, "opening": "", "site": site}), files
