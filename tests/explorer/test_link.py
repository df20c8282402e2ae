from dataclasses import replace
from urllib.parse import parse_qs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from ariel_core import ArielError
from ariel_core.bundled import APP
from explorer import link, moves
from explorer.session import Session
from explorer.view import Model, Stroke

MOVES = st.sampled_from(
    [
        moves.pin,
        moves.start,
        moves.set_window,
        lambda v: moves.click(v, (0.123, 1.0)),
        lambda v: moves.fly(v, "piano " * 64),
        lambda v: moves.join(v, "is it red ?", "is it a lamp ?"),
        lambda v: moves.set_axis(v, 0, v.dim - 1),
        lambda v: moves.set_colour(v, "grammar"),
        lambda v: moves.set_coordinate(v, 0, 0.3),
        lambda v: moves.set_dim(v, 3),
        lambda v: moves.set_line(v, Stroke(v.window, (900, 500), ((0, 0), (33, 7), (900, 500)))),
        lambda v: moves.set_window(v, (v.window[0].part(1 / 3, 1 / 3 + 1e-9), v.window[1])),
        lambda v: moves.show_prefix(v, 2),
    ]
)


@given(dim=st.sampled_from([1, 2, 16, 1024]), steps=st.lists(MOVES, max_size=6))
def test_a_link_restores_any_view_exactly(dim, steps):
    view = moves.opening(Model("toy"), dim)
    for move in steps:
        view = move(view)
    assert link.read(link.write(view)) == view


def test_a_link_of_version_1_keeps_its_meaning(abc):
    view = link.read(
        parse_qs(
            "v=1&model=abc&d=3&axes=1_0&colour=length&window=0_1_0.25_0.75&at=0.5x3"
            "&point=0.1_0.2_0.3&pin=1x3&pin=0_0.5x2&drawn=0_1_0_1&stroke=10_20_0_0_5_20"
        )
    )
    assert (view.model.name, view.plane.axes, view.colour) == ("abc", (1, 0), "length")
    assert view.window == ((0, 1), (0.25, 0.75))
    assert [x * 10 for x in view.point] == [1, 2, 3]
    assert view.pins == ((1, 1, 1), (0, 0.5, 0.5))
    assert view.path.corners == ((0, 0, 0.5), (1, 0.5, 0.5))


def test_a_short_link_typed_by_hand():
    expected = moves.fly(moves.opening(Model("toy"), 2), "is it red ?")
    assert link.read(parse_qs("d=2&sentence=Is+it+red?&utm_source=mail")) == expected


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("v=99", "Upgrade"),
        ("model=../pretrained/toy", "no model"),
        ("d=0", "from 1 to 1024"),
        ("d=" + "9" * 5000, "whole number"),
        ("d=2&d=3", "'d' is broken"),
        ("axes=1_1", "must differ"),
        ("axes=1_16", "from 0 to 15"),
        ("window=0_1_0.5", "four numbers"),
        ("window=0.5_0.5_0_1", "left below right"),
        ("at=0.5x15", "this one has 15"),
        ("at=0.5x99999", "over 1024"),
        ("pin=nanx16", "'pin' is broken.*'nan'"),
        ("point=1e-99999999x16", "decimal places"),
        ("end=0.5x16", "one is missing"),
        ("stroke=9_9_0_0_1_1", "'drawn'"),
        ("drawn=0_1_0_1&stroke=0_0_0_0_1_1", "canvas size"),
        ("model=abc&colour=grammar", "not one of"),
        pytest.param("at=" + "5" * 70_000, "longer than the limit", id="long"),
    ],
)
def test_a_broken_link_names_its_cause(query, message):
    with pytest.raises(ArielError, match=message):
        link.read(parse_qs(query))


def test_a_refused_move_keeps_the_view_and_a_gesture_is_undone_whole():
    home = moves.opening(Model("toy"))
    session = Session(home)
    session.do(moves.fly, "is it a pianno ?")
    assert "pianno" in session.problem
    assert (session.view, list(session.past)) == (home, [])
    for share in (0.2, 0.4):
        session.do(moves.click, (share, share), gesture="one")
    assert session.problem is None
    assert session.view == replace(home, point=home.plane.point(home.window, (0.4, 0.4)))
    session.undo()
    assert session.view == home


def test_a_stale_address_does_not_undo_a_move_but_the_back_button_does():
    page = AppTest.from_file(str(APP / "main.py"), default_timeout=60).run()
    session, home = page.session_state.explorer, link.write(page.session_state.explorer.view)
    page.selectbox(key="colour").select("length").run()
    page.query_params.update(home)
    page.number_input(key="d").set_value(3).run()
    assert (session.view.colour, session.view.dim) == ("length", 3)
    page.query_params.clear()
    page.query_params.update(home)
    page.run()
    assert link.write(session.view) == home


def test_a_reshaped_view_needs_version_2_and_no_other_does():
    plain = moves.opening(Model("toy"))
    view = moves.set_shaping(moves.set_shaping(plain, "temperature", 0.55), "top_k", 5)
    assert (link.write(plain)["v"], link.write(view)["v"]) == (["1"], ["2"])
    assert link.read(link.write(view)) == view
    assert moves.start(view).model == view.model
    with pytest.raises(ArielError, match="cut away"):
        moves.fly(view, "is it a foldable piano ?")


@pytest.mark.parametrize("part", ["temperature=0", "temperature=hot", "top_k=1.5", "top_p=2"])
def test_a_bad_shaping_in_a_link_is_named(part):
    name, value = part.split("=")
    with pytest.raises(ArielError, match=r"(?i)link.* broken"):
        link.read({name: [value]})
