import gc
import io
import json
import os
import time
import weakref

import pytest

from ariel_core.cli.reading import as_flag
from ariel_core.corpus.reader import read_text
from ariel_core.errors import ArielError, worded
from ariel_core.models import archive
from ariel_core.models.caption import Caption
from compare import model_set
from maps import models, routes
from storage import store
from user_models import making, preview


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("ARIEL_DATA", str(tmp_path))


def add(owner="ann", name="pets.csv", content="text,label\nThe cat sleeps.,calm"):
    return making.add_counts(owner, read_text(io.BytesIO(content.encode()), name))


def test_a_model_is_listed_for_its_maker_alone_and_keeps_its_labels():
    first, second, _ = add(), add(name="Pets!*.csv"), add("bob")
    assert store.of("ann") == [first, second]
    assert (first.title, second.title) == ("pets", "pets 2")
    kept = json.loads((first.folder / "sentences.jsonl").read_bytes())
    assert kept == {"text": "The cat sleeps.", "label": "calm"}


def test_a_zip_file_keeps_the_models_name_whatever_the_file_is_called():
    def loaded(about, title):
        zipped = io.BytesIO(archive.pack(about.folder, title))
        return making.add_zip("bob", zipped, "Week-2 Pets.zip").title

    shown = Caption(title="Grimm's Tales of Children and Homes")
    tales = making.add_counts("ann", read_text(io.BytesIO(b"Once."), ""), caption=shown, order=2)
    assert loaded(tales, tales.title) == tales.title == "2-gram Grimm's Tales of Children and"
    assert loaded(tales, "") == shown.title  # as in a folder that was zipped by hand
    assert loaded(add(), "") == "Week-2 Pets"
    assert loaded(add(), "![a](b)") == "a b"


def test_a_deleted_model_leaves_the_disk_and_every_cache(tmp_path):
    about = add()
    asked = json.dumps({"model": {"name": about.name}, "question": {"kind": "about"}}).encode()
    assert b"the cat sleeps" in routes._answer(asked, lambda: True).body
    assert routes._file(about.name, None, b"", lambda: True).body
    held = [
        weakref.ref(models.get(about.name)),
        weakref.ref(model_set.load_space(str(about.folder), 16)),
    ]
    store.delete(about.name)
    gc.collect()
    assert [each() for each in held] == [None, None]
    assert not routes._kept.cache
    assert not any(path.is_file() for path in tmp_path.rglob("*"))
    with pytest.raises(ArielError, match="was deleted"):
        models.get(about.name)


def test_the_time_to_live_runs_from_the_last_opening():
    opened, forgotten, old = add(), add(), add()
    for about, days in [(opened, 29), (forgotten, 29), (old, 31)]:
        os.utime(about.folder / "about.json", (time.time() - days * 24 * 3600,) * 2)
    models.get(opened.name)
    assert (store.everything(), old.folder.exists()) == ([opened, forgotten], False)
    ages = [time.time() - (each.folder / "about.json").stat().st_mtime for each in store.of("ann")]
    assert [age // (24 * 3600) for age in ages] == [0, 29]


def test_a_full_disk_or_shelf_is_refused_and_nothing_is_lost(monkeypatch, tmp_path):
    kept = [add() for _ in range(store.MOST_MODELS)]
    with pytest.raises(ArielError, match="You have 10 models"):
        add()
    monkeypatch.setenv("ARIEL_DISK_MB", "1")
    with pytest.raises(ArielError, match=r"1 MB .* are full"):
        add("bob", "a.txt", "The cat sleeps on the mat.\n" * 30_000)
    assert store.everything() == kept
    monkeypatch.setenv("ARIEL_DATA", __file__)
    with pytest.raises(ArielError, match="could not write a file"):
        add()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Hello, how are you?\nFine, thank you."),
        ("a.csv", "Review text\nIt was great\nIt was bad"),
        ("a.json", '[["a b", "c d"], ["e f", "g h"]]'),
        ("a.txt", "fine\n" + "a " * 600),
    ],
)
def test_the_page_names_its_controls_and_not_the_commands_options(name, content):
    with pytest.raises(ArielError) as refusal:
        add(name=name, content=content)
    assert "--" in worded(refusal.value, as_flag)
    on_the_page = worded(refusal.value, preview.as_control)
    assert "--" not in on_the_page
    assert "=" not in on_the_page
    assert "choose" in on_the_page
