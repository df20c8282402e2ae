"""A picture as a PNG file. A notebook that is turned into a PDF needs one: LaTeX takes no SVG."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from ariel_core.errors import ArielError
from ariel_core.viewer.picture.shapes import HATCH, LEADING, Bounds, Picture, Text

SHARPNESS = 2
_BEYOND_ASCII = str.maketrans("", "", "…·“”’")  # all else that Pillow's own font has


def can_write(picture: Picture) -> bool:
    lines = (line for text in [*picture.sentences, *picture.texts] for line in text.lines)
    return all(line.translate(_BEYOND_ASCII).isascii() for line in lines)


def to_png(picture: Picture) -> bytes:
    if not can_write(picture):
        raise ArielError("The font for a PNG lacks some of this map's letters. Save it as .svg.")
    image = Image.new("RGB", _corners(Bounds(0, 0, picture.width, picture.height))[2:], "white")
    pen, hatched = ImageDraw.Draw(image), Image.new("1", image.size)
    for bounds, fill, is_hatched in [*picture.ground, *picture.blocks]:
        image.paste(fill, _corners(bounds))
        hatched.paste(is_hatched, _corners(bounds))
    stripes = image.copy()
    for x in range(0, image.width + image.height, 5 * SHARPNESS):
        ImageDraw.Draw(stripes).line([x, 0, x - image.height, image.height], HATCH)
    image.paste(stripes, mask=hatched)
    for corners, colour, width in picture.lines:
        points = [(SHARPNESS * x, SHARPNESS * y) for x, y in corners]
        pen.line(points, colour, round(SHARPNESS * width))
    for at, colour, radius in picture.dots:
        pen.ellipse(_corners(Bounds(*at, 0, 0).grown(radius, radius)), colour)
    for text in [*picture.sentences, *picture.texts]:
        image.paste(text.colour, _corners(text.bounds)[:2], _letters(text))
    content = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(content, "png")  # a third of the size
    return content.getvalue()


def _corners(box: Bounds) -> tuple[int, int, int, int]:
    sides = box.x, box.y, box.x + box.width, box.y + box.height
    left, top, right, bottom = (round(SHARPNESS * side) for side in sides)
    return left, top, right, bottom


def _letters(text: Text) -> Image.Image:
    """A mask of the size of the text's bounds."""
    _, _, width, height = text._replace(is_upright=False).bounds
    mask = Image.new("L", (round(SHARPNESS * width) + 2, round(SHARPNESS * height)))
    font, anchor = _font(round(0.97 * SHARPNESS * text.size)), "rml"[text.side + 1] + "m"
    for i, line in enumerate(text.lines):
        at = (1 - text.side) * mask.width / 2, (i + 0.5) * LEADING * SHARPNESS * text.size
        ImageDraw.Draw(mask).text(at, line, 255, font, anchor, stroke_width=0.4 * text.is_bold)
    return mask.rotate(90, expand=True) if text.is_upright else mask


_font = cache(ImageFont.load_default)
