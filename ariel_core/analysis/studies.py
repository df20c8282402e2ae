"""The whole computations behind the Compare and Interpolation pages."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ariel_core.analysis.data import Data
from ariel_core.analysis.diversity import diversity
from ariel_core.analysis.survey import DOTS, survey
from ariel_core.errors import ArielError
from ariel_core.progress import Progress, part_of
from ariel_core.spaces.loading import Model, as_space, open_language, open_model

DIMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 512)
_RIVALS = [f"toy-{kind}-{dim}" for dim in (16, 512) for kind in ("ae", "vae", "transformer")]
_EXAMPLES = 8


def write_atlases(
    models: Sequence[Model], dim: int, data: Data | None, outs: Sequence[Path], seed: int = 0
) -> None:
    """Atlases of AriEL, which comes first, and of its rivals, all on the same sentences.

    Those are the test set or, where there is none or it may not be passed on, AriEL's samples.
    """
    spaces = [as_space(open_model(model), dim) for model in models]

    def all_take(text: str) -> bool:
        try:
            return all(space.normal_form(text) for space in spaces)
        except ArielError:
            return False

    is_toy = bool(data and data.unbiased)
    pool = data.test if data and is_toy else spaces[0].sample(2 * DOTS, seed=seed)
    sentences = list(filter(all_take, dict.fromkeys(pool[seed * DOTS % len(pool) :])))[:DOTS]
    if not sentences:
        raise ArielError("No sampled sentence is short enough for all four models. Add more text.")
    hard = (data.unbiased if data and is_toy else sentences[::-1])[:_EXAMPLES]
    for space, out in zip(spaces, outs, strict=True):
        survey(space, sentences, hard, data.train if data else (), seed).save(out)


def diversity_rows(lines: int, points: int, progress: Progress) -> list[dict[str, Any]]:
    """Diversity on the toy language: AriEL's at each of DIMS, and each rival's at its own."""
    toy = open_language("toy")
    work = [("toy", dim) for dim in DIMS] + [(name, int(name.split("-")[2])) for name in _RIVALS]
    rows = []
    for i, (name, dim) in enumerate(work):
        part = part_of(progress, i / len(work), 1 / len(work), f"{name}, d = {dim}")
        space = as_space(toy if name == "toy" else open_model(name), dim)
        estimate = diversity(space, lines, points, part)
        row = {"model": name, "fingerprint": space.fingerprint, "d": dim, "lines": lines}
        rows.append(
            row | {"points": points} | {k: round(v, 4) for k, v in estimate._asdict().items()}
        )
    return rows
