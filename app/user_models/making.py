"""How a visitor gets a model: by counting, from a grammar, by training, or from a download."""

import json
import re
import unicodedata
from functools import partial
from pathlib import Path, PurePath
from typing import BinaryIO

from ariel_core import ArielError, RivalSpace
from ariel_core.corpus.text import SourceText, counted
from ariel_core.errors import located
from ariel_core.models import archive
from ariel_core.models.archive import models_in
from ariel_core.models.caption import Caption
from ariel_core.spaces.loading import open_folder
from ariel_core.training.own_text import plan_for
from jobs import watch
from jobs.queue import Job
from jobs.turns import in_turn
from maps import drafts
from storage import scratch, store
from user_models.grammars import Draft

SLOT = watch.Slot("your_text", "Your model")


def add_counts(
    owner: str,
    text: SourceText,
    keep_case: bool = False,
    caption: Caption | None = None,
    order: int | None = None,
) -> store.StoredModel:
    """Make and store a table of counts or, with an order, an n-gram model."""
    store.require_room(owner)
    kind = "ngram" if order else "counts"
    job, (text,) = plan_for([text], kind, order=order, keep_case=keep_case)
    with scratch.folder() as folder:
        job.adjusted(None, None, caption=caption).run(folder)
        _write_text(folder, text)
        title = (f"{order}-gram " if order else "") + _title(text, caption)
        summary = _summary(f"A {order}-gram model" if order else "Counts", text)
        return store.add(owner, folder, title, summary)


def start_training(
    owner: str, text: SourceText, keep_case: bool, caption: Caption | None, with_rivals: bool
) -> None:
    store.require_room(owner)
    _, (text,) = plan_for([text], "lstm", keep_case=keep_case)  # so it refuses now, and not later
    summary = _summary("An LSTM and the three rivals" if with_rivals else "An LSTM", text)
    asked = {"with_rivals": with_rivals, "keep_case": keep_case, "caption": caption}
    job = Job("train", asked, partial(_keep, owner, _title(text, caption), summary))
    _write_text(job.folder, text)
    SLOT.start(job)


def add_grammar(owner: str, draft: Draft) -> store.StoredModel:
    store.require_room(owner)
    with scratch.folder() as folder:
        drafts.get(drafts.add(draft.rules, draft.max_length)).save(folder)
        return store.add(owner, folder, draft.title, "A grammar, as it was written.")


def start_experiment(owner: str, draft: Draft) -> None:
    store.require_room(owner)
    summary = "An LSTM and the three rivals, from a grammar's samples."
    asked = {"rules": draft.rules, "max_length": draft.max_length}
    SLOT.start(Job("replicate", asked, partial(_keep, owner, draft.title, summary)))


def add_zip(owner: str, file: BinaryIO, name: str) -> store.StoredModel:
    store.require_room(owner)
    with scratch.folder() as folder:
        title = archive.unpack(file, folder)
        with located("The zip file"):
            opened = in_turn(lambda: [open_folder(Path(m)) for m in models_in(folder).values()])
        if isinstance(opened[0], RivalSpace):
            raise ArielError(
                "This is an AE, a VAE or a Transformer. The map needs a language model."
            )
        caption = opened[0].caption or Caption()
        titles = (_plain(each, most=50) for each in (title, caption.title, PurePath(name).stem))
        title = next(filter(None, titles), "my model")
        return store.add(owner, folder, title, "Loaded from a zip file.")


def _keep(owner: str, title: str, summary: str, job: Job) -> store.StoredModel:
    return store.add(owner, job.folder / "model", title, summary)


def _write_text(folder: Path, text: SourceText) -> None:
    with scratch.writing(), (folder / archive.TEXT).open("w", encoding="utf-8") as file:
        for sentence, label in zip(text.sentences, text.labels, strict=True):
            record = {"text": sentence} | ({"label": label} if label else {})
            print(json.dumps(record, ensure_ascii=False), file=file)


def _title(text: SourceText, caption: Caption | None) -> str:
    return _plain(caption.title if caption else "") or title_of(text.name)


def title_of(file_name: str) -> str:
    return _plain(PurePath(file_name).name.partition(".")[0].lower()) or "my text"


def _plain(words: str, most: int = 30) -> str:
    """Keep only words and numbers, since a title stands in Markdown and in a file's name.

    >>> _plain("*Ann's* 3-gram -- $1")
    "Ann's 3-gram 1"
    """
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "-'" else " " for c in words[:most])
    return " ".join(re.findall(r"[^-' ]+(?:[-'][^-' ]+)*", "".join(kept)))


def _summary(kind: str, text: SourceText) -> str:
    skipped = f" Skipped {len(text.skipped):,} as too long." if text.skipped else ""
    return f"{kind}, from {counted(len(text.sentences), 'sentence')}.{skipped}"
