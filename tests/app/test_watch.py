"""`watch` asks Streamlit's private runtime who is connected. These tests fail if that changes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.testing.v1 import AppTest

from jobs import watch


def test_a_visitor_attends_until_the_connection_is_lost(monkeypatch, tmp_path):
    monkeypatch.setattr(Runtime, "_instance", None)
    script = tmp_path / "empty.py"
    script.touch()

    async def visit():
        media, uploads = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
        runtime = Runtime(RuntimeConfig(str(script), media, uploads))
        await runtime.start()
        session = runtime.connect_session(Mock(), {})
        while_connected = watch._Visitor(sessions={session}, last_seen=-1e9).is_attended()
        runtime.disconnect_session(session)
        afterwards = watch._Visitor(sessions={session}, last_seen=-1e9).is_attended()
        runtime.stop()
        await runtime.stopped
        return while_connected, afterwards

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        assert pool.submit(asyncio.run, visit()).result() == (True, False)


def test_a_page_that_asks_for_its_jobs_leaves_its_session(monkeypatch):
    visitor = watch._Visitor()
    monkeypatch.setattr(watch.visitors, "current", lambda: "someone")
    monkeypatch.setitem(watch._visitors, "someone", visitor)
    assert not AppTest.from_string("from jobs import watch; watch.jobs()").run(timeout=60).exception
    assert [type(session) for session in visitor.sessions] == [str]
