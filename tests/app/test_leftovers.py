"""What a server keeps to itself, and what it must not leave behind."""

import errno
import io
import os
import subprocess
import sys
import tempfile
import time

import pytest

from ariel_core import ArielError
from ariel_core.bundled import APP
from ariel_core.corpus.reader import read_text
from ariel_core.models import archive
from ariel_core.models.folder import damaged
from jobs import queue
from storage import places, scratch, store
from user_models import making

TEXT = read_text(io.BytesIO(b"The cat sleeps."), "pets.txt")


def test_a_killed_servers_folders_are_removed_and_a_living_ones_stay(tmp_path, monkeypatch):
    script = "from storage import scratch; print((kept := scratch.new_folder()).name); input()"
    options = {"cwd": APP, "env": os.environ | {"TMPDIR": str(tmp_path)}, "text": True}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with subprocess.Popen([sys.executable, "-uc", script], **options, **pipes) as server:
        folder = server.stdout.readline().strip()
        scratch.remove_abandoned()
        assert os.path.isdir(folder)
        server.kill()
    scratch.remove_abandoned()
    assert list(tmp_path.iterdir()) == []


def test_a_cancelled_job_leaves_no_text(monkeypatch):
    monkeypatch.setattr(queue.Job, "_start", lambda job: None)
    job = queue.Job("train", {}, None)
    (job.folder / archive.TEXT).write_text("private")
    job.submit()
    job.cancel()
    assert not job.folder.exists()


def test_an_old_draft_is_swept_and_a_fresh_one_is_not(monkeypatch):
    (draft := places.visitors_models() / ".draft-yours-1").mkdir(parents=True)
    store.sweep()
    assert draft.exists()
    later = time.time() + 600
    monkeypatch.setattr(store.time, "time", lambda: later)
    store.sweep()
    assert not draft.exists()


def test_a_deleted_model_gives_no_empty_zip():
    about = making.add_counts("ann", TEXT)
    store.delete(about.name)
    with pytest.raises(ArielError, match="has been deleted"):
        archive.pack(about.folder)


def test_a_full_disk_is_a_message(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("pathlib.Path.open", refuse)
    with pytest.raises(ArielError, match="No space left on device"):
        making.add_counts("ann", TEXT)
    with pytest.raises(ArielError, match="No space left on device"):
        making.start_training("ann", TEXT, True, None, with_rivals=False)


def test_a_message_names_no_folder_of_the_servers():
    with scratch.folder() as temporary:
        own = places.visitors_models() / f"yours-{'a' * 32}"
        for folder in (temporary, own):
            assert "folder '…/AE' is" in places.without_paths(str(damaged(folder / "AE", "it is")))
    assert places.without_paths("and/or /tmpfile") == "and/or /tmpfile"
