"""Finding the sentences that a space cannot encode."""

from collections.abc import Iterator, Sequence

from ariel_core.errors import ArielError
from ariel_core.spaces.protocol import Codec, LatentSpace
from ariel_core.text.vocabulary import has_the_words

_TRIED_TOGETHER = 250


def normal_forms(space: LatentSpace, texts: Sequence[str]) -> list[str | None]:
    """Each text's normal form, or None if the space refuses it."""
    chunks = (texts[i : i + _TRIED_TOGETHER] for i in range(0, len(texts), _TRIED_TOGETHER))
    return [form for chunk in chunks for form in _try_together(space, chunk)]


def _try_together(space: LatentSpace, texts: Sequence[str]) -> Iterator[str | None]:
    """Most models take every sentence. If one is refused, each half is tried by itself."""
    try:
        if all(has_the_words(space.vocabulary, text) for text in texts):
            space.encode(texts)
            yield from map(space.normal_form, texts)
            return
    except ArielError:
        pass
    if len(texts) == 1:
        yield None
        return
    yield from _try_together(space, texts[: len(texts) // 2])
    yield from _try_together(space, texts[len(texts) // 2 :])


def reason(space: Codec, refused: str) -> str:
    """What the space says of a sentence that it refuses."""
    try:
        space.encode([refused])
    except ArielError as error:
        return str(error)
    return ""
