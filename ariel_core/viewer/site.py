"""A static site: one page, and a folder of the files that it fetches."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from ariel_core import files
from ariel_core.bundled import GALLERY
from ariel_core.engine.browser_file import runs_in_a_browser
from ariel_core.engine.game import secret_of
from ariel_core.errors import Advice, ArielError, located
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, part_of
from ariel_core.recordings.making.explorer import Focus
from ariel_core.spaces.loading import open_files, open_language
from ariel_core.training.own_text import plan
from ariel_core.viewer import learning
from ariel_core.viewer.page import described, gallery_offers, page, without_python
from ariel_core.viewer.saving import recorded
from ariel_core.viewer.stored_pictures import stored_pictures

GAMES = 100  # for each model
_FOLDER = "ariel-files"
_OURS = re.compile(r"[0-9a-f]{16}\.(bin|json)")


def require_place(out: Path, *, force: bool) -> None:
    """Refuse a bad place for a site before the work."""
    if out.exists() and not out.is_dir():
        raise ArielError(f"'{out}' is a file. Name a folder for the site.")
    if not force and out.exists() and not all(map(_is_unfinished, out.iterdir())):
        cause = f"'{out}' is not empty."
        raise ArielError(Advice(cause, " Choose another folder, or ", files.OVERWRITE))
    files.require_room_for(out / "index.html")


def _is_unfinished(path: Path) -> bool:
    """Whether an export that was interrupted could have left this. Its page is written last."""
    if path.name == _FOLDER and path.is_dir():
        return all(_OURS.fullmatch(p.name) or files.is_leftover(p) for p in path.iterdir())
    return files.is_leftover(path)


def export(languages: Mapping[str, TextModel], out: Path, progress: Progress, steps: int) -> None:
    """Write a site of these models. One that a browser cannot run is recorded, in `steps` steps.

    An earlier export is replaced, and all other files in the folder stay.
    """
    share, playable = 0.5 / len(languages), dict(languages)
    for i, (name, language) in enumerate(languages.items()):
        if not runs_in_a_browser(language):
            part = part_of(progress, i * share, share, name)
            with located(name):
                playable[name] = recorded(language, Focus(), steps, part)
    index, fetched = _build(playable, part_of(progress, 0.5, 0.5))
    with files.writing(out):
        (folder := out / _FOLDER).mkdir(parents=True, exist_ok=True)
        for name, content in fetched.items():
            files.write_atomically(folder / name, content)
        files.write_atomically(out / "index.html", index)  # until now, an earlier site was whole
        for path in folder.iterdir():
            if _OURS.fullmatch(path.name) and path.name not in fetched:
                path.unlink()
        files.remove_leftovers(out)
        files.remove_leftovers(folder)


def _build(
    languages: Mapping[str, TextModel], progress: Progress
) -> tuple[bytes, dict[str, bytes]]:
    """Return the page, and its files. Each is named by its content, so no cache goes stale."""
    fetched: dict[str, bytes] = {}

    def store(content: bytes, suffix: str = "bin") -> str:
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
        fetched[name] = content
        return f"{_FOLDER}/{name}"

    def store_json(picture: object) -> str:
        return store(json.dumps(picture, separators=(",", ":")).encode(), "json")

    def packed(language: TextModel) -> dict[str, object]:
        return {"file": store(without_python(language) or b""), **described(language)}

    models = {name: {"name": name, **packed(language)} for name, language in languages.items()}
    for i, (name, language) in enumerate(languages.items()):
        progress(0.5 * i / len(models), "choosing the games' sentences")
        if not language.has_gaps:
            models[name]["secrets"] = [secret_of(language, n) for n in range(1, GAMES + 1)]
    for offer in gallery_offers():
        shipped = packed(open_language(GALLERY / (name := str(offer["name"]))))
        if models.setdefault(name, shipped)["file"] == shipped["file"]:  # or a folder has its name
            models[name] |= offer
    progress(0.5, "drawing the comparisons")
    pictures = stored_pictures(store_json) | {"learning": learning.stored_page(store_json)}
    blank = open_files(plan(["blank"], "counts").run(None))
    assert isinstance(blank, TextModel)
    site = {"games": GAMES, "pictures": pictures, "blank": packed(blank)["file"]}
    progress(1.0, "done")
    first = described(next(iter(languages.values())))
    data = {"models": list(models.values()), "opening": "", "site": site}
    return page(data, first.get("title", "")), fetched
