import gzip
import json
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
from scipy.stats import norm

from ariel_core import ArielError
from ariel_core.comparison.learning import runs
from ariel_core.comparison.learning.frames import TrainingSet, verdict_on
from ariel_core.comparison.learning.sentences import EXAMPLE, read_sentences
from ariel_core.training.schedule import Schedule

LINES = ("Cats purr.", "Cats purr.", "Cats nap a lot.", "Dogs bark!", "我想喝茶。")


def texts_of(square):
    """The text at each point of the grid, the lowest row first."""
    cells = np.repeat(square["runs"][::2], square["runs"][1::2])
    return np.array(square["texts"])[cells].reshape(square["side"], -1)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (" \n", "at least two different"),
        ("we won\n we won ", "at least two different"),
        ("a\n" * 49, "There are 49 sentences. Keep 48"),
        ("a\n\nb c d e f g h!", "Line 3, 'b c d e f g h!', is too long"),
        ("a\n" + "b" * 61, "Line 2"),
    ],
)
def test_bad_sentences_are_refused(text, problem):
    with pytest.raises(ArielError, match=problem):
        read_sentences(text)


def test_ariel_gives_each_sentence_its_share_of_the_lines():
    frame = TrainingSet(LINES).ariel_frame
    texts = texts_of(frame["square"])
    assert (frame["back"], frame["square"]["validShare"]) == (4, 1)
    for line in LINES:
        assert (texts == line).mean() == pytest.approx(LINES.count(line) / 5, abs=0.01)


def test_a_frame_is_what_its_space_decodes_and_runs_do_not_disturb_each_other(monkeypatch):
    seen, frame_of = [], TrainingSet.frame_of

    def watched(sentences, space, side):
        seen.append(space)
        return frame_of(sentences, space, side)

    monkeypatch.setattr(TrainingSet, "frame_of", watched)
    monkeypatch.setattr(runs, "SCHEDULE", Schedule(steps=30, rate=2e-2))
    monkeypatch.setattr(runs, "STEPS", (0, 30))
    first, both = runs.train(LINES, ["AE", "0.3"])
    assert first == {name: frames[:1] for name, frames in both.items()}
    ae, vae = seen[-2:]
    places, distinct = np.random.default_rng(0).integers(1, 128, (300, 2)), sorted(set(LINES))
    low, high = ae.encode(distinct).min(axis=0), ae.encode(distinct).max(axis=0)
    codes = low + places / 128 * (high - low), norm.ppf(places / 128)
    for space, points, (_, frame) in zip((ae, vae), codes, both.values(), strict=True):
        drawn = texts_of(frame["square"])[places[:, 1], places[:, 0]]
        assert (drawn == space.decode(points)).mean() > 0.97
        share = fmean(text in LINES for text in space.sample(3000, seed=0))
        assert 0 < share < 1
        assert frame["square"]["validShare"] == pytest.approx(share, abs=0.03)
        assert frame["back"] == sum(np.equal(space.decode(space.encode(distinct)), distinct))
    assert list(runs.train(LINES, ["0.3"]))[-1]["0.3"] == both["0.3"]


@pytest.mark.parametrize(
    ("measured", "verdict"),
    [
        ((0.9, 2, 0, 3.0), "Holes, and lost sentences"),
        ((1, 35, 0, 0.5), "Filled, but sentences are lost"),  # its codes still differ
        ((1, 35, 0, None), "Filled, but sentences are lost"),  # an AE has no posterior
        ((1, 0, 2, 9.0), "Filled, but unevenly"),
        ((0.995, 0, 0, 4.0), "A nearly full tiling"),
    ],
)
def test_a_verdict_claims_no_more_than_was_measured(measured, verdict):
    assert verdict_on(*measured) == verdict


def test_the_stored_runs_are_of_the_example_and_their_figures_of_their_pictures():
    stored, lines = json.loads(gzip.decompress(runs.STORED.read_bytes())), read_sentences(EXAMPLE)
    key = TrainingSet(lines).ariel_frame["square"]["key"]
    assert list(stored) == [runs.AE, *runs.BETAS]
    manual = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
    for name, frames in stored.items():
        square, back, verdict = frames[-1].values()
        assert f"| {name} | {back} | {square['validShare']:.2%} | {verdict} |" in manual
        assert len(frames) == len(runs.STEPS)
        for square in (frame["square"] for frame in frames[::5]):
            assert list(map(tuple, square["key"])) == key
            share = np.isin(texts_of(square), lines).mean()
            assert square["validShare"] == pytest.approx(share, abs=0.015)
    assert set(lines) <= set(stored[runs.USUAL_BETA][-1]["square"]["texts"])
