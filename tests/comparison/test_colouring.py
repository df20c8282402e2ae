"""Which labels have colours, and what a caption says of the rest."""

import pytest

import ariel_core
from ariel_core import ArielError
from ariel_core.comparison.colouring import LOOKS, UNCHOSEN, by_label


def compare(labels):
    """Sentence n lies at n² on a line, so its nearest neighbour is the one before it."""
    spaces = {"line": lambda texts: [[int(text) ** 2, 0] for text in texts]}
    return ariel_core.compare(spaces, list(map(str, range(len(labels)))), labels, progress=False)


def legend(figure):
    return {trace.name: len(trace.x) for trace in figure.data if trace.mode == "markers"}


def caption(figure):
    return figure.layout.title.text.replace("<br>", " ")


def test_the_commonest_have_colours_and_the_caption_counts_the_rest():
    figure = compare([*range(77), *range(8), None]).figure()
    grey = {"(69 other classes)": 69, "(no label)": 1}
    assert legend(figure) == {str(n): 2 for n in range(8)} | grey
    told = "Of the 77 classes, 8 are in colour (the commonest among the dots) and 69 are grey."
    assert told in caption(figure)


def test_only_the_chosen_classes_are_coloured_and_scored():
    # Dots 1 and 2 are "a", and only 2 lies next to its own. Of the 10 others of each, one is "a".
    result = compare(["b", "a", "a", *"bcbcbcbc"])
    figure = result.figure(classes=["a"])
    assert legend(figure) == {"a": 2, "(2 other classes)": 9}
    assert "50% of the coloured dots in line lie next to their own colour" in caption(figure)
    assert "chance is 10%" in caption(figure)
    assert "Of the" not in caption(result.figure())


@pytest.mark.parametrize("real", ["(other)", "(2 other classes)", "(no label)"])
def test_a_label_is_never_taken_for_the_rest(real):
    labels = [real, "b", "c", ""]
    classes = by_label(labels, [real], labels[:3])
    own, rest, _, unlabelled = classes.members
    assert (own, classes.looks[own], classes.looks[rest]) == (real, LOOKS[0], UNCHOSEN)
    assert len({own, rest, unlabelled}) == len(set(classes.looks.values())) == 3


def test_a_class_keeps_its_colour_when_another_is_added():
    assert by_label("abc", "c", "abc").looks["c"] == by_label("abc", "ca", "abc").looks["c"]


def test_a_class_that_the_sample_missed_is_told_of():
    result = compare([n // 2 if n < 2 else n for n in range(700)])
    missed = min(set(result.all_labels) - set(result.labels))
    told = caption(result.figure(classes=[int(missed)]))
    assert f"{699 - len(set(result.labels))} have no dot in this sample" in told
    assert f"Chosen, but with no dot: '{missed}'. No dot is of a chosen class" in told


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": ["Cat"]}, "No class is called 'Cat'. The nearest names: 'cat'"),
        ({"classes": "cat"}, "Give a list"),
        ({"classes": range(9)}, "at most 8"),
        ({"classes": ["cat"], "colour": "length"}, "coloured by label"),
    ],
)
def test_a_bad_choice_is_refused(options, message):
    with pytest.raises(ArielError, match=message):
        compare(["cat", "dog", "cat"]).figure(**options)
