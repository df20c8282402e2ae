"""Finding the sentences that a space cannot encode."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ariel_core.errors import ArielError
from ariel_core.spaces.protocol import Codec, LatentSpace
from ariel_core.text.vocabulary import has_the_words

_BATCH = 250


def find_refused(texts: Sequence[str], accepts: Callable[[Sequence[str]], bool]) -> set[str]:
    """Return the texts for which a whole batch is refused. Most are fine, so this bisects."""
    if accepts(texts):
        return set()
    if len(texts) == 1:
        return set(texts)
    half = len(texts) // 2
    return find_refused(texts[:half], accepts) | find_refused(texts[half:], accepts)


def refused_by(space: LatentSpace, texts: Sequence[str]) -> set[str]:
    """Return the texts that one of our spaces cannot encode."""

    def accepts(batch: Sequence[str]) -> bool:
        with suppress(ArielError):
            if all(has_the_words(space.vocabulary, text) for text in batch):
                space.encode(batch)
                return True
        return False

    batches = (texts[i : i + _BATCH] for i in range(0, len(texts), _BATCH))
    return {text for batch in batches for text in find_refused(batch, accepts)}


def reason(space: Codec, refused: str) -> str:
    """Return the message with which the space refuses a sentence."""
    try:
        space.encode([refused])
    except ArielError as error:
        return str(error)
    return ""
