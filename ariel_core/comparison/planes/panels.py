"""One space's panel in a comparison of planes: its square, and what is said of it."""

from collections.abc import Callable
from typing import NamedTuple, TypedDict

from ariel_core.comparison.planes.districts import Districts
from ariel_core.comparison.planes.grid import Grid
from ariel_core.comparison.planes.slices import Slice
from ariel_core.comparison.planes.square import Square, square_of
from ariel_core.probabilities.wording import percent


class Fact(NamedTuple):
    name: str
    figure: str
    value: float  # for a bar


class PlanePanel(TypedDict):
    square: Square
    facts: list[Fact]
    lost: list[tuple[str, str]]  # as in a `Slice`
    wrong: str  # what a sentence that is not valid is called


def panel_of(
    part: Slice, grid: Grid, districts: Districts, valid: Callable[[str], object] | None = None
) -> PlanePanel:
    """Describe a slice's grid. Without `valid`, a model that has a grammar is judged by that."""
    square, count = square_of(grid, districts, valid or part.judge), len(grid.texts)
    is_grammar = valid is None or valid is part.judge
    right, wrong = ("Grammatical", "ungrammatical") if is_grammar else ("Valid", "not valid")
    facts = [Fact("Sentences", f"≥ {count:,}" if count else "none found", count)]
    if (share := square["validShare"]) is not None:
        whole = "area" if square["filled"] == 1 else "area, in the cube"
        facts.append(Fact(f"{right} {whole}", percent(share), share))
    if (alike := square["alike"]) is not None:
        facts.append(Fact("Words shared by neighbours", percent(alike), alike))
    return {"square": square, "facts": facts, "lost": list(part.lost), "wrong": wrong}
