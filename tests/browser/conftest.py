"""The real app in real Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """`ariel app`, started from a folder that has nothing to do with the project."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["-m", "ariel_core", "app", f"--server.port={port}", "--server.headless=true"]
    with subprocess.Popen([sys.executable, *command], cwd=tmp_path_factory.mktemp("cwd")) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://localhost:{port}"
        finally:
            server.kill()


@pytest.fixture(scope="session")
def chromium():
    """The one named by $CHROMIUM, or on the PATH, or else Playwright's own."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    install = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if path is None and subprocess.run(install, check=False).returncode:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium was found or could be fetched. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(chromium, address):
    """Opens a page as a new visitor. A script error or a request to the outside fails the test."""
    faults, contexts = [], []

    def check(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "localhost":
            faults.append(request.url)

    def open_page(path="", **options):
        options.setdefault("viewport", {"width": 1280, "height": 720})
        contexts.append(chromium.new_context(base_url=address, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(40_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", check)
        page.goto(path or "/")
        return page

    yield open_page
    for context in contexts:
        faults += context.pages[0].get_by_test_id("stException").all_inner_texts()
        context.close()
    assert faults == []
