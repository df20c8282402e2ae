"""Uploading documents to Your text."""

import html

from streamlit.testing.v1 import AppTest

from ariel_core.bundled import APP
from corpus.samples import SAMPLES

CONTROLS = {"split": "Splitting", "column": "Text column", "label": "Label column"}


def test_an_upload_shows_its_sentences_and_what_was_left_out():
    page = AppTest.from_file(str(APP / "main.py"), default_timeout=120)
    page.switch_page("views/your_text.py").run()
    for name, (content, note, options, sentences) in SAMPLES.items():
        if isinstance(content, str):
            content = content.replace("\n", "\r\n").encode("utf-8-sig")
        page.file_uploader[0].set_value((name, content, "application/octet-stream")).run()
        for option, value in options:
            next(it for it in page.selectbox if it.label == CONTROLS[option]).set_value(value).run()
        shown = html.unescape(" ".join(element.proto.body for element in page.get("html")))
        assert not page.exception
        assert f"Read {len(sentences)} sentence" in shown, name
        assert all(it in shown for it in (*sentences[:3], note)), name
