"""A visitor's recordings of a hub model. Each is kept as their model from its first checkpoint."""

from collections.abc import Mapping
from functools import partial
from typing import Literal
from urllib.parse import parse_qs

import streamlit as st

from ariel_core import ArielError
from ariel_core.coding.shaping import PLAIN
from ariel_core.engine.engine import ModelSpec
from ariel_core.errors import quoted
from ariel_core.models import folder
from ariel_core.recordings.card import Origin
from ariel_core.recordings.files import RecordingFiles
from ariel_core.recordings.making.origins import in_words
from ariel_core.viewer.view import View, ViewReport
from jobs import watch
from jobs.queue import Job
from maps import component, models
from storage import store, visitors
from user_models import making

SLOT = watch.Slot("replies", "Your recording")
STEPS = 1000  # of one job
MOST_STEPS = 20_000  # of one recording
MOST_TOKENS = 128
LONGEST_MESSAGE = 1000


def start(query: Mapping[str, object]) -> None:
    """Start to record a hub model's replies or, if it is no chat model, its continuations."""
    model, text, length = (str(query.get(part, "")).strip() for part in ("model", "text", "length"))
    if not models.is_hub(model):
        raise ArielError(f"This server has no hub model {quoted(model)}. Choose one from the menu.")
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise ArielError(f"Type something for the model, of up to {LONGEST_MESSAGE:,} characters.")
    if length not in map(str, range(1, MOST_TOKENS + 1)):
        limits = f"a whole number from 1 to {MOST_TOKENS}"
        raise ArielError(f"Reply's tokens, under More, must be {limits}, not {quoted(length)}.")
    spec = ModelSpec(name=model, prompt=text, chat=bool(models.start_of(model).get("chat")))
    _submit(model, _origin(spec, "network"), int(length), None)


def start_from(report: ViewReport) -> None:
    """Record a view of a hub model with its exact borders, or explore more of a recording."""
    name, path = report.model.name, models.folder_of(report.model.name)
    if models.is_hub(name):
        _submit(name, _origin(report.model, "space"), None, report)
    elif path and (model := models.recorder_of(name)):
        files, about = RecordingFiles.read(path), store.find(name)
        card, own = files.card, about if about and about.owner == visitors.current() else None
        if card.steps + STEPS > MOST_STEPS:
            raise ArielError(
                f"A recording may have {MOST_STEPS:,} steps here. Download it from the page Your "
                "text, and go on with `ariel record`."
            )
        _submit(model, card.origin, card.max_length, report, files, own)
    else:
        raise ArielError("This server does not have the model that made this recording.")


def growing() -> str:
    """Return the name of the recording that this visitor's job is adding to."""
    job = SLOT.job()
    return job.result.name if job and job.result and job.state == "working" else ""


def open_result(job: Job) -> bool:
    """Put a job's recording in the address, once, at the view that it was started from."""
    if not job.result or st.session_state.get("opened-recording") == job.folder:
        return False
    st.session_state["opened-recording"] = job.folder
    if report := job.arguments["view"]:
        view = View.reported(report)
        if models.is_hub(view.model.name) and view.colour == "probability" and not view.event:
            view = view.by_answer(())
        st.query_params.from_dict(parse_qs(view.recorded_as(job.result.name).link))
    else:
        st.query_params.from_dict(component.whole_square(job.result.name))
    component.follow_address()
    return True


def _origin(spec: ModelSpec, source: Literal["network", "space"]) -> Origin:
    prompt = [{"role": "user", "content": spec.prompt}] if spec.chat else spec.prompt
    options = spec.model_dump(include=set(PLAIN._fields)) | {"stop_at_sentence_end": spec.stop}
    words = in_words([prompt])
    return Origin(source=source, model=spec.name, **words, options=options, borders=spec.borders)


def _submit(
    model: str,
    origin: Origin,
    length: int | None,
    report: ViewReport | None,
    earlier: RecordingFiles | None = None,
    own: store.StoredModel | None = None,
) -> None:
    """Start the job. An `earlier` recording that is not the visitor's `own` grows as a copy."""
    owner = visitors.current()
    if not own:
        store.require_room(owner)
    arguments = {
        "model": models.HUB[model].removeprefix("hf:"),
        "origin": origin,
        "length": length,
        "steps": STEPS + (earlier.card.steps if earlier else 0),
        "view": report,
    }
    words = origin.messages[-1].content if origin.messages else origin.prompt
    title = making.title_of(words.replace(".", " ").replace("/", " "))
    job = Job("record", arguments, partial(_keep, owner, title, f"A recording of {model}."))
    job.result = own
    if earlier:
        folder.write(job.folder / "model", earlier)
    SLOT.start(job)


def _keep(owner: str, title: str, summary: str, job: Job) -> store.StoredModel:
    """Store the latest checkpoint. It is read, not copied: the next may be being written."""
    files = RecordingFiles.read(job.folder / "model")
    if job.result:
        return store.grow(job.result.name, files.contents)
    folder.write(job.folder / "first", files)
    return store.add(owner, job.folder / "first", title, summary)
