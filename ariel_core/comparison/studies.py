"""Measuring the shipped models again: the work behind what `shipped.py` reads."""

from dataclasses import replace
from pathlib import Path

from ariel_core.comparison import noise, shipped
from ariel_core.comparison.atlas import Atlas
from ariel_core.comparison.atlas_making import DOTS, EXAMPLES, make_atlas
from ariel_core.comparison.diversity import Diversity
from ariel_core.comparison.random_lines import measure_rows
from ariel_core.evaluation.data import Data
from ariel_core.evaluation.refusals import normal_forms
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.progress import Progress, part_of, silent
from ariel_core.spaces.loading import as_space, open_model
from ariel_core.spaces.protocol import LatentSpace


def open_model_set(language: str, dim: int) -> dict[str, LatentSpace]:
    models = shipped.models_of(language, dim)
    return {name: as_space(open_model(model), dim) for name, model in models.items()}


def write_atlases(language: str, dim: int, data: Data, folder: Path, seed: int = 0) -> None:
    """The toy's are of its test sentences. VQA's questions are not shipped, so those of `questions`
    are of its own samples.
    """
    spaces, is_toy = open_model_set(language, dim), language == "toy"
    first = seed * DOTS % (len(data.test) - DOTS) if is_toy else 0
    pool = (
        data.test[first : first + DOTS] if is_toy else spaces["AriEL"].sample(2 * DOTS, seed=seed)
    )
    sentences = list(dict.fromkeys(pool))
    for space in spaces.values():
        sentences = list(filter(None, normal_forms(space, sentences)))
    hard = data.unbiased[first:] if is_toy else sentences[::-1]
    valid = is_grammatical if is_toy else data.train.__contains__
    for name, model in shipped.models_of(language, dim).items():
        atlas = make_atlas(spaces[name], sentences[:DOTS], hard[:EXAMPLES], valid, seed)
        atlas.save(folder / f"{shipped.stem(model, dim)}.atlas")


def write_noise_curves(language: str, dim: int, folder: Path) -> None:
    """On the sentences of the atlases in the folder."""
    sentences = Atlas.load(folder / f"{shipped.stem(language, dim)}.atlas").sentences
    spaces = open_model_set(language, dim)
    curves = {name: noise.survival(space, sentences) for name, space in spaces.items()}
    noise.write_curves(curves, folder / f"noise-{language}-{dim}.json")


def curve(language: str, lines: int, points: int, progress: Progress = silent) -> Diversity:
    """AriEL at each of many d, and each rival at every d that it was trained for."""
    valid = is_grammatical if language == "toy" else None
    widths = [dim for each, dim in shipped.MODEL_SETS.values() if each == language]
    found = Diversity([], lines, points, f"distinct{' grammatical' * bool(valid)} sentences")
    for i, width in enumerate(widths):
        spaces = open_model_set(language, width)
        if i:
            del spaces["AriEL"]
        part = part_of(progress, i / len(widths), 1 / len(widths))
        rows = measure_rows(spaces, shipped.DIMS, lines, points, valid, part)
        found = replace(found, rows=[*found.rows, *rows])
    return found
