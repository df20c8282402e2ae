"""`ariel_core.compare` and `ariel compare`."""

import re

import numpy as np
import pandas as pd
import pytest

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.models.sources.hub.fetching import fetch
from ariel_core.spaces.loading import open_encoder

SENTENCES = ["A", "B", "AA", "AB", "AC", "BC", "ABC", "BCC"]
FIRST_LETTERS = [text[0] for text in SENTENCES]
QUESTIONS = """Pets and weather
text;topic
Is the cat asleep?;pets
Is that dog barking?;pets
What is the kitten eating?;pets
Where is the puppy?;pets
Is it raining?;weather
Is the sky cloudy?;weather
Will it snow today?;weather
How sunny is it?;weather
"""


def compare(spaces, sentences=SENTENCES, labels=None, **options):
    return ariel_core.compare(spaces, sentences, labels, samples=200, progress=False, **options)


def by_first_letter(texts):
    return [[10.0 * (text[0] == "A"), len(text)] for text in texts]


class Lookup:
    """An outside encoder that can decode, and confuses the last two sentences."""

    def encode(self, texts):
        return np.array([[min(SENTENCES.index(text), 6), 0.0] for text in texts])

    def decode(self, codes):
        return [SENTENCES[round(code[0])] for code in codes]


def test_the_table_has_what_applies_to_each():
    spaces = {"AriEL": ariel_core.load("abc"), "letters": by_first_letter, "lookup": Lookup()}
    table = compare(spaces, labels=FIRST_LETTERS, valid=lambda text: len(text) == 2).table()
    assert list(table.index) == list(spaces)
    assert table.reconstruction.tolist() == pytest.approx([100, np.nan, 87.5], nan_ok=True)
    assert table.loc["AriEL", "validity"] == 100 * 4 / 200  # AA, AB, AC and BC
    assert table.loc["letters", "label_accuracy"] == 100
    assert table.chance.tolist() == pytest.approx([100 * (5 * 4 + 3 * 2) / (8 * 7)] * 3)
    lookup = table.loc["lookup"]
    assert lookup.reconstruction_low < lookup.reconstruction < lookup.reconstruction_high


def test_what_applies_to_none_is_left_out():
    columns = set(compare({"AriEL": ariel_core.load("abc")}).table())
    assert "uniqueness" in columns
    assert not {"validity", "label_accuracy", "chance"} & columns


def test_a_refused_sentence_is_counted_named_and_left_out_for_all():
    def picky(texts):
        if "AB" in texts:
            raise ValueError("not that one")
        return by_first_letter(texts)

    with pytest.warns(ArielWarning, match="2 of 9 sentences are left out for all.*'AB'"):
        result = compare({"AriEL": ariel_core.load("abc"), "picky": picky}, [*SENTENCES, "CA"])
    assert result.refused == {"AB": ["picky"], "CA": ["AriEL"]}
    drawn = [text for trace in result.figure().data for text in trace.text or ()]
    assert sorted(drawn) == sorted(2 * [text for text in SENTENCES if text != "AB"])


def test_a_repeat_is_not_its_own_nearest_neighbour():
    def noise(texts):
        return [np.random.default_rng(int(text)).random(3) for text in texts]

    texts = [str(n) for n in range(400)]
    result = compare({"noise": noise}, texts * 2, [n % 2 for n in range(800)])
    assert result.table().label_accuracy["noise"] == pytest.approx(50, abs=10)


def test_sentences_and_labels_that_are_merged_away_are_named():
    texts, labels = ["Yes", "YES", "yes", "no"], ["calm", "loud", "calm", "calm"]
    with pytest.warns(ArielWarning) as warned:
        assert compare({"letters": by_first_letter}, texts, labels).total == 2
    merged, lost = (str(warning.message) for warning in warned)
    assert "leaves out 2: 'YES' counts as 'Yes'" in merged
    assert lost == "These classes have no sentence left: 'loud'."
    keeps_case = ariel_core.from_grammar("S -> 'Yes' | 'YES' | 'yes' | 'no'")
    assert compare({"AriEL": keeps_case}, texts, labels).total == 4


def test_a_picture_draws_a_fair_sample_of_a_sorted_file_and_says_so():
    texts, labels = [str(n) for n in range(3000)], ["first"] * 1500 + ["second"] * 1500
    result = compare({"n": lambda some: [[int(t), int(t) % 7] for t in some]}, texts, labels)
    figure = result.figure(alpha=10)
    assert "A random sample of 600 of the 3,000" in figure.layout.title.text
    sizes = [len(trace.x) for trace in figure.data if trace.mode == "markers"]
    assert sizes == pytest.approx([300, 300], abs=45)


def test_a_tables_columns_and_missing_labels_are_taken():
    table = pd.DataFrame({"text": SENTENCES, "label": [*FIRST_LETTERS[:-1], None]})
    figure = compare({"letters": by_first_letter}, table.text, table.label).figure()
    assert {trace.name for trace in figure.data} == {"A", "B", "(no label)"}
    assert compare({"letters": by_first_letter}, table).figure() == figure


def test_names_and_labels_stay_text_in_the_report(tmp_path):
    odd = "</script><img src=x>"
    result = compare({odd: by_first_letter}, labels=[odd + letter for letter in FIRST_LETTERS])
    result.save(tmp_path / "report.html")
    assert odd not in (tmp_path / "report.html").read_text("utf-8")
    with pytest.raises(ArielError, match="already exists"):
        result.save(tmp_path / "report.html")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compare([by_first_letter]), "Give a dict"),
        (lambda: compare({"a": "toy"}), "no space and no encoder"),
        (lambda: compare({"a": lambda texts: [1, 2]}), "a: For 8 sentences"),
        (lambda: compare({"a": by_first_letter}, labels=["x"]), "8 sentences and 1 label"),
        (lambda: compare({"a": by_first_letter}, valid=3), "a function of a sentence"),
        (lambda: compare({"a": ariel_core.load("abc")}, ["D"]), "No sentence is left"),
        (lambda: compare({"a": by_first_letter}).figure(alpha=-1), "Alpha must be"),
        (lambda: compare({"a": by_first_letter}).figure(colour="label"), "The colour is one of"),
        (lambda: compare({"a": by_first_letter}).figure(random=True), "can be decoded"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ArielError, match=message):
        call()


def test_the_command_compares_an_encoder_from_the_hub(ariel, sentence_encoder, tmp_path):
    file, out = tmp_path / "questions.csv", tmp_path / "report.html"
    file.write_text(QUESTIONS)
    models = ("--model", "questions", "questions-vae-16", sentence_encoder)
    result = ariel("compare", file, "--label", "topic", *models, "--out", out)
    assert re.search(r"all-MiniLM-L6-v2\ndim +16 +16 +384\n", result.stdout)
    assert re.search(r"reconstruction +100 \(67.6 to 100\).* –\n", result.stdout)
    assert re.search(r"label_accuracy .* 100 \(67.6 to 100\)\n", result.stdout)
    assert "Latent spaces compared on 8 sentences" in out.read_text("utf-8")
    assert "already exists" in ariel("compare", file, "--out", out).stderr


def test_a_sentence_over_an_encoders_limit_is_refused_and_not_cut(sentence_encoder):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(fetch(sentence_encoder[3:])))
    encoders = {"ours": open_encoder(sentence_encoder), "object": model, "method": model.encode}
    fits, too_long = "red " * 254, "red " * 255  # with its two special tokens, it reads 256
    with pytest.warns(ArielWarning, match="257 tokens and this encoder reads 256"):
        result = ariel_core.compare(encoders, ["a lamp", too_long, "a cat", fits], progress=False)
    assert list(result.refused.values()) == [list(encoders)]
    assert result.total == 3
