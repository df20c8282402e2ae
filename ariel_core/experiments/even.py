"""How much steadier an estimate of the mean sentence length gets under even sampling."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ariel_core.coding.prefixes import LanguageModel
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress
from ariel_core.search import even

SIZES = (16, 64, 256, 1024)
DIMS = (1, 2, 4, 16)


def run(
    language: TextModel,
    progress: Progress,
    sizes: Sequence[int] = SIZES,
    repeats: int = 40,
    pilot: int = 20_000,
) -> dict[str, Any]:
    """An error is the standard deviation over repeats; a ratio sets it against σ / √n."""
    model, random = language.model, np.random.default_rng(0)
    reference = even.draw(model, "independent", pilot, 16, random)
    deviation = float(reference.lengths().std(ddof=1))
    shuffled = even.Reordered(model, random.permutation(len(language.vocabulary.labels)))
    orders: dict[str, LanguageModel] = {
        "shipped": model,
        "shuffled": shuffled,
        "by length": even.by_tokens_to_come(model, reference),
    }
    ways: list[tuple[str, int | None, str]] = [("independent", None, "shipped")]
    ways += [(method, dim, "shipped") for method in ("lattice", "sobol") for dim in DIMS]
    ways += [("sobol", 16, "shuffled"), ("sobol", 16, "by length")]
    ways += [("sorted", None, "shipped"), ("sorted", None, "by length")]
    rows = []
    for i, (method, dim, order) in enumerate(ways):
        progress(i / len(ways), method)
        means = [
            [
                even.draw(orders[order], method, n, dim or 16, random).lengths().mean()
                for _ in range(repeats)
            ]
            for n in sizes
        ]
        errors = np.std(means, axis=1, ddof=1)
        ratio = np.sqrt(np.mean(errors**2 * sizes)) / deviation
        rows.append(
            {"method": method, "d": dim, "order": order, "errors": errors.round(5).tolist()}
            | {"ratio": round(float(ratio), 3), "mean": round(float(np.mean(means[-1])), 3)}
        )
    margin = 1.96 / np.sqrt(2 * (repeats - 1) * len(sizes))  # of a ratio, as a share of it
    facts = {"deviation": round(deviation, 3), "margin": round(float(margin), 3)}
    return {"sizes": list(sizes), "repeats": repeats, "rows": rows} | facts
