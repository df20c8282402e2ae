import pytest

from ariel_core import ArielError
from frame import menu, slide_reader

CLEAN = "First http://localhost:8501/?model=abc\nSecond http://localhost:8501/beam?width=2"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffFirst http://localhost:8501/?model=abc\r\n\r\nSecond: HTTP://host/Beam/?width=2\r\n",
        "1. [First](https://example.org?model=abc)\n2. [Second](https://example.org/beam?width=2)",
        "- localhost:8501/?model=abc - First\n* <http://h/beam?width=2> Second",
        "First\t?model=abc\nSecond\t/beam?width=2",
        '"First","http://localhost:8501/?model=abc"\nSecond;http://localhost:8501/beam?width=2;',
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    assert slide_reader.read(text, menu.by_path()) == slide_reader.read(CLEAN)


def test_a_line_without_a_link_is_the_text_of_the_next():
    first, second = slide_reader.read(f"Lecture 3 at 10:30, input/output. Ready?\n{CLEAN}")
    assert first == slide_reader.Slide(
        "", {"model": ["abc"]}, "First", "Lecture 3 at 10:30, input/output. Ready?"
    )
    assert second == slide_reader.Slide("beam", {"width": ["2"]}, "Second", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "from 1 to 100"),
        ("/game\n" * 101, "from 1 to 100"),
        ("/game\nhttp://localhost/nowhere", "Line 2: this app has no page 'nowhere'"),
        ("x" * 300_000, "over 200,000"),
    ],
    ids=range(4),
)
def test_a_bad_list_is_named(text, message):
    with pytest.raises(ArielError, match=message):
        slide_reader.read(text, menu.by_path())


def test_every_step_of_the_tour_has_a_page_and_words():
    for slide in slide_reader.tour():
        assert slide.page in menu.by_path()
        assert slide.title
        assert slide.words
