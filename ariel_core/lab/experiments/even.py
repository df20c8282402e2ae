"""How much steadier an estimate of the mean sentence length gets under even sampling."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ariel_core.coding.batch import decode_all
from ariel_core.coding.points import as_points
from ariel_core.coding.prefixes import LanguageModel
from ariel_core.lab.methods.even_sampling import Reordered, by_tokens_to_come, draw
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress
from ariel_core.spaces.loading import open_language

SIZES = (16, 64, 256, 1024)
DIMS = (1, 2, 4, 16)
PILOT = 20_000  # independent samples, which give σ
GRIDS = {16: (4, 4), 64: (8, 8), 128: (16, 8)}  # the sizes that the app draws, as equal cells


def run(
    model: str, progress: Progress, sizes: Sequence[int] = SIZES, repeats: int = 40
) -> dict[str, Any]:
    """Estimate the mean length with each point set, many times over.

    An error is the standard deviation of those estimates, and a ratio sets it against σ / √n.
    """
    language, random = open_language(model), np.random.default_rng(0)
    shipped = language.model
    reference = draw(shipped, "independent", PILOT, 16, random)
    deviation = float(reference.lengths().std(ddof=1))
    shuffled = Reordered(shipped, random.permutation(len(language.vocabulary.labels)))
    orders: dict[str, LanguageModel] = {
        "shipped": shipped,
        "shuffled": shuffled,
        "by length": by_tokens_to_come(shipped, reference),
    }
    ways: list[tuple[str, int | None, str]] = [("independent", None, "shipped")]
    ways += [(method, dim, "shipped") for method in ("lattice", "sobol") for dim in DIMS]
    ways += [("sobol", 16, "shuffled"), ("sobol", 16, "by length")]
    ways += [("sorted", None, "shipped"), ("sorted", None, "by length")]
    rows = []
    for i, (method, dim, order) in enumerate(ways):
        progress(i / len(ways), method)
        means = [_means(orders[order], method, n, dim or 16, repeats, random) for n in sizes]
        errors = np.std(means, axis=1, ddof=1)
        ratio = np.sqrt(np.mean(errors**2 * sizes)) / deviation
        rows.append(
            {"method": method, "d": dim, "order": order, "errors": errors.round(5).tolist()}
            | {"ratio": round(float(ratio), 3), "mean": round(float(np.mean(means[-1])), 3)}
        )
    margin = 1.96 / np.sqrt(2 * (repeats - 1) * len(sizes))  # of a ratio, as a share of it
    facts = {"deviation": round(deviation, 3), "margin": round(float(margin), 3)}
    square = in_the_square(shipped, 10 * repeats) | {"words": mean_words(language, 5 * PILOT)}
    return {"sizes": list(sizes), "repeats": repeats, "rows": rows, "square": square} | facts


def _means(
    model: LanguageModel, method: str, n: int, dim: int, repeats: int, random: np.random.Generator
) -> list[float]:
    return [draw(model, method, n, dim, random).lengths().mean() for _ in range(repeats)]


def mean_words(language: TextModel, n: int) -> dict[str, float]:
    """Return the mean words in a sentence, from n independent points, with its 95% margin."""
    routes = draw(language.model, "independent", n, 2, np.random.default_rng(2))
    words = [len(language.vocabulary.decode(tokens).split()) for tokens in routes.sentences()]
    margin = 1.96 * float(np.std(words, ddof=1)) / n**0.5
    return {"mean": round(float(np.mean(words)), 3), "margin": round(margin, 3), "points": n}


def in_the_square(model: LanguageModel, repeats: int) -> dict[str, Any]:
    """Return the ratio of errors for each size at d = 2, with the reason for its gain.

    An even set gives each large cell of the square its due, and inside a cell it is no better
    than chance. So it gains about as much as a point's cell tells of its sentence's length:
    `explained` is that share of the variance.
    """
    random = np.random.default_rng(1)
    points = random.random((PILOT, 2))
    lengths = decode_all(model, as_points(points, 2)).lengths()
    rows = []
    for n, grid in GRIDS.items():
        cells = np.ravel_multi_index(tuple((points * grid).astype(int).T), grid)
        cell_means = np.bincount(cells, lengths) / np.bincount(cells).clip(1)
        left = np.square(lengths - cell_means[cells]).sum() / (PILOT - n)
        row = {"n": n, "explained": round(float(1 - left / lengths.var(ddof=1)), 3)}
        for method in ("lattice", "sobol"):
            means = _means(model, method, n, 2, repeats, random)
            row[method] = round(float(np.std(means, ddof=1) * n**0.5 / lengths.std(ddof=1)), 3)
        rows.append(row)
    return {"repeats": repeats, "margin": round(1.96 / (2 * (repeats - 1)) ** 0.5, 3), "rows": rows}
