"""A recording as a model like any other, under any prompt and reshaping."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ariel_core.coding.batch import Points
from ariel_core.coding.points import even_places
from ariel_core.coding.prefixes import NoBoxError
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.errors import ArielError, quoted
from ariel_core.models.card import fingerprint_of
from ariel_core.models.text_model import Ending, Message, Prompt, TextModel
from ariel_core.models.writable import continuing
from ariel_core.recordings import bounds
from ariel_core.recordings.card import Pieces
from ariel_core.recordings.cuts import Prefix
from ariel_core.recordings.files import RecordingFiles
from ariel_core.recordings.replay import Replay, is_gap, whole_texts
from ariel_core.recordings.vocabulary import RecordedPieces, RecordedVocabulary, RecordedWords

_MOST_POINTS = 2000


@dataclass(frozen=True)
class Recording:
    """What made a recording, and how much of the cube it covers without a prompt or reshaping."""

    model: str
    revision: str | None
    messages: tuple[Message, ...]  # that the model was to reply to
    prompt: str  # that it was to continue
    options: dict[str, Any]  # such as a temperature, if any were set
    max_tokens: int
    steps: int  # how often the model was asked for a cut
    finished: float  # the share of the cube that holds texts with their end
    cut_off: float  # the share that holds texts which the length limit stopped

    @property
    def unexplored(self) -> float:
        return max(0.0, 1 - self.finished - self.cut_off)


@dataclass(frozen=True, eq=False, kw_only=True)
class RecordedModel(TextModel):
    model: Replay
    vocabulary: RecordedVocabulary
    stored_as: RecordingFiles
    summary: Recording

    def continued(self, prompt: Prompt, max_tokens: int | None) -> TextModel:
        if not isinstance(prompt, str):
            raise ArielError(
                "A recording holds the replies to its own messages alone. Give the beginning of a "
                "reply as a string, or make a new recording."
            )
        original, more = self.original, self.tokens(prompt)
        tokens = (*self.prompt, *more)
        if tokens not in self.model.cuts:
            raise ArielError(f"This recording has not explored what follows {quoted(prompt, 80)}.")
        room = original.model.max_length - len(tokens)
        limit = min(room, max_tokens or room)
        if limit == original.model.max_length:
            return replace(original, max_tokens=max_tokens) if max_tokens else original
        vocabulary = replace(self.vocabulary, prompt=tokens)
        if isinstance(vocabulary, RecordedWords):
            before = self.summary.prompt + original.vocabulary.decode(tokens)
            vocabulary = replace(vocabulary, source=continuing(vocabulary.source, before))
        return replace(
            self,
            model=replace(self.model, prompt=tokens, max_length=limit),
            vocabulary=vocabulary,
            fingerprint=fingerprint_of(self._digest, tokens, limit),
            example="",
            prompt=tokens,
            max_tokens=max_tokens,
            before_prompt=original,
        )

    def reshaped(self, shaping: Shaping) -> TextModel:
        """The gaps' new widths are estimates, so the borders are no longer the recorded model's."""
        plain = self.plain
        assert isinstance(plain, RecordedModel)
        if shaping == PLAIN:
            return plain
        return replace(
            plain,
            model=replace(plain.model, shaping=shaping),
            fingerprint=fingerprint_of(plain._digest, plain.fingerprint, *shaping.hashed),
            shaping=shaping,
            before_shaping=plain,
        )

    def explored(self, prefix: Prefix) -> list[int]:
        """The next tokens in whose slabs something is known: the text ends, or more was opened."""
        cuts, whole = self.vocabulary.cuts, (*self.prompt, *prefix)
        tokens = cuts[whole].tokens.tolist() if whole in cuts else []
        is_last = len(prefix) + 1 == self.model.max_length
        return [t for t in tokens if is_last or t == self.model.end or (*whole, t) in cuts]

    def share_bounds(self, prefix: Prefix) -> bounds.Floats:
        """Two rows: the least and the most that the recorded model gives each next token.

        Where the tail lies after a reshaping is not known, so all of it is in the last gap.
        """
        cut = self.vocabulary.cuts[(*self.prompt, *prefix)]
        card, rows = self.stored_as.card, np.zeros((2, len(self.vocabulary.labels)))
        is_from_server = card.origin.source == "server"
        shares = bounds.share_bounds(
            cut, self.shaping, is_from_server=is_from_server, end=self.model.end, ends=card.ends
        )
        rows[:, [*cut.tokens.tolist(), -1]] = shares
        return rows

    def ending(self, tokens: Sequence[int]) -> Ending | None:
        return "unexplored" if tokens and is_gap(tokens[-1]) else super().ending(tokens)

    @cached_property
    def sample(self) -> Counter[Prefix]:
        """The texts at the evenly spread points that the recording followed to their ends."""
        card = self.stored_as.card
        places = islice(even_places(card.seed, card.max_length), min(card.points, _MOST_POINTS))
        return Counter(map(tuple, self.decode(Points.of(list(places))).sentences()))

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(self.stored_as.packed).hexdigest()

    def _no_box(self, error: NoBoxError) -> ArielError:
        if self.shaping != PLAIN:
            return super()._no_box(error)
        return self.vocabulary.not_held(self.vocabulary.decode(error.tokens), error.tokens)


def open_recording(files: RecordingFiles) -> RecordedModel:
    card, origin = files.card, files.card.origin
    cuts, table = files.unpack()
    vocabulary: RecordedVocabulary
    if isinstance(card.vocabulary, Pieces):
        vocabulary = RecordedPieces(cuts, table, (), card.vocabulary)
    else:
        source = continuing(card.vocabulary.build(), origin.prompt)
        vocabulary = RecordedWords(cuts, table, (), source)
        if max(table.ids) >= len(source.labels):
            raise ArielError("a token is not in the vocabulary")
    texts = dict(whole_texts(cuts, table.end, card.max_length))
    cut_off = sum(share for text, share in texts.items() if len(text) == card.max_length)
    summary = Recording(
        model=origin.model,
        revision=origin.revision,
        messages=tuple(turn.model_dump() for turn in origin.messages),
        prompt=origin.prompt,
        options=dict(origin.options),
        max_tokens=card.max_length,
        steps=card.steps,
        finished=min(sum(p for text, p in texts.items() if len(text) < card.max_length), 1.0),
        cut_off=min(cut_off, 1.0),
    )
    return RecordedModel(
        model=Replay(cuts, len(vocabulary.labels), table.end, card.max_length),
        vocabulary=vocabulary,
        fingerprint=card.fingerprint,
        example=_example(vocabulary, texts),
        name=origin.model,
        caption=card.caption,
        revision=origin.revision,
        stored_as=files,
        summary=summary,
    )


def _example(vocabulary: RecordedVocabulary, texts: dict[Prefix, float]) -> str:
    """The likeliest text that is not blank, and whose box can be found by typing it."""
    for tokens in heapq.nlargest(20, texts, key=texts.__getitem__):
        with suppress(ArielError):
            text = vocabulary.decode(tokens)
            if text.strip() and vocabulary.encode(text) == list(tokens):
                return text
    return ""
