"""Compare's and Interpolation's stored pictures, as `web/site/PicturesPage.tsx` reads them."""

from collections.abc import Callable, Iterator

from ariel_core.comparison import shipped
from ariel_core.engine.answers import Json
from ariel_core.viewer import figures

_Pictures = Iterator[tuple[list[str], Json]]  # each under its choice for every control, or ""


def stored_pictures(store: Callable[[Json], str]) -> Json:
    """Return both pages, with their controls under the names that the app's links use.

    `store` keeps a picture as a file, and returns its URL.
    """

    def page(title: str, pictures: _Pictures, *controls: Json) -> Json:
        stored = [{"choices": choices, "file": store(picture)} for choices, picture in pictures]
        return {"title": title, "controls": controls, "pictures": stored}

    titles = shipped.TITLES | {language: language.title() for language in shipped.SOURCES}
    models = {"name": "language", "label": "Models", "labels": titles}
    section = {
        "name": "section",
        "label": "Show",
        "labels": {"spaces": "Spaces", "planes": "Planes"},
    }
    dots = {"name": "view", "label": "Dots", "labels": shipped.VIEWS}
    colour = {"name": "colour", "label": "Colour"}
    dim = {"name": "d", "label": "d", "usual": "16"}
    return {
        "compare": page("Compare spaces", _comparisons(), models, section, dots, colour),
        "interpolation": page("How varied is a straight line?", _lines(), models, dim),
    }


def _comparisons() -> _Pictures:
    for name, (language, dim) in shipped.MODEL_SETS.items():
        comparison = shipped.comparison(language, dim)
        for view in shipped.VIEWS:
            is_random = view == "random"
            axes = comparison.default_axes(is_random=is_random)
            shown = comparison.describe_dots(shipped.SOURCES[language], is_random=is_random)
            caption = (
                f"{shown}. A picture shows two directions "
                "of many. A click gives the nearest dots; the app decodes the place itself."
            )
            for colour in comparison.colourings(is_random=is_random):
                pictures = comparison.pictures(colour, axes, is_random=is_random)
                picture = {
                    "finding": comparison.finding(pictures, colour),
                    "figure": figures.panels(pictures, pictures.default_alpha, {}, decodes=False),
                    "caption": caption,
                    "table": comparison.html_table(),
                }
                yield [name, "spaces", view, colour], picture
        planes = figures.planes(shipped.PLANES[name], shipped.plane(name))
        yield [name, "planes", "", ""], {"figure": planes}


def _lines() -> _Pictures:
    for language in ("toy", "questions"):
        (curve,) = (each for each in shipped.curves(language) if each.points == shipped.POINTS)
        for d in shipped.DIMS:
            lines = {name: (row.d, row.first_line) for name, row in curve.rows_near(d).items()}
            picture = {
                "finding": curve.finding(d),
                "figure": figures.strips(lines),
                "curve": figures.curve(curve, d, shipped.DIMS, is_toy=language == "toy"),
                "caption": f"{curve.caption} Click a marker to read the first line at its d. "
                "A segment of a strip is a sentence.",
            }
            yield [language, str(d)], picture
