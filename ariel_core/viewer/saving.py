"""A view of any model's map as one HTML file. A model that a browser cannot run is recorded."""

from collections.abc import Callable

from ariel_core.engine.browser_file import runs_in_a_browser
from ariel_core.engine.engine import chosen
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, part_of, silent
from ariel_core.recordings.making.explorer import Focus
from ariel_core.recordings.making.recorder import DEFAULT_RECORDED_STEPS, Recorder
from ariel_core.recordings.making.stepped import source_of
from ariel_core.recordings.text_model import open_recording
from ariel_core.viewer.page import data_url, described, page, without_python
from ariel_core.viewer.view import View


def recorded(language: TextModel, focus: Focus, steps: int, progress: Progress) -> TextModel:
    """Return a recording of a model, which a browser can run in its place."""
    recorder = Recorder(source_of(language))
    recorder.run_around(focus, steps, progress)
    return open_recording(recorder.files())


def saved_page(
    model_named: Callable[[str], TextModel],
    view: View,
    steps: int = DEFAULT_RECORDED_STEPS,
    progress: Progress = silent,
) -> bytes:
    """Return the page. `model_named` gives a model without the view's prompt and reshaping."""
    languages: dict[str, TextModel] = {}
    sides = 2 if view.other else 1
    for side in range(sides):
        name = view.model.name
        language = model_named(name)
        if not runs_in_a_browser(language):
            part = part_of(progress, side / sides, 1 / sides)
            language = recorded(chosen(language, view.model), view.focus, steps, part)
            name = f"{name} 2" if name in languages else name
            view = view.recorded_as(name)
        languages[name], view = language, view.swapped()
    models = [
        {"name": name, "file": data_url(without_python(each) or b""), **described(each)}
        for name, each in languages.items()
    ]
    data = {"models": models, "opening": view.without_a_parser().link, "site": None}
    return page(data, models[0].get("title", ""))
