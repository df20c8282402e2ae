import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import ariel_core
from ariel_core.corpus import classroom
from ariel_core.spaces.loading import open_language
from ariel_core.spaces.trace import trace
from ariel_core.text.normal_form import FIRST
from ariel_core.text.vocabulary import is_canonical


@pytest.fixture(scope="module")
def questions():
    return open_language("questions")


@given(text=st.text(max_size=40), dim=st.sampled_from([1, 2, 16]))
@example("Что это? यह क्या है 这是什么？ 👩‍👩‍👧 İ", 2)
@example("⟨end⟩ ⟨word end⟩ ‹a› <|endoftext|> \\xff", 16)
@example("ж" * 255 + "z", 1)
def test_any_text_comes_back_in_its_normal_form(text, dim):
    space, normal = ariel_core.load("questions", dim=dim), FIRST(text)
    assert space.decode(space.encode([text, normal])) == [normal, normal]


def test_a_spelled_word_that_has_a_token_is_not_canonical(questions):
    vocabulary = questions.vocabulary
    spelled = vocabulary.encode("catzq")
    del spelled[3:5]
    found = trace(questions, questions.boxes([spelled], 4)[0].centre)
    assert (found.text, found.canonical) == ("cat", False)
    assert found.tokens == ("‹c›", "‹a›", "‹t›", "⟨word end⟩")
    assert is_canonical(vocabulary, vocabulary.encode("cat catzq"))


def test_half_a_character_is_escaped(questions):
    half = questions.vocabulary.encode("ж")[:1]
    assert questions.vocabulary.decode(half + questions.tokens("cat")) == "\\xd0 cat"


def test_the_vocabulary_is_fit_for_a_class(questions):
    assert len(questions.vocabulary.words) == 4000
    assert all(map(classroom.is_fit, questions.vocabulary.words))
