"""A picture as an SVG file, in which the text is still text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from ariel_core.viewer.picture.shapes import FAMILY, HATCH, LEADING, Block, Picture, Text


def to_svg(picture: Picture) -> str:
    width, height = picture.width, picture.height
    size = {"width": width, "height": height}
    root = _element("svg", **size, viewBox=f"0 0 {width:.1f} {height:.1f}", font_family=FAMILY)
    root.set("xmlns", "http://www.w3.org/2000/svg")
    hatch = _element("pattern", id="hatch", width=5, height=5, patternUnits="userSpaceOnUse")
    hatch.append(_element("path", d="M0 5L5 0M-1 1L1 -1M4 6L6 4", stroke=HATCH, stroke_width=0.7))
    root.extend([hatch, _element("rect", **size, fill="#ffffff")])
    root.extend(_filled([*picture.ground, *sorted(picture.blocks, key=lambda block: block.fill)]))
    root.extend(_filled([b._replace(fill="url(#hatch)") for b in picture.blocks if b.is_hatched]))
    for corners, colour, thickness in picture.lines:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        style = {"stroke": colour, "stroke_width": thickness, "fill": "none"}
        root.append(_element("polyline", points=points, **style))
    for (x, y), colour, radius in picture.dots:
        root.append(_element("circle", cx=x, cy=y, r=radius, fill=colour))
    for text in [*picture.sentences, *picture.texts]:
        root.extend(_written(text))
    return tostring(root, encoding="unicode")


def _element(tag: str, **attributes: object) -> Element:
    def written(value: object) -> str:
        return f"{value:.1f}" if isinstance(value, float) else str(value)

    return Element(tag, {name.replace("_", "-"): written(v) for name, v in attributes.items()})


def _filled(blocks: Sequence[Block]) -> Iterator[Element]:
    """One path for each run of one colour, which keeps the file small."""
    for fill, run in groupby(blocks, key=lambda block: block.fill):
        outlines = ("M{0:.2f} {1:.2f}h{2:.2f}v{3:.2f}h-{2:.2f}z".format(*b.bounds) for b in run)
        yield _element("path", d="".join(outlines), fill=fill)


def _written(text: Text) -> Iterator[Element]:
    x, y = text.anchor
    style: dict[str, object] = {
        "font_size": float(text.size),
        "fill": text.colour,
        "text_anchor": ("end", "middle", "start")[text.side + 1],
    }
    if text.is_bold:
        style["font_weight"] = "bold"
    if text.is_upright:
        style["transform"] = f"rotate(-90 {x:.1f} {y:.1f})"
    for i, line in enumerate(text.lines):
        baseline = y + text.size * (0.35 + LEADING * (i - (len(text.lines) - 1) / 2))
        element = _element("text", x=float(x + text.side * text.gap), y=baseline, **style)
        element.text = line
        yield element
