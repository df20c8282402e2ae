"""The answers that a run has found so far. From their file, a run that was stopped goes on."""

import json
import re
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import BaseModel

from ariel_core.errors import ArielError
from ariel_core.files import write_atomically, writing
from ariel_core.probabilities.answers import Answered, By

_MOST_JUDGED = 200  # texts

Answer = str | bool | int | float
Figures = tuple[Answer, float, float, float | None]  # with its low, high and estimate


class AnswerCheckpoint(BaseModel):
    """A function has no digest, so it is known again by what it has `judged` of its first texts."""

    settings: dict[str, str]  # a digest of each
    done: dict[str, list[Figures]] = {}  # by `Survey.key`
    judged: dict[str, Answer | None] = {}

    def add(self, key: str, result: Answered) -> None:
        """Note a prompt's rows. A backslash keeps an answer from looking like the last two."""
        found: dict[Any, Any] = {
            f"\\{answer}" if re.match(r"\\*⟨", str(answer)) else answer: each
            for answer, each in result.answers.items()
        }
        found |= {"⟨no answer⟩": result.no_answer, "⟨undecided⟩": result.undecided}
        self.done[key] = [(name, it.low, it.high, it.estimate) for name, it in found.items()]

    def judge(self, function: Callable[[str], Hashable], text: str) -> Answer | None:
        answer = _plain(function(text))
        if len(self.judged) < _MOST_JUDGED:
            self.judged[text] = answer
        return answer

    def write(self, path: Path) -> None:
        with writing(path):
            write_atomically(path, json.dumps(vars(self)).encode())

    def resumed(self, path: Path, by: By) -> Self:
        """Return the checkpoint in a file. Refuse one that has other settings than this."""
        way_out = f"Delete '{path}' to start afresh, or choose another name."
        try:
            old = self.model_validate(json.loads(path.read_bytes()))
        except (OSError, ValueError):
            raise ArielError(f"The checkpoint cannot be read. {way_out}") from None
        other = [name for name, digest in self.settings.items() if old.settings.get(name) != digest]
        if not other and callable(by):
            other = ["function" for text, said in old.judged.items() if _plain(by(text)) != said]
        if other:
            raise ArielError(f"An unfinished run differs from this in its {other[0]}. {way_out}")
        return old


def _plain(value: object) -> Answer | None:
    """Return a function's value as JSON can hold it. None, NaN and NA are no answer."""
    import pandas as pd

    if isinstance(value, np.generic | re.Match):
        value = value.item() if isinstance(value, np.generic) else value[0]
    if pd.isna(value) is True:
        return None
    return value if isinstance(value, Answer) else str(value)
