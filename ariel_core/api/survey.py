"""What `answers` asks of whom: the models with their prompts and options, and the rows."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ariel_core.api.reading import PathLike
from ariel_core.api.recording import server_source, to_record
from ariel_core.api.templates import cell_for, filled
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.corpus.rows import Row
from ariel_core.errors import ArielError, ArielWarning
from ariel_core.files import HTML, PICTURES, check_new, check_path
from ariel_core.models.card import fingerprint_of
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.probabilities.answers import By
from ariel_core.progress import Progress
from ariel_core.recordings.making.recorder import recorded
from ariel_core.recordings.making.stepped import source_of
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import hub_name

COLUMNS = ("answer", "low", "high", "estimate")
SUFFIXES = (".csv", *PICTURES, *HTML)
_MOST_DRAWN = 500  # prompts, times models


class ServerOptions(NamedTuple):
    url: str
    parallel: int
    timeout: float


@dataclass(frozen=True, eq=False)
class Respondent:
    """A model that is asked. It is opened only when it is needed."""

    name: str  # in the table's column `model`, or "" if it has none
    model: ArielSpace | PathLike
    template: Prompt
    max_tokens: int | None
    hub: HubOptions
    shaping: Shaping
    server: ServerOptions | None

    @property
    def hub_name(self) -> str | None:
        """Its name or folder, if it is a hub model that runs here in its native precision."""
        return None if self.server or isinstance(self.model, ArielSpace) else hub_name(self.model)

    @property
    def title(self) -> str:
        """The model in a chart's title, with any prompt and reshaping that it has of its own."""
        from ariel_core.viewer.page import title_of

        if self.server or self.hub_name:
            shaping = self.shaping.in_words()
            return " · ".join([PureWindowsPath(str(self.model).removeprefix("hf:")).name, *shaping])
        return title_of(self.opened())

    def opened(self) -> TextModel:
        """Return a model that is on no server, with all its options but the prompt."""
        language = to_record(self.model, "", self.max_tokens, self.hub)
        return language if self.shaping == PLAIN else language.reshaped(self.shaping)

    def recorded(self, prompt: Prompt, steps: int, seed: int, progress: Progress) -> TextModel:
        """Return a recording of the texts that follow a prompt."""
        if not self.server:
            source = source_of(quietly_given(self.opened(), prompt))
            return recorded(source, steps, progress, seed=seed)
        source = server_source(self.model, prompt, self.max_tokens, self.hub, *self.server)
        return recorded(source, steps, progress, seed=seed).reshaped(self.shaping)

    def identity(self, opened: TextModel | None) -> list[object]:
        """Return what tells it from another model. In native precision no weights are hashed."""
        if opened is None:
            return [self.name, str(self.model), self.server and self.server.url]
        folder = self.hub_name if os.path.isdir(self.hub_name or "") else None
        weights = sorted(Path(folder).glob("*.safetensors")) if folder else []
        changed = [path.stat().st_mtime_ns for path in weights]
        return [self.name, opened.name, opened.fingerprint, opened.revision, changed]


@dataclass(frozen=True)
class Survey:
    """Who is asked what. With no table there are no fields, and one row, which is empty."""

    respondents: Sequence[Respondent]
    rows: Sequence[Row]
    fields: Sequence[str]
    by: By
    steps: int
    seed: int | None
    last_recording: dict[str, TextModel] = field(default_factory=dict)  # of a server, by its key

    def prompt(self, respondent: Respondent, row: Row) -> Prompt:
        return filled(respondent.template, row) if self.fields else respondent.template

    def key(self, respondent: Respondent, row: Row) -> str:
        return fingerprint_of(respondent.name, self.prompt(respondent, row))

    def label(self, row: Row) -> str:
        return " · ".join(cell_for(name, row) for name in self.fields)

    def column_name(self, column: str, row: Row) -> str:
        """Return a column's name in the result, which is "row_answer" for "answer", and so on."""
        if column in COLUMNS or (column == "model" and self.respondents[0].name):
            while column in row:
                column = f"row_{column}"
        return column

    def recording(self, respondent: Respondent, row: Row, progress: Progress) -> TextModel:
        """Return a recording for one row. Only the last is kept, so that memory does not grow."""
        if (key := self.key(respondent, row)) not in self.last_recording:
            self.last_recording.clear()
            work = self.prompt(respondent, row), self.steps, self.seed or 0, progress
            self.last_recording[key] = respondent.recorded(*work)
        return self.last_recording[key]

    def check_target(self, path: object, *, overwrite: bool) -> Path:
        """Refuse a file that cannot be written, or whose chart would be too tall."""
        target = check_new(check_path(path), SUFFIXES, overwrite=overwrite)
        if target.suffix.lower() not in ("", ".csv"):
            self.check_drawable()
        return target

    def check_drawable(self) -> None:
        if len(self.rows) * len(self.respondents) > _MOST_DRAWN:
            raise ArielError(
                f"A chart holds up to {_MOST_DRAWN} prompts, counted for each model. Save these "
                "answers as .csv, or give fewer rows."
            )


def quietly_given(language: TextModel, prompt: Prompt) -> TextModel:
    """Return the model under a prompt that has been checked, and so has had its warnings."""
    with warnings.catch_warnings(action="ignore", category=ArielWarning):
        return language.given(prompt)
