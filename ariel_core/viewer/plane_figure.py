"""Planes side by side as one still picture."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, product

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.transforms import Bbox
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter

from ariel_core.comparison.planes.grid import NO_SENTENCE, Grid, GridCells
from ariel_core.comparison.planes.panels import PlanePanel
from ariel_core.comparison.planes.slices import ANCHORS, LETTERS
from ariel_core.comparison.planes.square import Square
from ariel_core.errors import check_count
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.viewer.picture.colours import HUES, Key, tint
from ariel_core.viewer.picture.files import in_our_style
from ariel_core.viewer.picture.fonts import cut_short, printable
from ariel_core.viewer.picture.labels import Labeller, area_of, dots_in
from ariel_core.viewer.picture.sheet import ACCENT, FAINT_INK, INK, WHITE, Label, Picture

_NARROWEST, _GAP = 200, 14  # pixels of a panel, and between two
_DOTS = 771  # along the side of a panel's bitmap
_JUNK, _STRIPE = "#39414d", "#5d6673"
_FULL, _MOST_DOTS = 0.3, 2  # the share of a panel that labels take, and those beside a dot
_WHOLE = "Each square is a whole space, in which area is the probability of a random point."


@in_our_style
def draw(
    sentences: Sequence[str],
    grids: Mapping[str, Grid],
    panels: Mapping[str, PlanePanel],
    width: int | None,
) -> Picture:
    """Draw the panels in as few rows as fit, and below them the key and a caption."""
    width = max(260 * min(len(panels), 4), 420) if width is None else width
    width = check_count(width, "The width in pixels", 4000, least=_NARROWEST + _GAP)
    columns = math.ceil(len(panels) / math.ceil(len(panels) / (width // (_NARROWEST + _GAP))))
    side, top, bottom = width / columns - _GAP, 0.0, 0.0
    picture = Picture(width, size := min(max(side / 23, 9), 14))
    for i, (name, panel) in enumerate(panels.items()):
        top, left = top if i % columns else bottom - size / 2, (i % columns + 0.5) * _GAP
        frame = Bbox.from_bounds(left + i % columns * side, top - 2 * size - side, side, side)
        picture.frames.append(frame)
        heading = [cut_short(name, side / size / 1.6)]
        picture.write(Label(heading, (frame.x0, top - size), 1.35 * size, 1, is_bold=True))
        bitmap, extent = _bitmap(grids[name].cells, panel["square"]), frame.get_points().T.flat
        picture.axes.imshow(bitmap, extent=tuple(extent), origin="lower", aspect="auto")
        picture.outline(frame)
        _label(picture, grids[name].cells, panel, LETTERS[: len(sentences)])
        picture.y = frame.y0 - size / 3
        for fact in panel["facts"]:
            picture.write(
                Label([fact.figure], (frame.x1, picture.y - 0.65 * size), size, -1, INK, True)
            )
            picture.paragraph(fact.name, FAINT_INK, frame)
        for letter, copy in panel["lost"]:
            picture.paragraph(f"{letter} comes back as “{copy or EMPTY_LABEL}”", ACCENT, frame)
        bottom = min(bottom, picture.y)
    picture.y = bottom - size / 2
    picture.key(dict.fromkeys(key for panel in panels.values() for key in _keys(panel)))
    named = ",  ".join(
        f"{x}: “{s or EMPTY_LABEL}”" for x, s in zip(LETTERS, sentences, strict=False)
    )
    points = next(iter(grids.values())).side
    caption = f"The plane through {named}." if sentences else _WHOLE
    picture.paragraph(f"{caption} Counts are those found on a grid of {points} × {points} points.")
    return picture.cropped()


def _fill_of(hue: int | None, shade: int = 3) -> str:
    return tint(None if hue is None else HUES[hue], 0.3 + 0.1 * shade)


def _validity(square: Square) -> list[bool]:
    return square["valid"] or [True] * len(square["texts"])


def _keys(panel: PlanePanel) -> Iterator[Key]:
    square = panel["square"]
    yield from (Key(f"{cut_short(words, 16)} …", _fill_of(hue)) for words, hue in square["key"])
    if None in compress(square["hues"], _validity(square)):
        yield Key("other", _fill_of(None))
    if not all(_validity(square)):
        yield Key(panel["wrong"], _JUNK, is_hatched=True)


def _bitmap(cells: GridCells, square: Square) -> NDArray[np.uint8]:
    """Paint the regions, with the smooth borders of `web/figures/planes/painting.ts`."""
    at = (np.arange(_DOTS) + 0.5) / _DOTS * (len(cells) - 1)
    off, nearest = at - at.round(), at.round().astype(int)
    points = [(nearest + step).clip(0, len(cells) - 1) for step in (-1, 0, 1)]
    weights = np.array([(0.5 - off) ** 2 / 2, 0.75 - off**2, (0.5 + off) ** 2 / 2], np.float32)
    near = np.array([cells[np.ix_(*pair)] for pair in product(points, repeat=2)], np.int32)
    shares = np.array([np.outer(*pair) for pair in product(weights, repeat=2)])
    votes = np.array([shares.sum(axis=0, where=near == each) for each in near])
    texts = np.take_along_axis(near, votes.argmax(axis=0)[None], axis=0)[0]
    # Each of these has one more entry at its end, for NO_SENTENCE.
    fills = [*map(_fill_of, square["hues"], square["shades"]), WHITE]
    is_junk = ~np.array([*_validity(square), True])[texts]
    is_large = (np.bincount(cells.ravel() % len(fills)) > 12)[texts % len(fills)]
    colours = np.array(list(map(to_rgb, fills)))[texts]
    is_border = (texts != np.roll(texts, 1, axis=0)) | (texts != np.roll(texts, 1, axis=1))
    colours[is_border & is_large] = to_rgb(WHITE)
    is_stripe = np.subtract(*np.indices(texts.shape)) % 16 < 4
    colours[is_junk], colours[is_junk & is_stripe] = to_rgb(_JUNK), to_rgb(_STRIPE)
    return np.asarray(255 * colours, np.uint8)


def _label(picture: Picture, cells: GridCells, panel: PlanePanel, letters: str) -> None:
    """Mark the three sentences, hollow if lost. Name the districts, and the roomiest regions."""
    square, frame, size = panel["square"], picture.frames[-1], 0.85 * picture.size
    backing = {"facecolor": WHITE, "alpha": 0.75, "boxstyle": "round,pad=0.12"}
    labeller, is_valid = Labeller(picture, frame, size, bbox=backing), [*_validity(square), True]
    for letter, at in zip(letters, map(tuple, labeller.to_pixels(ANCHORS)), strict=False):
        labeller.pin(letter, at, is_hollow=letter in dict(panel["lost"]))
    for words, hue in square["key"]:
        is_own = np.array([it == hue for it in square["hues"]] + [False]) & is_valid
        labeller.place(_ways_to_name(printable(words).upper(), is_own[cells], frame, size), frame)
    dots = 0
    for i, room in square["rooms"]:
        if sum(map(area_of, labeller.taken)) > _FULL * area_of(frame):
            break
        text = "outside the cube" if i == NO_SENTENCE else printable(square["texts"][i])
        text = f"{'' if is_valid[i] else '✗ '}{text or EMPTY_LABEL}"
        text, box = re.sub(r"(?<=^✗) | (?=\W$)", "\N{NO-BREAK SPACE}", text), labeller.box_of(room)
        if not labeller.place(labeller.inside(text, box, 1), frame) and dots < _MOST_DOTS:
            dots += labeller.place(labeller.beside(text, dots_in(box), frame.width), frame)


def _ways_to_name(name: str, is_own: NDArray[np.bool], frame: Bbox, size: float) -> Iterator[Label]:
    """Yield a name wherever it lies wholly on its own cells, from the middle of those outward."""
    step = frame.width / (len(is_own) - 1)
    for text, is_vertical in product([name, re.sub(r"^\S+ (?=\S+ )", "… ", name)], (False, True)):
        label = Label([text], (0, 0), size, 0, FAINT_INK, is_bold=True, is_vertical=is_vertical)
        extent = [math.ceil(side / step) for side in label.bounds.size[::-1]]
        fits = np.argwhere(minimum_filter(is_own, extent, mode="constant"))[:, ::-1]
        spots = frame.p0 + step * fits[:: len(fits) // 200 + 1]
        for spot in sorted(spots, key=lambda spot: math.dist(spot, spots.mean(axis=0))):
            yield label._replace(anchor=tuple(spot))
