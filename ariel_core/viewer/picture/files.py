"""A picture's figure as a PNG, SVG or PDF file. In the last two, text stays text."""

import io
import warnings

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.text import Text

from ariel_core.errors import quoted, warn
from ariel_core.viewer.picture.fonts import families_for, family_with

PIXELS_PER_INCH, POINTS_PER_PIXEL = 96, 0.75
_SHARPNESS = 2  # dots of a PNG to a pixel
_SETTINGS = {
    "svg.fonttype": "none",
    "svg.hashsalt": "ariel",  # with no date either, one picture always gives one file
    "pdf.fonttype": 42,  # TrueType, since journals refuse Type 3
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # which would change the widths that were measured
    "hatch.color": "#b4bac3",
    "hatch.linewidth": 0.5,
    "patch.linewidth": 0,
    "path.snap": False,  # which would widen thin boxes
}
_NO_DATE = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}

# A decorator for whatever draws or writes a figure, so that the user's own settings have no effect.
in_our_style = style.context(["default", _SETTINGS])


def missing_letters(figure: Figure) -> str:
    """Return the letters of a figure for which this machine has no font."""
    letters = {letter for text in figure.findobj(Text) for letter in text.get_text()} - {"\n"}
    return "".join(sorted(letter for letter in letters if not family_with(letter)))


@in_our_style
def to_file(figure: Figure, format: str) -> bytes:
    """Return the content of a "png", "svg" or "pdf" file. Each text gets fonts for its script."""
    if format != "svg" and (missing := missing_letters(figure)):
        warn(
            f"No font on this machine has {quoted(missing)}, so boxes stand in their place. "
            "Install one, or save the picture as .svg."
        )
    for text in figure.findobj(Text):
        text.set_fontfamily([*families_for(text.get_text()), "sans-serif"])
    content, dots = io.BytesIO(), _SHARPNESS * PIXELS_PER_INCH
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(content, format=format, dpi=dots, metadata=_NO_DATE[format])
    return content.getvalue()
