"""Two maps in a real JupyterLab: one that runs in the browser, and one that asks the kernel."""

import json
import os
import sys

import pytest
from playwright.sync_api import expect

CELLS = [
    """import ariel_core
first = ariel_core.load("abc", dim=2).map()
heard = []
first.observe(lambda change: heard.append(change.new), "sentence")
first""",
    """import threading
def next_word(prefix):
    assert threading.current_thread() is threading.main_thread()
    return {ariel_core.END: 1} if prefix else {"cat": 3, "<b>dog</b>": 1}
second = ariel_core.from_function(next_word, ["cat", "<b>dog</b>"]).map()
second""",
    "print(heard, first.sentence, round(float(first.point[0]), 1), second.line_sentences)",
    'first.sentence = "bcc"\nsecond.point = [0.1, 0.5]\nfirst.line = ["A", "AC"]',
]


@pytest.fixture
def lab(serve, new_page, tmp_path):
    empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [empty | {"source": source} for source in CELLS],
    }
    (tmp_path / "maps.ipynb").write_text(json.dumps(notebook))
    folders = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [
        "--IdentityProvider.token=test",
        "--LabApp.news_url=None",
        "--expose-app-in-browser",
    ]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--LabApp.extension_manager=readonly"]
    url = serve(lambda port: [*command, f"--port={port}"], cwd=tmp_path, env=os.environ | folders)
    page = new_page(
        f"{url}/lab/tree/maps.ipynb?token=test", viewport={"width": 1280, "height": 2000}
    )
    page.get_by_text("| Idle").wait_for(timeout=90_000)
    return page


def run(page, cell):
    page.locator(".jp-Cell .jp-InputPrompt").nth(cell).click()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")


def test_clicks_and_lines_reach_python_and_python_moves_the_maps(lab):
    run(lab, 0)
    run(lab, 1)
    first, second = map(lab.locator(".viewer").nth, (0, 1))
    expect(first.locator(".labels li")).to_have_count(8, timeout=90_000)
    expect(second.locator(".labels li")).to_have_text(["cat", "<b>dog</b>"])

    first.get_by_role("searchbox").press_sequentially("ab")  # JupyterLab's keys for new cells
    first.get_by_role("button", name="Undo").click()
    expect(lab.locator(".jp-Cell")).to_have_count(len(CELLS))
    expect(first.locator("[aria-busy=true]")).to_have_count(0)
    box = first.locator("canvas").bounding_box()
    first.locator("canvas").click(position={"x": 0.1 * box["width"], "y": 0.1 * box["height"]})
    expect(first.get_by_role("status", name="Reading")).to_have_text("AC")
    canvas = second.locator("canvas")
    ends = {
        "source_position": {"x": box["width"] - 20, "y": 30},
        "target_position": {"x": 20, "y": 30},
    }
    canvas.drag_to(canvas, **ends)
    expect(second.locator(".rows .text")).to_have_count(2)
    lab.wait_for_timeout(300)
    run(lab, 2)
    expect(lab.locator(".jp-RenderedText")).to_have_text("['AC'] AC 0.1 ['<b>dog</b>', 'cat']")

    run(lab, 3)
    expect(lab.get_by_role("status", name="Reading")).to_have_text(["BCC", "cat"])
    expect(first.locator(".rows .text")).to_have_text(["A", "AA", "ABC", "AC"])

    second.get_by_role("button", name="Share").click()
    with lab.expect_download() as download:
        second.get_by_role("button", name="Save as a web page").click()
    assert "point=0.1" in download.value.path().read_text("utf-8")

    first.get_by_role("searchbox").fill("AB")
    lab.keyboard.press("Enter")
    expect(first.get_by_role("status", name="Reading")).to_have_text("AB")
    first.get_by_role("button", name="More").press("Enter")
    first.get_by_label("Dimension d").fill("1")
    lab.keyboard.press("Enter")
    expect(first.locator(".axis.up")).to_have_text("")

    lab.evaluate("void jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(second.get_by_role("alert")).to_contain_text("restarted")
    lab.get_by_text("| Idle").wait_for(timeout=90_000)
