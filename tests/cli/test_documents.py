"""`ariel train` on documents as people have them."""

import pytest

import ariel_core
from corpus.samples import SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_a_document_becomes_a_model_of_its_sentences(ariel, tmp_path, name):
    content, note, options, sentences = SAMPLES[name]
    if isinstance(content, str):
        content = content.replace("\n", "\r\n").encode("utf-8-sig")
    (path := tmp_path / name).write_bytes(content)
    flags = [f"--{option}={value}" for option, value in options]
    assert note in ariel("train", path, *flags, "--kind", "counts", "--out", tmp_path / "m").stderr
    expected = ariel_core.train(sentences, progress=False)
    assert ariel_core.load(tmp_path / "m").fingerprint == expected.fingerprint
