import subprocess
import sys

import pytest
from nltk.lm import WittenBellInterpolated

import ariel_core
from ariel_core import ArielError

PETS = ["the cat sleeps", "the cat sleeps", "the dog barks", "a cat barks"]


def ngram(sentences=PETS, **options):
    return ariel_core.train(sentences, "ngram", keep_case=False, progress=False, **options)


def test_a_bigram_model_by_hand():
    """The text has 6 tokens with its end markers: a 2, b 2 and the end 2."""
    start_a = (2 + 1 * 2 / 6) / (2 + 1)
    a_end = (0 + 1 * 2 / 6) / (2 + 1)
    assert float(ngram(["a b", "a b"], order=2).box("a").volume) == pytest.approx(start_a * a_end)


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5])
def test_the_perplexity_is_that_of_nltk(order):
    sentences = ariel_core.load("toy").sample(400, seed=0)
    train, words = sentences[:300], set(" ".join(sentences[:300]).split())
    test = [text for text in sentences[280:] if words.issuperset(text.split())]
    assert len(set(test) - set(train)) >= 10

    def ngrams(text):
        padded = ["<s>"] * (order - 1) + text.split() + ["</s>"]
        return [tuple(padded[i : i + order]) for i in range(len(padded) - order + 1)]

    theirs = WittenBellInterpolated(order)
    endings = [[gram[i:] for gram in ngrams(text) for i in range(order)] for text in train]
    theirs.fit(endings, [*words, "<s>", "</s>"])
    tested = [gram for text in test for gram in ngrams(text)]
    bits = sum(ngram(train, order=order).likelihood(test).bits)
    assert 2 ** (bits / len(tested)) == pytest.approx(theirs.perplexity(tested), rel=1e-6)


@pytest.mark.parametrize("shaping", [{}, {"temperature": 0.6, "top_k": 4, "min_p": 0.01}], ids=str)
def test_new_sentences_come_back_from_a_saved_model(tmp_path, shaping):
    ngram(order=2).save(tmp_path / "m")
    space = ariel_core.load(tmp_path / "m", dim=3, **shaping)
    said = space.sample(300, seed=0)
    assert "a cat sleeps" in said
    assert space.decode(space.encode(said)) == said
    assert [space.decode([point])[0] for point in space.encode(said[:9])] == said[:9]


def test_the_fingerprints_are_pinned_and_tell_the_orders_apart():
    assert len({ngram(order=order).fingerprint for order in range(1, 6)}) == 5
    assert ngram().fingerprint == "275919381946d52a"
    assert ngram().box("a dog").volume.denominator == 3002399751577600


@pytest.mark.parametrize("order", [0, 6, 2.5, "3", True])
def test_a_bad_order_is_refused(order):
    with pytest.raises(ArielError, match="order must be a whole number from 1 to 5"):
        ngram(order=order)


def test_the_command_line(ariel, tmp_path):
    text, train = "\n".join(PETS), ("train", "--order=2", "--out", tmp_path / "m")
    assert "add --kind ngram" in ariel(*train, stdin=text).stderr
    ariel(*train, "--kind=ngram", "--no-keep-case", stdin=text)
    assert ariel_core.load(tmp_path / "m").fingerprint == ngram(order=2).fingerprint


def test_it_is_not_judged_on_its_own_text_unasked():
    assert "bits" not in ariel_core.evaluate(ngram(), samples=20, progress=False)
    assert ariel_core.evaluate(ngram(), ["a dog sleeps"], samples=20, progress=False)["bits"] > 5


def test_it_needs_no_torch():
    script = "import ariel_core, sys; ariel_core.train(['A b.'], 'ngram', keep_case=True).sample(9)"
    subprocess.run(
        [sys.executable, "-c", f"{script}; assert 'torch' not in sys.modules"], check=True
    )
