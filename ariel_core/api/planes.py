"""`plane`."""

import warnings
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING

from ariel_core.api.comparing import Spaces, Validity, check_spaces, check_valid, decoders_among
from ariel_core.errors import ArielError, ArielWarning, check_each, listed, located, quoted
from ariel_core.progress import Progress, as_progress
from ariel_core.text.vocabulary import check_string

if TYPE_CHECKING:
    from ariel_core.viewer.plane import Plane


def plane(
    spaces: Spaces,
    sentences: Iterable[str] | None = None,
    *,
    valid: Validity = None,
    resolution: int | None = None,
    progress: bool | Progress = True,
) -> "Plane":
    """Decode the plane through three sentences in each of several spaces, as maps side by side.

    - `spaces`, `valid`: as in `compare`. An encoder that cannot decode is left out, with a warning.
    - `sentences`: three that lie on one line in no space. Spaces with two axes need none, and are
      then seen whole: AriEL's square, a VAE's prior through its cumulative distribution, or the box
      around an AE's training codes. In each, area is the probability of a random point.
    - `resolution`: the points along a side: 17, 33, 65, 129, 257 or 513. The default is 257, or 17
      if a hub model must decode them.

    The result prints three figures for each space:

    - The distinct sentences on the grid. That is a lower bound, since smaller regions are missed.
    - The grammatical or valid share of the area; for AriEL, of the part in its cube.
    - The words shared by neighbours: the mean Jaccard index of the words, or in text without spaces
      the letters, at two points 1/32 of the side apart (1/16 at a resolution of 17).
    """
    from ariel_core.comparison.planes import slices
    from ariel_core.comparison.planes.districts import Districts
    from ariel_core.comparison.planes.grid import SIDES, Grid
    from ariel_core.comparison.planes.panels import panel_of
    from ariel_core.viewer.plane import Plane

    named, judge = check_spaces(spaces), check_valid(valid)
    texts = [] if sentences is None else check_each(sentences, "sentence", check_string)
    if sentences is not None and len(texts) != 3:
        raise ArielError(f"A plane goes through three sentences, not {len(texts):,}. Give three.")
    if not isinstance(resolution, Integral | None) or resolution not in (None, *SIDES):
        raise ArielError(
            f"The resolutions are {listed(map(str, SIDES))}, not {quoted(resolution)}."
        )
    parts = {
        name: slices.through(name, space, texts) if texts else slices.whole(name, space)
        for name, space in decoders_among(named, texts or None).items()
    }
    finest = resolution or (17 if any(part.space.is_slow for part in parts.values()) else 257)
    grids, sides = dict[str, Grid](), [side for side in SIDES if side <= finest]
    with as_progress(progress) as tell, warnings.catch_warnings():
        for side in sides:
            for i, (name, part) in enumerate(parts.items()):
                tell(side / finest * (1 + i / len(parts)) / 2, f"{name}: {side} × {side} points")
                with located(name):
                    before = grids.get(name)
                    grids[name] = before.refined(part.decode) if before else Grid.of(part.decode)
            if side == SIDES[0]:
                districts = Districts(grids.values())  # as in the app, before it refines
                warnings.simplefilter("ignore", ArielWarning)  # each batch would repeat them
        panels = {name: panel_of(parts[name], grids[name], districts, judge) for name in parts}
        tell(1, "done")
    return Plane(texts, parts, grids, panels)
