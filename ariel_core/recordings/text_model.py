"""A recording as a model like any other, under any prompt and reshaping."""

import hashlib
import heapq
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.batch import Points
from ariel_core.coding.points import even_places
from ariel_core.coding.prefixes import NoBoxError, Shares, Tokens
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.errors import ArielError, quoted
from ariel_core.models.card import fingerprint_of
from ariel_core.models.effort import Effort
from ariel_core.models.shapes import BrowserParts
from ariel_core.models.text_model import Ending, Message, Prompt, TextModel, WeightsOrShares
from ariel_core.models.writable import continuing
from ariel_core.recordings import bounds
from ariel_core.recordings.card import Pieces
from ariel_core.recordings.files import RecordingFiles
from ariel_core.recordings.replay import Replay, is_gap, whole_texts
from ariel_core.recordings.vocabulary import RecordedPieces, RecordedVocabulary, RecordedWords
from ariel_core.text.vocabulary import END_LABEL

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
    effort, has_gaps = Effort(floor=0), True  # a step costs nothing, and the cuts soon run out

    @property
    def saved_files(self) -> RecordingFiles:
        return self.stored_as

    @property
    def data_credit(self) -> str:
        return self.stored_as.card.origin.credit

    @property
    def revision(self) -> str | None:
        return self.summary.revision

    @property
    def prompt_parts(self) -> tuple[Prompt, ...]:
        return self.summary.messages, self._text_before(self.prompt)

    def facts(self) -> dict[str, object]:
        made, card = self.summary, self.stored_as.card
        origin = {
            "model": made.model,
            "revision": made.revision,
            "messages": made.messages,
            "prompt": made.prompt,
            "options": [f"{name} {json.dumps(value)}" for name, value in made.options.items()],
            "isFromServer": card.origin.source == "server",
            "ends": card.ends,
            "finished": made.finished,
            "cutOff": made.cut_off,
        }
        fixed = "message" if card.origin.messages else "prompt" if card.origin.prompt else None
        own = {"guessesTail": origin["isFromServer"], "fixedPrompt": fixed, "recording": origin}
        return super().facts() | own

    def for_browser(self) -> BrowserParts:
        """Return the folder's very file of cuts, and what the browser cannot work out from it."""
        vocabulary = self.stored_as.card.vocabulary
        recording = {
            "labels": self.vocabulary.words,
            "prompt": self.prompt,
            "promptText": self.original.vocabulary.decode(self.prompt),
            "pieces": vocabulary.model_dump() if isinstance(vocabulary, Pieces) else None,
            "sample": list(self.plain.known_sample().items()),
        }
        cuts = np.frombuffer(self.stored_as.packed, np.uint8)
        no_words = {"labels": [END_LABEL]} if isinstance(vocabulary, Pieces) else {}
        return BrowserParts({"cuts": cuts}, {"recording": recording, **no_words})

    def opening_text(self) -> str:
        """Return the example, which may be empty. The greedy text may be unexplored."""
        return self.example

    def ending(self, tokens: Sequence[int]) -> Ending | None:
        return "unexplored" if tokens and is_gap(tokens[-1]) else super().ending(tokens)

    def is_gap(self, token: int) -> bool:
        return is_gap(token)

    def without_gaps(self, row: WeightsOrShares) -> WeightsOrShares:
        row = row.copy()
        row[::2] = 0
        return row

    def explored(self, prefix: Tokens) -> NDArray[np.bool]:
        """Return the next tokens whose slabs end a text, or were opened."""
        cuts, whole = self.model.cuts, (*self.prompt, *prefix)
        tokens = cuts[whole].tokens.tolist() if whole in cuts else []
        is_last = len(prefix) + 1 == self.model.max_length
        known = np.zeros(self.model.size, dtype=bool)
        known[[t for t in tokens if is_last or t == self.model.end or (*whole, t) in cuts]] = True
        return known

    def share_bounds(self, prefix: Tokens, shares: Shares) -> tuple[Shares, Shares]:
        """Return bounds on the recorded model's shares, which only a reshaping leaves in doubt.

        Where the tail lies after a reshaping is not known, so all of it is in the last gap.
        """
        if self.shaping == PLAIN or self.ending(prefix):
            return shares, shares
        cut = self.model.cuts[(*self.prompt, *prefix)]
        card, rows = self.stored_as.card, np.zeros((2, self.model.size))
        is_from_server = card.origin.source == "server"
        rows[:, [*cut.tokens.tolist(), -1]] = bounds.share_bounds(
            cut, self.shaping, is_from_server=is_from_server, end=self.model.end, ends=card.ends
        )
        return rows[0], rows[1]

    def known_sample(self) -> Counter[Tokens]:
        """Return the texts at the points that were followed, a sample only of what was recorded."""
        return self.original._sample if self.original.fingerprint == self.fingerprint else Counter()

    def _prompt_tokens(self, prompt: Prompt) -> list[int]:
        if not isinstance(prompt, str):
            raise ArielError(
                "A recording holds the replies to its own messages alone. Give the beginning of a "
                "reply as a string, or make a new recording."
            )
        tokens = self.tokens(prompt)
        if (*self.prompt, *tokens) not in self.model.cuts:
            raise ArielError(f"This recording has not explored what follows {quoted(prompt, 80)}.")
        return tokens

    def _after(self, prompt: Tokens, limit: int) -> Self:
        return replace(
            self,
            model=replace(self.model, prompt=prompt, max_length=limit),
            vocabulary=self.vocabulary.after(prompt, self._text_before(prompt)),
            fingerprint=fingerprint_of(self._digest, prompt, limit),
        )

    def _text_before(self, prompt: Tokens) -> str:
        return self.summary.prompt + self.original.vocabulary.decode(prompt)

    def _reshape(self, shaping: Shaping) -> tuple[Replay, str]:
        """Return a model whose borders are its own, since the gaps' new widths are estimates."""
        fingerprint = fingerprint_of(self._digest, self.fingerprint, *shaping.hashed)
        return replace(self.model, shaping=shaping), fingerprint

    @cached_property
    def _sample(self) -> Counter[Tokens]:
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


def summary_of(language: TextModel) -> Recording | None:
    """Return what made a recording, or None for any other model."""
    return language.summary if isinstance(language, RecordedModel) else None


def open_recording(files: RecordingFiles) -> RecordedModel:
    card, origin = files.card, files.card.origin
    cuts, table = files.unpack()
    vocabulary: RecordedVocabulary
    if isinstance(card.vocabulary, Pieces):
        vocabulary = RecordedPieces(cuts, table, card.vocabulary)
    else:
        source = continuing(card.vocabulary.build(), origin.prompt)
        if max(table.ids) >= len(source.labels):
            raise ArielError("a token is not in the vocabulary")
        vocabulary = RecordedWords(cuts, table, source)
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
        stored_as=files,
        summary=summary,
    )


def _example(vocabulary: RecordedVocabulary, texts: dict[Tokens, float]) -> str:
    """Return the likeliest text that is not blank, and whose box can be found by typing it."""
    for tokens in heapq.nlargest(20, texts, key=texts.__getitem__):
        with suppress(ArielError):
            text = vocabulary.decode(tokens)
            if text.strip() and vocabulary.encode(text) == list(tokens):
                return text
    return ""
