"""A view of any model's map as one HTML file. A model that a browser cannot run is recorded."""

from ariel_core.mapping.engine import chosen
from ariel_core.models.recorded.text_model import open_recording
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, silent
from ariel_core.recording.recorder import USUAL_STEPS, Recorder
from ariel_core.recording.spaces import source_of
from ariel_core.viewer.page import credit, data_url, page, without_python
from ariel_core.viewer.view import View


def saved_page(
    language: TextModel, view: View, steps: int = USUAL_STEPS, progress: Progress = silent
) -> bytes:
    """`language` is without the view's prompt and reshaping, which a recording then takes in."""
    if (file := without_python(language)) is None:
        recorder = Recorder(source_of(chosen(language, view.model)))
        recorder.run_around(view.focus, steps, progress)
        language, view = open_recording(recorder.files()), view.recorded_as(view.model.name)
        file = without_python(language)
    assert file is not None
    model = {"name": view.model.name, "file": data_url(file), "credit": credit(language)}
    return page({"models": [model], "opening": view.without_a_parser().link, "site": None})
