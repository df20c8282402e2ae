"""The sentences that are learned. They are few and short, so that training takes seconds."""

from pathlib import Path

from ariel_core.errors import ArielError, quoted
from ariel_core.text.as_written import form_for

EXAMPLE = Path(__file__).with_name("example.txt").read_text("utf-8").strip()
MOST_LINES, MOST_WORDS, MOST_CHARACTERS = 48, 7, 60  # the last two are of one line


def read_sentences(text: str) -> tuple[str, ...]:
    r"""Return the sentence of each line that is not blank. One that is repeated counts again.

    >>> read_sentences(" Cats purr.\r\n\nwe won\nwe won")
    ('Cats purr.', 'we won', 'we won')
    """
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if line.strip()}
    if len(lines) > MOST_LINES:
        raise ArielError(f"There are {len(lines):,} sentences. Keep {MOST_LINES} at most.")
    form = form_for(list(lines.values()))
    for number, line in lines.items():
        if len(line.strip()) > MOST_CHARACTERS or len(form.split(line)) > MOST_WORDS:
            raise ArielError(
                f"Line {number}, {quoted(line, 20)}, is too long. A sentence may have "
                f"{MOST_WORDS} words and signs, and {MOST_CHARACTERS} characters."
            )
    sentences = tuple(filter(None, map(form, lines.values())))
    if len(set(sentences)) < 2:
        raise ArielError("Give at least two different sentences, one on each line.")
    return sentences
