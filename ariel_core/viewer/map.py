"""`Map`, which `space.map()` returns."""

import os
from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self

from ariel_core.bundled import gallery
from ariel_core.coding.batch import Points
from ariel_core.coding.box import HALF, Box, Point, cut_cube
from ariel_core.coding.numbers import PointLike
from ariel_core.coding.points import as_point, short_centre
from ariel_core.engine.answers import stretches_along
from ariel_core.engine.browser_file import runs_in_a_browser
from ariel_core.engine.engine import ModelSpec, chosen
from ariel_core.engine.questions import MOST_PAINTED, Painted
from ariel_core.engine.respelling import find
from ariel_core.errors import ArielError, check_list
from ariel_core.files import PAGE_OR_PICTURE, PICTURES, check_new, check_path, write_new
from ariel_core.models.caption import check_line
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import PhraseRelation, Phrases, check_phrases
from ariel_core.progress import Progress, as_progress
from ariel_core.recordings.making.recorder import DEFAULT_RECORDED_STEPS, check_steps
from ariel_core.spaces.loading import shipped_name
from ariel_core.viewer.page import title_of
from ariel_core.viewer.saving import saved_page
from ariel_core.viewer.view import View, as_decimals

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from ariel_core.viewer.picture.sheet import Picture

Place = str | PointLike  # a sentence, or a point
Bundle = tuple[dict[str, Any], dict[str, Any]]  # a notebook's output by its type, and metadata
_DEFAULT_TITLE = "A box is as large as it is likely"
_LONGEST_TITLE = 300  # characters


class Map:
    """The map of a space. With the extra `notebook` it is a widget, which shows itself.

    `point`, `sentence` and `line` follow what is clicked and drawn, and setting one moves the map.
    In a widget, `observe(function, "sentence")` calls the function at each change. Where no widget
    runs, as in a PDF, the cell shows a still picture.
    """

    def __init__(
        self,
        language: TextModel,
        dim: int,
        around: Place | None = None,
        other: TextModel | None = None,
    ) -> None:
        base, spec = _base_and_options(language)
        self._models, self._view = {spec.name: base}, View.whole(spec, dim)
        if other:
            second, spec = _base_and_options(other)
            if self._models.get(spec.name, second).fingerprint != second.fingerprint:
                spec = spec.model_copy(update={"name": f"{spec.name} B"})
            self._models[spec.name] = second
            self._view = self._view.beside(View.whole(spec, dim))
        elif language.has_gaps:
            self._view = self._view.by_answer(gallery().get(spec.name, {}).get("choices", ()))
        self._given: dict[Point, Point] = {}  # the points that were set, by their decimals
        if around is not None:
            self._view = self._view_at(around)
        elif dim > 2:  # a slice through the middle would show next to nothing
            self._view = self._view.around(*self._opening())

    @property
    def point(self) -> Point | None:
        """The point that is being read."""
        point = self._view.point
        return point and self._given.get(point, point)

    @point.setter
    def point(self, place: Place | None) -> None:
        self._move(self._view.reading(None) if place is None else self._view_at(place))

    @property
    def sentence(self) -> str | None:
        """The sentence at `point`."""
        if self._view.point is None:
            return None
        (tokens,) = self._language.decode(Points.of([self._view.point])).sentences()
        return self._language.vocabulary.decode(tokens)

    @sentence.setter
    def sentence(self, sentence: str | None) -> None:
        self.point = sentence

    @property
    def line(self) -> list[Point] | None:
        """The ends of the line, or all the corners of a freehand one.

        Set it to two points or two sentences.
        """
        line = self._view.line
        return [self._given.get(corner, corner) for corner in line.corners] if line else None

    @line.setter
    def line(self, ends: Iterable[Place] | None) -> None:
        if ends is None:
            self._move(self._view.without_line())
            return
        places = check_list(ends, "end")
        if len(places) != 2:
            raise ArielError(
                f"A line has two ends, not {len(places)}. Give two points or sentences."
            )
        (first, one), (last, other) = map(self._locate, places)
        self._move(self._view.joining((first, last), [one, other]))

    @property
    def line_sentences(self) -> list[str]:
        """The sentences along `line`, in order, as the map lists them."""
        line, decode = self._view.line, self._language.vocabulary.decode
        stretches = stretches_along(self._language, line).stretches if line else []
        return [decode(stretch.tokens) for stretch in stretches]

    def paint(self, *, starts: object = None, contains: object = None) -> Self:
        """Colour the texts that start with some words, or contain them. A list gives alternatives.

        With neither, the default colours come back.
        """
        if starts is not None and contains is not None:
            raise ArielError("Give starts or contains, not both.")
        event = None
        if (given := contains if starts is None else starts) is not None:
            relation: PhraseRelation = "contains" if starts is None else "starts"
            event = self._painted(relation, given)
        self._move(self._view.painting(event))
        return self

    def colour_by_answer(self, choices: object = None) -> Self:
        """Give each answer one colour, with the answers' bars as the key.

        A text's answer is whichever of the `choices` comes first in it. With no choices it is the
        text itself, ignoring case, spacing and the signs at its ends.
        """
        phrases = () if choices is None else self._painted("first", choices).phrases
        self._move(self._view.by_answer(phrases))
        return self

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        width: int | None = None,
        title: str | None = None,
        steps: int = DEFAULT_RECORDED_STEPS,
        progress: bool | Progress = True,
    ) -> None:
        """Write one HTML file that opens on this view, with no server and no network.

        A model that a browser cannot run is first recorded, in so many `steps`. Half of them go to
        the part in view, and the sentences at the chosen point, at each pin and at nine points of
        the line are always recorded whole.

        If the name ends in .png, .svg or .pdf, the file is instead the picture of `figure`, drawn
        by matplotlib. A warning names any letter for which the machine has no font.
        """
        target = check_new(check_path(path), PAGE_OR_PICTURE, overwrite=overwrite)
        steps, suffix = check_steps(steps), target.suffix.lower()
        if suffix in PICTURES:
            content = self._picture(title, width).as_file(suffix)
        else:
            is_quick = all(map(runs_in_a_browser, self._models.values()))
            with as_progress(False if is_quick else progress) as tell:
                content = saved_page(self._models.__getitem__, self._view, steps, tell)
        write_new(target, content, PAGE_OR_PICTURE, overwrite=overwrite)

    def figure(self, *, width: int | None = None, title: str | None = None) -> "go.Figure":
        """Return this view as a Plotly figure, with a key and a `title` of up to 300 characters.

        Its labels are laid out for its `width` in pixels: 640 by default; a paper's column has 320.
        """
        from ariel_core.viewer.picture.plotly_figure import to_plotly

        return to_plotly(self._picture(title, width))

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        """Return a PNG, which every converter takes, or an SVG if this machine lacks a font."""
        from ariel_core.viewer.picture.files import missing_letters, to_file

        if missing_letters(figure := self._picture().figure):
            return {"image/svg+xml": to_file(figure, "svg").decode()}, {}
        width = round(figure.bbox.width)
        return {"image/png": to_file(figure, "png")}, {"image/png": {"width": width}}

    def __repr__(self) -> str:
        state = f"Map at d = {self._view.dim}, reading {self.sentence!r}"
        hint = "To see it in a notebook, install the extra 'notebook'"
        return f"<{state}>" if find_spec("anywidget") else f"<{state}. {hint}>"

    @property
    def _language(self) -> TextModel:
        """The model with the prompt and the reshaping that are now set in the viewer."""
        return chosen(self._models[self._view.model.name], self._view.model)

    def _picture(self, title: str | None = None, width: int | None = None) -> "Picture":
        """Draw the map, or the two of a pair. A title of the user's stands over the first."""
        from ariel_core.viewer.picture.drawing import draw  # it imports matplotlib

        views = [self._view, self._view.swapped()] if self._view.other else [self._view]
        languages = [chosen(self._models[view.model.name], view.model) for view in views]
        first, *second = map(title_of, languages)
        titles = [f"A: {first}", f"B: {second[0]}"] if second else [first or _DEFAULT_TITLE]
        if title is not None:
            titles[0] = check_line(title, "The title", _LONGEST_TITLE)
        return draw(list(zip(languages, views, titles, strict=True)), width)

    def _painted(self, relation: PhraseRelation, given: object) -> Painted:
        """Return a user's words as an event, and refuse any that cannot be looked for."""
        _, phrases = check_phrases(given, MOST_PAINTED)
        Phrases(self._language, relation, phrases)
        return Painted(relation=relation, phrases=tuple(phrases))

    def _move(self, view: View) -> None:
        self._view = view

    def _view_at(self, place: Place) -> View:
        point, box = self._locate(place)
        return self._view.around(point, box).reading(point)

    def _locate(self, place: Place) -> tuple[Point, Box]:
        """Return a place as a point that a link can hold, and the box that it lies in."""
        language, dim = self._language, self._view.dim
        if isinstance(place, str):
            (box,) = language.boxes([find(language, place, literal=True)], dim)
            return short_centre(box), box
        point = as_point(place, dim)
        (slabs,) = language.decode(Points.of([point]))
        box = cut_cube(slabs, dim)
        decimals = as_decimals(point, box)
        if decimals != point:
            self._given[decimals] = point
        return decimals, box

    def _opening(self) -> tuple[Point, Box]:
        """Locate the model's example, or the sentence that a reshaping has put in its place."""
        plain = self._language.plain
        if not (text := plain.opening_text()) and plain.has_gaps:
            return self._locate((HALF,) * self._view.dim)
        (box,) = plain.boxes([plain.tokens(text)], self._view.dim)
        return self._locate(short_centre(box))


def _base_and_options(language: TextModel) -> tuple[TextModel, ModelSpec]:
    """Split a model into the one that the viewer is given, and the options to set on it.

    A prompt is an option where the browser runs the model. Otherwise it stays part of the model.
    """
    original, files = language.original, language.saved_files
    name = (files and shipped_name(files)) or "mine"  # so that its links also open in the app
    if language.prompt and language.max_tokens is None and runs_in_a_browser(original):
        prompt = original.vocabulary.decode(language.prompt)
        if tuple(original.tokens(prompt)) == language.prompt:  # a recording may split it otherwise
            return original, ModelSpec(name=name, prompt=prompt, **language.shaping._asdict())
    return language.plain, ModelSpec(name=name, **language.shaping._asdict())
