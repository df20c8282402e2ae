"""Taking a hub model's recording further in its folder, knowing only what its card says."""

from collections.abc import Callable
from pathlib import Path

from ariel_core.errors import ArielError, quoted
from ariel_core.models.folder import CARD, blamed, check_free
from ariel_core.progress import Progress
from ariel_core.recordings.card import Origin
from ariel_core.recordings.files import RecordingFiles, has_gaps
from ariel_core.recordings.making.explorer import Focus
from ariel_core.recordings.making.recorder import Recorder
from ariel_core.recordings.text_model import RecordedModel, open_recording


def earlier_recording(resume: object, out: Path | None) -> RecordingFiles | None:
    """Return the recording to go on from, if any. Refuse a bad place for the result."""
    if resume is None and out and has_gaps(out):
        files = RecordingFiles.read(out)
        with blamed(out):
            return open_recording(files).stored_as
    if out:
        check_free(out)
    if isinstance(language := getattr(resume, "language", None), RecordedModel):
        return language.stored_as
    if resume is not None:
        raise ArielError(f"Only a recording can be resumed, not {quoted(resume)}.")
    return None


def model_to_grow(folder: Path) -> str | None:
    """Return the name of the model that could add to a folder.

    That is None for a whole model, and for a recording of a server, whose address is not kept.
    """
    origin = RecordingFiles.read(folder).card.origin if has_gaps(folder) else None
    return origin.model if origin and origin.source != "server" else None


def grow(
    folder: Path,
    model: str,
    origin: Origin,
    max_length: int | None,
    steps: int,
    focus: Focus,
    progress: Progress,
    on_checkpoint: Callable[[], object],
) -> None:
    """Begin a recording or go on with it, to so many steps in all. It is written every second."""
    from ariel_core.recordings.making.hub import hub_source  # it imports torch

    recorder, announced = Recorder(hub_source(model, origin, max_length)), None
    if is_begun := (folder / CARD).exists():
        recorder.resume(RecordingFiles.read(folder))

    def report(done: float, step: str) -> None:
        nonlocal announced
        progress(done, step)
        if recorder.written != announced:
            announced = recorder.written
            on_checkpoint()

    saving = recorder.checkpoints(folder, 1, report)
    if is_begun and not focus.is_whole:
        recorder.run(steps - recorder.steps, focus, saving)
    else:
        recorder.run_around(focus, steps - recorder.steps, saving)
    recorder.write(folder)
