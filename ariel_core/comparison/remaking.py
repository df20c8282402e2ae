"""Making afresh the stored results of the shipped models, which `shipped.py` reads."""

from pathlib import Path

import numpy as np

from ariel_core.comparison import shipped
from ariel_core.comparison.atlas import DOTS, EXAMPLES, Atlas, make_atlas
from ariel_core.comparison.diversity import Diversity, diversity_rows
from ariel_core.evaluation import noise
from ariel_core.evaluation.data import Data
from ariel_core.evaluation.geometry import round_trip
from ariel_core.evaluation.intervals import estimate_percentage
from ariel_core.evaluation.outside_encoder import count_exact
from ariel_core.evaluation.refusals import refused_by
from ariel_core.files import write_json
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.progress import Progress, part_of, silent
from ariel_core.spaces.loading import as_space, open_model
from ariel_core.spaces.protocol import LatentSpace


def open_model_set(language: str, dim: int) -> dict[str, LatentSpace]:
    models = shipped.models_of(language, dim)
    return {name: as_space(open_model(model), dim) for name, model in models.items()}


def write_atlases(language: str, dim: int, data: Data, folder: Path, seed: int = 0) -> None:
    """Write the atlases of the four models, on the toy's test sentences.

    The curves of noise, which are measured on the same sentences, are written with them.
    VQA's questions are not shipped, so for `questions` they are on its own samples.
    """
    spaces, is_toy = open_model_set(language, dim), language == "toy"
    first = seed * DOTS % (len(data.test) - DOTS) if is_toy else 0
    pool = data.test[first:][:DOTS] if is_toy else spaces["AriEL"].sample(2 * DOTS, seed=seed)
    sentences = list(dict.fromkeys(pool))
    for space in spaces.values():
        refused = refused_by(space, sentences)
        sentences = [space.normal_form(text) for text in sentences if text and text not in refused]
    hard = data.unbiased[first:] if is_toy else sentences[::-1]
    valid = is_grammatical if is_toy else data.train.__contains__
    for name, model in shipped.models_of(language, dim).items():
        atlas = make_atlas(spaces[name], sentences[:DOTS], hard[:EXAMPLES], valid, seed)
        atlas.save(folder / f"{shipped.stem(model, dim)}.atlas")
    write_noise_curves(language, dim, folder)


def write_noise_curves(language: str, dim: int, folder: Path) -> None:
    """Write how many sentences of the folder's atlases come back, and survive each nudge."""
    sentences = Atlas.load(folder / f"{shipped.stem(language, dim)}.atlas").sentences
    unmoved, curves = {}, {}
    for name, space in open_model_set(language, dim).items():
        exact = count_exact(space, sentences, round_trip(space, sentences)[1])
        unmoved[name] = np.round(estimate_percentage(exact, len(sentences)), 2).tolist()
        curves[name] = np.round([*noise.survival(space, sentences).values()], 2).tolist()
    stored = {"nudges": noise.NUDGES, "unmoved": unmoved, "survival": curves}
    write_json(folder / f"noise-{language}-{dim}.json", stored)


def curve(language: str, lines: int, points: int, progress: Progress = silent) -> Diversity:
    """Estimate the diversity of AriEL at many d, and of each rival at each d that it has."""
    valid = is_grammatical if language == "toy" else None
    widths, rows = shipped.widths(language), []
    for i, width in enumerate(widths):
        spaces = open_model_set(language, width)
        if i:
            del spaces["AriEL"]
        part = part_of(progress, i / len(widths), 1 / len(widths))
        rows += diversity_rows(spaces, shipped.DIMS, lines, points, valid, part)
    measure = "distinct grammatical sentences" if valid else "distinct sentences"
    return Diversity(rows, lines, points, measure)
