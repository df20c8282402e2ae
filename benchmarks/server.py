"""A Streamlit server on a free port of loopback, and a Chromium to visit it with."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from ariel_core.bundled import APP


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serving(script: Path = APP / "main.py") -> Iterator[Server]:
    """Serve a script. Each gets the app's quick settings, so that a baseline is not held back."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = {
        "server.port": port,
        "server.address": "localhost",
        "server.headless": True,
        "server.fileWatcherType": "none",
        "browser.gatherUsageStats": False,
        "runner.postScriptGC": False,
    }
    command = [sys.executable, "-m", "streamlit", "run", str(script)]
    command += [f"--{name}={value}" for name, value in options.items()]
    with (
        tempfile.TemporaryDirectory() as data,  # for the models that the visitors make
        subprocess.Popen(
            command, stdout=subprocess.DEVNULL, env=os.environ | {"ARIEL_DATA": data}
        ) as process,
    ):
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.02)
            yield Server(f"http://localhost:{port}", process.pid)
        finally:
            process.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    """Launch the Chromium that $CHROMIUM or the PATH names, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        yield playwright.chromium.launch(executable_path=path)
