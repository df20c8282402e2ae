import numpy as np
import pytest
from scipy.stats import norm

import ariel_core
from ariel_core.comparison import shipped
from ariel_core.evaluation import noise
from ariel_core.evaluation.outside_encoder import OutsideEncoder

NUMBERS = [str(n) for n in range(600)]


class Ruler:
    """Whole numbers on a line, at any scale."""

    def __init__(self, scale):
        self.scale = scale

    def encode(self, texts):
        return [[self.scale * int(text), 7.0] for text in texts]

    def decode(self, codes):
        return [NUMBERS[round(code[0] / self.scale)] for code in codes]


@pytest.mark.parametrize("scale", [0.001, 1000])
def test_survival_is_that_of_normal_noise_whatever_the_scale(scale):
    curve = noise.survival(OutsideEncoder(Ruler(scale), NUMBERS), NUMBERS)
    deviations = np.std(range(600)) * np.array(noise.NUDGES)
    expected = 100 * (2 * norm.cdf(0.5 / deviations) - 1)  # of staying within half a step
    assert [estimate.value for estimate in curve.values()] == pytest.approx(expected, abs=4)


def test_compare_has_a_column_for_the_spaces_that_decode():
    spaces = {"ruler": Ruler(1), "mute": Ruler(1).encode}
    table = ariel_core.compare(spaces, NUMBERS, samples=10, progress=False).table()
    assert table.noise_low["ruler"] < 22.7 < table.noise_high["ruler"]
    assert np.isnan(table.noise["mute"])


def test_the_stored_curve_is_what_the_model_gives():
    stored = shipped.comparison("toy", 16)
    (found,) = noise.survival(
        ariel_core.load("toy"), stored.sentences, [noise.TABLE_NUDGE]
    ).values()
    assert found == pytest.approx(stored.metrics["AriEL"]["noise"], abs=0.4)
