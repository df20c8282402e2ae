import io
import json

import pytest

from ariel_core import ArielError
from ariel_core.comparison import shipped
from ariel_core.comparison.planes.slices import ANCHORS
from ariel_core.corpus.reader import read_text
from ariel_core.engine.budget import Abandoned
from ariel_core.engine.scheduler import SLOW
from maps import planes, routes
from storage import store
from user_models import making

WHOLE = [0, 1, 0, 1]


def ask(question, models="toy-16", sentences=shipped.PLANES["toy-16"], is_wanted=lambda: True):
    content = {"planes": {"models": models, "sentences": sentences}, "question": question}
    return json.loads(routes._of_planes(json.dumps(content).encode(), is_wanted).body)


def test_a_stored_plane_needs_no_model(monkeypatch):
    monkeypatch.setattr(planes, "slices_of", None)
    assert ask({"name": "AE", "window": WHOLE, "side": 17})["square"]["side"] == 129


def test_a_zoom_decodes_its_window_and_keeps_its_colours_as_it_refines():
    window = [0.25, 0.5, 0.25, 0.75]  # from A to C
    coarse, fine = (ask({"name": "VAE", "window": window, "side": n})["square"] for n in (17, 33))
    assert (
        coarse["key"]
        == fine["key"]
        == ask({"name": "AriEL", "window": window, "side": 17})["square"]["key"]
    )
    corners = [fine["texts"][fine["runs"][i]] for i in (0, -2)]
    assert corners == ["is it red ?", "is the thing heavy and closed ?"]


def test_a_window_outside_the_cube_holds_no_sentence_and_has_no_shares():
    panel = ask({"name": "AriEL", "window": [0, 0.01, 0.99, 1], "side": 17})
    assert panel["facts"] == [["Sentences", "none found", 0]]


def test_a_plane_stops_when_its_visitor_leaves_or_its_time_is_over(monkeypatch):
    question = {"name": "Transformer", "window": [0, 0.9, 0, 0.9], "side": 257}
    with pytest.raises(Abandoned):
        ask(question, is_wanted=iter([True] * 4 + [False] * 99).__next__)
    monkeypatch.setattr(routes, "SLOW", SLOW._replace(seconds=0.05))
    with pytest.raises(ArielError, match="gave up"):
        ask(question)


def test_a_visitors_model_is_read_until_it_is_deleted():
    three = ["the cat sleeps", "a dog", "the dog barks"]
    about = making.add_counts("ann", read_text(io.BytesIO("\n".join(three).encode()), "pets.txt"))
    assert ask(ANCHORS, about.name, three) == {"AriEL": [[text, None] for text in three]}
    store.delete(about.name)
    assert not planes.slices_of.cache
    with pytest.raises(ArielError, match="may have been deleted"):
        ask(ANCHORS, about.name, three)


@pytest.mark.parametrize(
    ("question", "models"),
    [
        ({"name": "AE", "window": WHOLE, "side": 513}, "toy-16"),
        ({"name": "GAN", "window": WHOLE, "side": 17}, "toy-16"),
        ([[0.5, 0.5]] * 101, "toy-16"),
        ([[0.5, 2]], "toy-16"),
        ([[0.5, 0.5]], "pretrained/toy"),
        ([[0.5, 0.5]], "replies-coin"),
    ],
)
def test_a_bad_question_is_refused(question, models):
    with pytest.raises(ArielError):
        ask(question, models)
