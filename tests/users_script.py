"""A user's program, which `test_wheel.py` has mypy check against the wheel. It is never run."""

from fractions import Fraction
from typing import assert_type

import ariel_core
from ariel_core import ArielSpace, Box, Comparison, Diversity, Evaluation, RivalSpace, Trace, lab


def next_word(prefix: tuple[str, ...]) -> dict[str, float]:
    return {ariel_core.END: 1} if prefix else {"cat": 3, "dog": 1}


def reward(text: str) -> int:
    return len(text)


space = assert_type(ariel_core.load("questions", dim=2, top_k=5), ArielSpace)
rival = assert_type(ariel_core.load("toy-vae-16"), RivalSpace)
either = assert_type(ariel_core.load("my-folder"), ArielSpace | RivalSpace)
assert_type(ariel_core.load("hf:NAME", prompt=[{"role": "user", "content": "Hi"}]), ArielSpace)
assert_type(ariel_core.from_function(next_word, ["cat", "dog"]).given("cat"), ArielSpace)
assert_type(ariel_core.train(["a b"], kind="lstm", epochs=2), ArielSpace).save("folder")
assert_type(ariel_core.train("text.csv", kind="vae", dim=8), RivalSpace)

part = assert_type(ariel_core.record(space, steps=100), ArielSpace)
assert_type(ariel_core.load("replies-fruit").recording, ariel_core.Recording | None)
assert_type(ariel_core.record("NAME", server="URL", prompt="Hi").decode([[0, 0]]), list[str])

points = assert_type(space.encode(["is it red ?"]), list[tuple[Fraction, ...]])
assert_type(space.decode(points), list[str])
assert_type(space.decode([["1/3", 0.5]]), list[str])
assert_type(space.encode(["is it red ?"], dtype=float).shape, tuple[int, int])
assert_type(either.decode(either.encode(either.sample(3, seed=0))), list[str])
assert_type(rival.encode(["is it red ?"]).shape, tuple[int, int])
assert_type(assert_type(space.box("why ?"), Box).volume, Fraction)
assert_type(assert_type(space.trace(points[0]), Trace).cuts[0].alternatives[0].token, str)
assert_type(assert_type(ariel_core.evaluate(rival, ["is it ?"]), Evaluation)["bits"], float)
assert_type(lab.most_probable(space).bits, float)
assert_type(lab.agent(either, reward)[0].point.shape, tuple[int])
assert_type(ariel_core.gym.SentenceEnv(space, reward).step([0.0, 0.0])[4]["text"], str)
assert_type(ariel_core.compare({"AriEL": space, "VAE": rival}, ["is it ?"]), Comparison).save(
    "a.html"
)
assert_type(assert_type(ariel_core.diversity({"AriEL": space}, dims=[2]), Diversity).measure, str)
written = assert_type(ariel_core.from_grammar("S -> 'a'", max_length=9), ArielSpace)
assert_type(written.cut_off, float | None)
assert_type(written.corners(["a"])[0].shape, tuple[int, int])
assert_type(ariel_core.interpolate(either, "a", "b", points=3), list[str])
assert_type(ariel_core.interpolate(written, ["a"], ["a"]), list[list[str]])
found = assert_type(ariel_core.answers(space, by=["yes", "no"], steps=50), ariel_core.Answers)
assert_type(space.trace(points[0]).cuts[0].entropy, float)
assert_type(found.map(), ariel_core.Map)
ariel_core.answers(["hf:A", "hf:B"], reward, prompt="The {job}", rows=["cook"]).save("a.csv")
view = assert_type(space.map(around="why ?"), ariel_core.Map)
view.point, view.line = [0.5, 0.5], ["why ?", "how ?"]
assert_type(view.point, tuple[Fraction, ...] | None)
assert_type(view.sentence, str | None)

ariel_core.load("toy", dims=2)  # type: ignore[call-overload]
space.sample("3")  # type: ignore[arg-type]
rival.box  # type: ignore[attr-defined]  # noqa: B018
