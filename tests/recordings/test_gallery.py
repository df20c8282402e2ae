import re
from typing import get_args

import pytest

import ariel_core
from ariel_core.api.loading import RecordingName
from ariel_core.bundled import GALLERY, gallery


@pytest.mark.parametrize("name", gallery())
def test_each_is_what_its_recipe_and_its_notice_say(name):
    recipe, space = gallery()[name], ariel_core.load(name)
    made = space.recording
    assert made.messages == ({"role": "user", "content": recipe["prompt"]},)
    assert (made.model, made.max_tokens, made.steps) == tuple(
        recipe[key] for key in ("model", "max_tokens", "steps")
    )
    assert re.fullmatch("[0-9a-f]{40}", space.revision)
    claims = re.findall(r"“([^”]+)”[^“]*?([\d.]+)%", recipe["notice"])
    assert len(claims) == recipe["notice"].count("%")
    for reply, percentage in claims:
        assert round(100 * float(space.box(reply).volume), 1) == float(percentage)


def test_the_gallery_is_small_and_typed():
    assert sum(path.stat().st_size for path in GALLERY.rglob("*.*")) < 6_000_000
    folders = {card.parent.name for card in GALLERY.glob("*/model.json")}
    assert folders == set(gallery()) == set(get_args(RecordingName))
