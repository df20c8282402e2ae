import re
from typing import get_args

import pytest

import ariel_core
from ariel_core.api.loading import RecordingName
from ariel_core.bundled import GALLERY, gallery
from ariel_core.probabilities.answers import measure_answers
from ariel_core.probabilities.uniform import uniform_numbers


@pytest.mark.parametrize("name", gallery())
def test_each_is_what_its_recipe_and_its_notice_say(name):
    recipe, space = gallery()[name], ariel_core.load(name)
    made = space.recording
    assert made.messages == ({"role": "user", "content": recipe["prompt"]},)
    assert (made.model, made.max_tokens, made.steps) == tuple(
        recipe[key] for key in ("model", "max_tokens", "steps")
    )
    assert re.fullmatch("[0-9a-f]{40}", space.revision)
    found = measure_answers(space.language, recipe["choices"], 1, uniform_numbers()).answers
    assert all(each.low > 0.002 for each in found.values())
    claims = re.findall(r"“([^”]+)”[^“]*?(over|under) (\d+)%", recipe["notice"])
    assert len(claims) == recipe["notice"].count("%")
    for choice, side, percentage in claims:
        share = int(percentage) / 100
        assert found[choice].low > share if side == "over" else found[choice].high < share


def test_the_gallery_is_small_and_typed():
    assert sum(path.stat().st_size for path in GALLERY.rglob("*.*")) < 6_000_000
    folders = {card.parent.name for card in GALLERY.glob("*/model.json")}
    assert folders == set(gallery()) == set(get_args(RecordingName))
