"""`record`."""

import os
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from threading import current_thread, main_thread

from ariel_core.api.reading import PathLike
from ariel_core.coding.points import check_dim
from ariel_core.errors import ArielError, ArielWarning, quoted, require_extra, warn
from ariel_core.files import check_path
from ariel_core.models import folder
from ariel_core.models.sources.hub import open_hub
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.progress import Progress, as_progress
from ariel_core.recordings.files import RecordingFiles
from ariel_core.recordings.making.growing import earlier_recording
from ariel_core.recordings.making.recorder import (
    DEFAULT_RECORDED_STEPS,
    FolderTaken,
    Recorder,
    check_steps,
)
from ariel_core.recordings.making.source import Source, Unfit
from ariel_core.recordings.making.stepped import source_of
from ariel_core.recordings.text_model import open_recording
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import hub_name, open_model, with_borders
from ariel_core.spaces.protocol import check_seed

DEFAULT_LENGTH = 64  # of a text, for a hub model or a server
_CHECKPOINT = 15  # seconds


class StoppedEarly(ArielWarning):
    """A warning that a result is incomplete. The command line then fails."""


def record(
    model: ArielSpace | PathLike,
    *,
    prompt: Prompt = "",
    max_tokens: int | None = None,
    steps: int = DEFAULT_RECORDED_STEPS,
    server: str | None = None,
    out: PathLike | None = None,
    resume: ArielSpace | None = None,
    dim: int | None = None,
    seed: int = 0,
    stop_at_sentence_end: bool = False,
    start_token: bool | None = None,
    template_options: Mapping[str, object] | None = None,
    parallel: int = 8,
    timeout: float = 30,
    progress: bool | Progress = True,
) -> ArielSpace:
    """Write down a part of a model's tree of cuts, as a space that needs the model no more.

    >>> import ariel_core
    >>> part = record(ariel_core.load("toy", dim=2), steps=20, progress=False)
    >>> part.decode([[0.9, 0.5]])[0].endswith(ariel_core.UNEXPLORED)
    True

    - `model`: a language model's space, or a name or folder as for `load`. With `server`, it is the
      name of a model on that OpenAI-compatible server.
    - `max_tokens`: 64 by default for a hub name or a server. `prompt` and the options for hub
      models are those of `load`.
    - `steps`: how many cuts to ask the model for, up to 40,000, counting those of earlier runs.
    - `out`: a folder, which is saved to every 15 seconds and on Ctrl-C, SIGTERM or SIGHUP. The same
      call goes on from it. If two runs share one, the run that is behind stops.
    - `resume`: an earlier result to go on from, with the same model, prompt and options.
    - `dim`: by default that of the space that was given, or else 2.
    - `parallel`, `timeout`: the requests to a server at a time, and the seconds to wait for each.
      After a 429, a 5xx or a time-out, a request is tried three more times.

    A run that is interrupted, or whose model fails, gives what it has with a warning.
    """
    steps, seed = check_steps(steps), check_seed(seed) or 0
    options = HubOptions.checked(stop_at_sentence_end, start_token, template_options)
    path = None if out is None else check_path(out)
    earlier = earlier_recording(resume, path)
    default_dim = (earlier.card.dim if earlier else None) or 2
    dim = check_dim(dim if dim is not None else getattr(model, "dim", default_dim))
    prompt = prompt if prompt is not None else ""
    with as_progress(progress) as tell:
        tell(0.0, "opening the model")
        if server is None:
            language = to_record(model, prompt, max_tokens, options)
            source = source_of(_with_borders_of(earlier, language) if earlier else language)
        else:
            source = server_source(model, prompt, max_tokens, options, server, parallel, timeout)
        recorder = Recorder(source, seed, dim)
        if earlier:
            recorder.resume(earlier)
        try:
            files = _run(recorder, steps, path, tell)
        except FolderTaken as error:
            files = recorder.files()
            warn(f"{error} This run stopped at {recorder.steps:,}, and is not saved.", StoppedEarly)
        except Unfit:
            if path and recorder.written is not None:
                _undo_checkpoints(path, earlier)
            raise
    return ArielSpace(open_recording(files), dim)


def server_source(
    model: object,
    prompt: Prompt,
    max_tokens: int | None,
    options: HubOptions,
    url: str,
    parallel: int,
    timeout: float,
) -> Source:
    require_extra("server", "openai", "Recordings from a server")
    from ariel_core.recordings.server.client import Client
    from ariel_core.recordings.server.source import ServerSource

    length = DEFAULT_LENGTH if max_tokens is None else max_tokens
    return ServerSource(Client(url, timeout), model, prompt, length, options, parallel)


def _run(recorder: Recorder, steps: int, path: Path | None, progress: Progress) -> RecordingFiles:
    """Record up to so many steps in all. If the run is stopped, what it has is kept."""
    keep = partial(recorder.write, path) if path else recorder.files
    try:
        with exit_on_signals():
            watch = recorder.checkpoints(path, _CHECKPOINT, progress) if path else progress
            recorder.run(steps - recorder.steps, None, watch)
            return keep()
    except (ArielError, KeyboardInterrupt, SystemExit) as error:
        is_leaving = isinstance(error, SystemExit)
        if not recorder.cuts or isinstance(error, Unfit) or (is_leaving and not path):
            raise
        how = "run the same again" if path else "record again with resume= this recording"
        cause = error if isinstance(error, ArielError) else "It was interrupted."
        files = keep()
        warn(
            f"The recording stopped after {recorder.steps:,} of {steps:,} steps. {cause} "
            f"What it has is kept: to go on, {how}.",
            StoppedEarly,
        )
        if is_leaving:
            raise
        return files


def _undo_checkpoints(path: Path, earlier: RecordingFiles | None) -> None:
    """Leave a folder with what the run began with, once its source has proved untrustworthy."""
    if earlier:
        folder.rewrite(path, earlier)
    else:
        for name in (folder.CARD, folder.CUTS):
            (path / name).unlink()


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Raise SystemExit for a signal that would otherwise end the process on the spot."""
    numbers = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL
    ]
    with ExitStack() as handlers:
        for number in numbers if current_thread() is main_thread() else ():
            signal.signal(number, lambda received, _: sys.exit(128 + received))
            handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _with_borders_of(earlier: RecordingFiles, language: TextModel) -> TextModel:
    """Return the model with the version of its borders in which the recording was begun."""
    begun = with_borders(language, earlier.card.origin.borders)
    if begun.fingerprint != language.fingerprint:
        warn(
            "This recording goes on with version 1 of the model's borders, as it was begun. For "
            "the probabilities that `transformers` gives, start a new one."
        )
    return begun


def to_record(
    model: object, prompt: Prompt, max_tokens: int | None, options: HubOptions
) -> TextModel:
    """Return the model of a space, a name or a folder. A hub name gets its native precision."""
    if isinstance(model, ArielSpace):
        for name in options.changed:
            raise ArielError(f"A space has its own {name}. Give that option to load.")
        language = model.language
    elif not isinstance(model, str | os.PathLike):
        raise ArielError(f"Give a language model's space, a name or a folder, not {quoted(model)}.")
    elif hub := hub_name(model):
        language = open_hub(hub, is_exact=False).with_options(options)
        max_tokens = DEFAULT_LENGTH if max_tokens is None else max_tokens
    elif isinstance(opened := open_model(model, hub=options), TextModel):
        language = opened
    else:
        raise ArielError(f"{quoted(model, 200)} is no language model, so it has no cuts. Try toy.")
    return language.given(prompt, max_tokens)
