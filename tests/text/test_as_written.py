from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ariel_core
from ariel_core import ArielError
from ariel_core.engine.completion import complete
from ariel_core.engine.respelling import find
from ariel_core.text.as_written import After, AsWritten
from ariel_core.text.vocabulary import is_canonical

TYPED = [
    "„Wir gehen“, sagte sie.",
    "Wir gehen.",
    "wir gehen.",
    "Wir gehen .",
    "Wir  gehen.",
    "Quoi ? « Rien\u00a0» dit-il\u202f!",
    "Quoi?",
    "It's Tom’s 'hat', z.B. 2.5 km.",
    "私は学生です。",
    "私 は\u3000学生 です。",
    "Gut😀 👩‍👩‍👧 🇩🇪 #️⃣",
    "Cafe\u0301 İSTANBUL می\u200cخواهم",
]
ODD_TEXT = st.text("aB2 \u00a0.,'-„“私น้\u0301😀\n", max_size=14)


def trained(sentences=TYPED, kind="counts", **options):
    return ariel_core.train(sentences, kind, keep_case=True, progress=False, **options)


@pytest.fixture(scope="module", params=["counts", "ngram", "lstm"])
def space(request):
    return trained(kind=request.param, epochs=60)


def test_each_sentence_comes_back_as_typed_from_a_box_of_its_own(space):
    points = space.encode(TYPED)
    assert space.decode(points) == TYPED
    assert len(set(points)) == len(TYPED)


@pytest.mark.parametrize("prompt", ["", "Wir", "„", "Wir gehen."])
def test_what_a_model_says_leads_back_to_its_box(space, prompt):
    space = space.given(prompt, max_tokens=30)
    texts, vocabulary = space.sample(100, seed=0), space.vocabulary
    assert space.decode(space.encode(texts)) == texts
    unspelled = [
        t for t in space.sample_tokens(100, 0) if max(t, default=0) <= len(vocabulary.words)
    ]
    assert len(unspelled) > 30
    assert all(is_canonical(vocabulary, tokens) for tokens in unspelled)


@settings(max_examples=300)
@given(ODD_TEXT, ODD_TEXT, st.sampled_from([3, 4]))
def test_a_word_can_follow_just_where_it_would_be_read_again(text, other, version):
    form, after = AsWritten(version), After.NOTHING
    words = form.split(text)
    assert form.join(words) == form(text) == form(form(text))
    for word in words:
        assert form.can_follow(after, word)
        after = form.then(after, word)
    for word in form.split(other):
        is_read_again = form.split(form.join([*words, word])) == [*words, word]
        assert form.can_follow(after, word) == is_read_again


def test_a_line_break_or_a_tab_is_a_space_and_outer_spaces_go():
    space = trained(["Ein\nHaus.", " Ein \r\n Haus. ", "Ein\tHaus.", "Zwei."])
    assert space.box("Ein Haus.").volume == Fraction(3, 4)


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("私 は 学生 です。", ["私", "は", "学生", "です", "。"]),
        ("私\u3000は\u3000学生", ["私", "は", "学生"]),
        ("私は学生。", ["私", "は", "学", "生", "。"]),
        ("我用 Python 写", ["我", "用", "Python", "写"]),
    ],
)
def test_an_authors_spaces_mark_the_words(sentence, words):
    space = trained([sentence])
    assert [token.strip() for token in space.trace([0.5, 0.5]).tokens] == words


def test_a_search_ignores_case_but_prefers_what_was_typed(space):
    for typed, found in [("„WIR GEHEN“ , SAGTE SIE.", TYPED[0]), *((t, t) for t in TYPED[1:5])]:
        assert space.map(typed).sentence == found
    _, (offered, *_) = complete(space.language, "„wir gehen“, SAG")
    assert offered.text == "„Wir gehen“, sagte "


def test_a_search_without_capitals_finds_the_likeliest_variant():
    space = trained(["Is it red?", "It is red."], "ngram")
    assert space.vocabulary.decode(find(space.language, "is it red?")) == "Is it red?"
    assert space.map("is it red?").sentence == "is it red?"


@pytest.mark.parametrize(
    ("keep_case", "typed", "found"),
    [
        (True, "Wir gehen", "Wir gehen."),  # though a comma is likelier there
        (True, "wir gehen", "Wir gehen."),  # as typed, it would need another word
        (True, "er sagte „nein", "Er sagte „nein!“"),
        (True, "Ja", "Ja"),
        (False, "er sagte „nein", "er sagte „ nein ! “"),
    ],
)
def test_a_search_adds_the_signs_that_end_a_sentence(keep_case, typed, found):
    said = ["Wir gehen, ja.", "Wir gehen, ja.", "Wir gehen.", "wir gehen heim.", "Er sagte „nein!“"]
    language = ariel_core.train([*said, "Ja", "Ja.", "Ja."], "counts", keep_case=keep_case).language
    assert language.vocabulary.decode(find(language, typed)) == found
    assert find(language, "Wir gehen", literal=True) == language.tokens("Wir gehen")


def test_encoding_does_not_ignore_case_or_spacing():
    with pytest.raises(ArielError, match=r"does not know 'WIR'\. The nearest"):
        trained().box("WIR gehen.")
    with pytest.raises(ArielError, match="knows '!' only with other spacing"):
        trained().box("Quoi!")


def test_words_are_measured_in_any_case():
    share = ariel_core.probability(trained(), starts="WIR gehen", progress=False)
    assert share.estimate == pytest.approx(5 / len(TYPED))


def test_a_rival_keeps_case_too():
    assert trained(kind="ae", epochs=1).normal_form(TYPED[5]) == TYPED[5]


def test_the_command_keeps_case_unless_told_not_to(ariel, tmp_path):
    for flags, said in [([], "Wir gehen.\n"), (["--no-keep-case"], "wir gehen .\n")]:
        out = tmp_path / str(len(flags))
        ariel("train", "--kind=counts", "--out", out, *flags, stdin="Wir gehen.")
        assert ariel("sample", "-n1", "--model", out).stdout == said


def test_a_recording_keeps_the_spacing_after_its_prompt(tmp_path):
    ariel_core.record(trained().given("Quoi"), steps=20, progress=False).save(tmp_path / "r")
    said = set(ariel_core.load(tmp_path / "r").sample(20, seed=0))
    assert said == {"?", TYPED[5].removeprefix("Quoi")}
