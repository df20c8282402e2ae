"""A recording in the making: its cuts so far, its checkpoints, and going on from an earlier one."""

import hashlib
import time
from pathlib import Path

from ariel_core.errors import ArielError, check_count
from ariel_core.models import folder
from ariel_core.models.card import fingerprint_of
from ariel_core.progress import Progress, part_of, silent
from ariel_core.recordings.card import RecordingCard
from ariel_core.recordings.cuts import Cuts, RecordedCut, renumbered
from ariel_core.recordings.files import MAX_PREFIXES, RecordingFiles, TokenTable
from ariel_core.recordings.making.explorer import Explorer, Focus
from ariel_core.recordings.making.source import CutRequest, Source
from ariel_core.recordings.replay import whole_texts
from ariel_core.recordings.text_model import RecordedModel, open_recording

DEFAULT_RECORDED_STEPS = 2000
MOST_STEPS = MAX_PREFIXES * 4 // 5  # which leaves room for the points of a view
_ALIKE = 0.05  # in total variation: a model's first cut differs by less from one run to the next


def check_steps(steps: object) -> int:
    return check_count(steps, "The number of steps", MOST_STEPS, least=1)


class FolderTaken(ArielError):
    """The folder holds a recording that is another one, or that has gone further."""


class Recorder:
    """Makes a recording. `cuts` has the source's token numbers, and the files a `Replay`'s."""

    def __init__(self, source: Source, seed: int = 0, dim: int = 2) -> None:
        self.source, self.seed, self.dim = source, seed, dim
        self.cuts: Cuts = {}
        self.steps = self._points = 0
        self.written: int | None = None  # the steps that the latest checkpoint holds
        self._fingerprint, self._earlier_ends = source.fingerprint, 1

    def resume(self, earlier: RecordingFiles) -> None:
        """Go on from a recording of the same model and prompt, with its seed and its borders."""
        card, source = earlier.card, self.source
        theirs = card.origin.model_dump() | {"max_tokens": card.max_length}
        ours = source.origin.model_dump() | {"max_tokens": source.max_length}
        for name in (name for name in ours if ours[name] != theirs[name]):
            raise _another(f"it differs in its {name}")
        if source.fingerprint not in (None, card.fingerprint):
            raise _another("it has another fingerprint")
        cuts, table = earlier.unpack()
        source.adopt(table)
        self.cuts = renumbered(cuts, {2 * i + 1: number for i, number in enumerate(table.ids)})
        kept = set(self.cuts[()].tokens.tolist())
        (fresh,) = source.cuts([CutRequest((), lambda row: kept & set(row.nonzero()[0].tolist()))])
        if not fresh or _distance(fresh, self.cuts[()]) > _ALIKE:
            raise _another("the model now gives its first token other probabilities")
        self.seed, self.steps, self._points = card.seed, card.steps, card.points
        self._fingerprint, self._earlier_ends = card.fingerprint, card.ends

    def run(self, steps: int, focus: Focus | None = None, progress: Progress = silent) -> None:
        """Take so many more steps, in the whole square or in a window.

        Only the whole square's points are a sample of the model, so only those are counted.
        """
        if steps < 1:
            return
        before, first, where = self.steps, 0 if focus else self._points, focus or Focus()
        search = Explorer(self.source, self.cuts, where, steps)
        for _ in search.run(where.even_points(self.seed, self.source.max_length, first)):
            self.steps = before + search.spent
            if not focus:
                self._points = first + search.points_done
            progress(min(search.spent / steps, 1), "recording")

    def run_around(self, focus: Focus, steps: int, progress: Progress = silent) -> None:
        """Record a view and its marked points. If it is zoomed in, half the steps go elsewhere."""
        if focus.is_whole:
            self.run(steps, None, progress)
            self.run(len(focus.points), focus)
        else:
            self.run(steps - steps // 2, focus, part_of(progress, 0, 0.5))
            self.run(steps // 2, None, part_of(progress, 0.5, 0.5))

    def checkpoints(self, path: Path, seconds: float, progress: Progress = silent) -> Progress:
        """Return a progress callback that also saves every so many seconds, or less if slow."""
        due = time.monotonic() + seconds

        def tell(done: float, step: str) -> None:
            nonlocal due
            if self.cuts and (began := time.monotonic()) >= due:
                self.write(path)
                due = time.monotonic() + max(seconds, 10 * (time.monotonic() - began))
            progress(done, step)

        return tell

    def files(self) -> RecordingFiles:
        source = self.source
        if not self.cuts:
            raise ArielError("The model gave no first token, so nothing was recorded. Try again.")
        used = {token for cut in self.cuts.values() for token in cut.tokens.tolist()}
        ids = source.in_order(used | {source.end})
        numbers = {number: 2 * i + 1 for i, number in enumerate(ids)}
        table = TokenTable(ids, list(map(source.piece, ids)), numbers[source.end])
        texts = whole_texts(self.cuts, source.end, source.max_length)
        self._fingerprint = self._fingerprint or self._digest()
        card = RecordingCard(
            caption=source.caption,
            dim=self.dim,
            fingerprint=self._fingerprint,
            origin=source.origin,
            max_length=source.max_length,
            ends=max(source.ends, self._earlier_ends),
            steps=self.steps,
            seed=self.seed,
            points=self._points,
            finished=round(sum(p for text, p in texts if len(text) < source.max_length), 6),
            vocabulary=source.vocabulary,
        )
        return RecordingFiles.of(card, renumbered(self.cuts, numbers), table)

    def write(self, path: Path) -> RecordingFiles:
        """Write the recording into a free folder, or over the one that it has grown from."""
        files = self.files()
        if not (path / folder.CARD).exists():
            folder.write(path, files)
        else:
            with folder.locked(path):
                there = RecordingFiles.read(path).card
                if there.fingerprint != files.card.fingerprint or there.steps > self.steps:
                    raise FolderTaken(
                        f"Another run has written a recording of {there.steps:,} steps to "
                        f"'{path}', and that is kept."
                    )
                folder.rewrite(path, files)
        self.written = self.steps
        return files

    def _digest(self) -> str:
        """Return a fingerprint for borders that are the recording's own. It is kept on resuming."""
        borders = hashlib.sha256(b"".join(cut.edges.tobytes() for cut in self.cuts.values()))
        return fingerprint_of(self.source.origin.model_dump(), borders.hexdigest())


def recorded(
    source: Source, steps: int, progress: Progress, focus: Focus | None = None, seed: int = 0
) -> RecordedModel:
    """Return a recording that is kept in no folder. Steps beyond the limit are not taken."""
    recorder = Recorder(source, seed)
    recorder.run_around(focus or Focus(), min(steps, MOST_STEPS), progress)
    return open_recording(recorder.files())


def _another(reason: str) -> ArielError:
    return ArielError(
        f"The earlier recording cannot be continued: {reason}. Give the same model, prompt and "
        "options as before, or start a new one."
    )


def _distance(one: RecordedCut, other: RecordedCut) -> float:
    """Return the total variation, as far as the tokens were kept."""
    a, b = (dict(zip(c.tokens.tolist(), c.weights / c.total, strict=True)) for c in (one, other))
    return float(sum(abs(a.get(token, 0) - b.get(token, 0)) for token in a.keys() | b.keys()) / 2)
