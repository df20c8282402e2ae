"""A recording against the space that it was made from."""

import pickle
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import ariel_core
from ariel_core import END, UNEXPLORED, ArielError, ArielWarning, lab
from ariel_core.coding.prefixes import Prefixes
from ariel_core.coding.shaping import Shaping
from ariel_core.recordings.making.explorer import Focus
from ariel_core.recordings.replay import whole_texts


def flat(prefix):
    """Two hundred words that are nearly alike, in sentences of three."""
    return {END: 1} if len(prefix) == 3 else {f"w{i}": 300 + i for i in range(200)}


SPACES = {
    "abc": lambda: ariel_core.load("abc", dim=2),
    "toy": lambda: ariel_core.load("toy", dim=16),
    "questions": lambda: ariel_core.load("questions", dim=2),
    "mos": lambda: ariel_core.load("questions-mos", dim=1),
    "prompted": lambda: ariel_core.load("questions", dim=2, prompt="what color", max_tokens=4),
    "reshaped": lambda: ariel_core.load("questions", dim=3, temperature=0.7, top_k=30),
    "function": lambda: ariel_core.from_function(flat, [f"w{i}" for i in range(200)]),
}


@cache
def pair(name):
    space = SPACES[name]()
    return space, ariel_core.record(space, steps=300, progress=False)


def texts_of(part):
    model = part.language.model
    return dict(whole_texts(model.cuts, model.end, model.max_length))


def own_tokens(part, tokens):
    return [part.vocabulary.table.ids[token // 2] for token in tokens]


def weights_after(language, tokens):
    prefix = Prefixes.empty(language.model)
    for token in tokens:
        prefix = prefix.extend([0], [token])
    return prefix.weights[0]


@pytest.mark.parametrize("name", SPACES)
def test_a_point_means_what_it_does_in_the_source(name):
    space, part = pair(name)
    assert (part.dim, part.fingerprint) == (space.dim, space.fingerprint)
    random = np.random.default_rng(0)
    points = [*random.random((200, space.dim)), [0] * space.dim, [1] * space.dim]
    for whole, ours in zip(space.decode(points), part.decode(points), strict=True):
        assert whole == ours or (ours.endswith(UNEXPLORED) and whole.startswith(ours[:-3]))


@pytest.mark.parametrize("name", SPACES)
def test_every_whole_text_has_its_sources_box(name):
    space, part = pair(name)
    texts = list(texts_of(part))[::3]
    theirs = space.language.boxes([own_tokens(part, text) for text in texts], space.dim)
    assert part.language.boxes(texts, part.dim) == theirs
    assert part.box(part.language.example) == space.box(part.language.example)


def test_a_small_language_is_finished_in_a_step_for_each_prefix():
    _, part = pair("abc")
    assert (part.recording.steps, part.recording.finished) == (9, pytest.approx(1))
    assert part.box("ac").volume == Fraction(1, 4)


def test_the_shares_that_it_reports_are_those_of_random_points():
    _, part = pair("prompted")
    samples, made = part.sample(4000, seed=0), part.recording
    unexplored = sum(text.endswith(UNEXPLORED) for text in samples) / 4000
    cut_off = sum(len(t.split()) == 4 and not t.endswith(UNEXPLORED) for t in samples) / 4000
    assert min(made.unexplored, made.cut_off) > 0.1
    assert (made.unexplored, made.cut_off) == pytest.approx((unexplored, cut_off), abs=0.025)
    assert (made.model, made.prompt, made.max_tokens) == ("questions", "what color", 4)
    assert pair("reshaped")[1].recording.options == {"temperature": 0.7, "top_k": 30}


def test_on_a_flat_model_its_even_points_are_whole_texts_all_over_the_square():
    _, part = pair("function")
    card = part.language.stored_as.card
    points = Focus().even_points(card.seed, card.max_length)
    points = [next(points) for _ in range(card.points)]
    assert len(points) >= 30
    assert {len(text.split()) for text in part.decode(points)} == {3}
    assert not any(text.endswith(UNEXPLORED) for text in part.decode(points))
    assert len({(int(4 * x), int(4 * y)) for x, y in points}) == 16


def test_the_likeliest_text_is_found():
    space, part = pair("questions")
    assert part.language.example == lab.most_probable(space).text


@pytest.mark.parametrize("name", ["questions", "mos", "function", "prompted"])
@pytest.mark.parametrize("temperature", [0.3, 0.6, 1.5])
def test_under_a_temperature_each_kept_share_is_within_two_percent(name, temperature):
    space, part = pair(name)
    ours, theirs = (each.language.reshaped(Shaping(temperature)) for each in (part, space))
    for prefix, cut in list(part.language.model.cuts.items())[::6]:
        row, live = weights_after(ours, prefix), weights_after(theirs, own_tokens(part, prefix))
        expected = live[own_tokens(part, cut.tokens)] / live.sum()
        assert row[cut.tokens] / row.sum() == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(
    "shaping", [Shaping(top_k=3), Shaping(top_k=500), Shaping(top_p=0.5), Shaping(1.2, 900, 0.97)]
)
def test_top_k_and_top_p_keep_what_they_keep_in_the_source(shaping):
    space, part = pair("questions")
    ours, theirs = (each.language.reshaped(shaping) for each in (part, space))
    assert ours.fingerprint not in (theirs.fingerprint, part.fingerprint)
    for words in ["", "what", "is", "what is"]:
        prefix = part.language.tokens(words)
        tokens = part.language.model.cuts[tuple(prefix)].tokens
        row, live = weights_after(ours, prefix), weights_after(theirs, own_tokens(part, prefix))
        expected = live[own_tokens(part, tokens)] / live.sum()
        assert row[tokens] / row.sum() == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("name", "text", "extent"),
    [
        ("questions", "What color is zzyzx?", "only as far as 'what color is'"),
        ("questions", "zzyzx", "not even to its first token"),
        ("function", "w199 nothing", "only as far as 'w199'"),
        ("function", f"w199{UNEXPLORED}", "only as far as 'w199'"),
    ],
)
def test_a_text_that_it_does_not_hold_is_refused_with_how_far_it_got(name, text, extent):
    for ask in (pair(name)[1].box, lambda text: pair(name)[1].encode([text])):
        with pytest.raises(ArielError, match=f"{extent}. Its probability is unknown"):
            ask(text)


def test_a_text_whose_last_token_was_not_opened_has_no_known_end():
    _, part = pair("questions")
    cuts = part.language.model.cuts
    token = next(t for t in cuts[()].tokens.tolist()[1:] if (t,) not in cuts)
    word = part.vocabulary.labels[token]
    with pytest.raises(ArielError, match=f"only as far as '{word}'"):
        part.box(word)
    with pytest.raises(ArielError, match="has not explored what follows"):
        part.given(word)


def test_a_prompt_stretches_its_box_as_in_the_source():
    space, part = pair("questions")
    ours, theirs = part.given("What").given("time"), space.given("what time")
    assert ours.box("is it ?") == theirs.box("is it ?")
    assert part.given("what", max_tokens=1).box("time") == space.given("what", max_tokens=1).box(
        "time"
    )
    with pytest.raises(ArielError, match="its own messages alone"):
        part.given([{"role": "user", "content": "Hello"}])


def test_going_on_moves_no_border(record):
    space, part = pair("questions")
    more = record(space, steps=600, resume=part)
    assert (more.recording.steps, more.fingerprint) == (600, part.fingerprint)
    assert more.recording.finished > part.recording.finished
    assert more.language.stored_as.card.points > part.language.stored_as.card.points
    before = {tuple(own_tokens(part, text)): share for text, share in texts_of(part).items()}
    after = {tuple(own_tokens(more, text)): share for text, share in texts_of(more).items()}
    assert before.items() <= after.items()


def test_an_interrupted_run_keeps_what_it_has_and_the_same_call_goes_on(tmp_path):
    def interrupt(done, step):
        if done > 0.3:
            raise KeyboardInterrupt

    space, out = ariel_core.load("toy"), tmp_path / "part"
    with pytest.warns(ArielWarning, match="stopped after 6. of 200 steps.*run the same again"):
        stopped = ariel_core.record(space, steps=200, out=out, progress=interrupt)
    assert ariel_core.load(out).recording == stopped.recording
    ariel_core.record(space, steps=200, out=out, progress=False)
    assert ariel_core.load(out).recording.steps == 200
    with pytest.raises(ArielError, match="cannot be continued: it differs in its model"):
        ariel_core.record("questions", out=out, progress=False)
    with pytest.raises(ArielError, match="differs in its prompt"):
        ariel_core.record("toy", prompt="is it", out=out, progress=False)
    assert ariel_core.load(out).recording.steps == 200


def test_it_is_saved_loaded_and_sent_to_another_process(tmp_path):
    _, part = pair("function")
    part.save(tmp_path / "part")
    for copy in (ariel_core.load(tmp_path / "part", dim=2), pickle.loads(pickle.dumps(part))):
        assert copy.sample(50, seed=1) == part.sample(50, seed=1)
        assert copy.recording == part.recording


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": "toy-ae-16"}, "no language model"),
        ({"model": 3}, "Give a language model's space"),
        ({"steps": 0}, "from 1 to 40,000"),
        ({"steps": 10**9}, "from 1 to 40,000"),
        ({"resume": "toy"}, "Only a recording"),
        ({"start_token": False}, "Only a hub model"),
        ({"out": __file__}, "already exists"),
        ({"server": "localhost:8080", "prompt": "a"}, "Write the server's address"),
    ],
)
def test_bad_arguments(record, arguments, message):
    with pytest.raises(ArielError, match=message):
        record(**{"model": "toy"} | arguments)


@pytest.mark.parametrize(
    "work",
    [
        lab.most_probable,
        lab.beam_search,
        ariel_core.evaluate,
        lambda part: ariel_core.diversity({"a": part}),
        lambda part: ariel_core.compare({"a": part}, ["a", "b"]),
    ],
)
def test_work_that_would_mistake_the_unexplored_is_refused(work):
    with pytest.raises(ArielError, match="needs a whole model"):
        work(pair("questions")[1])
