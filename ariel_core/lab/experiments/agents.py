"""One optimiser in each of the four latent spaces, beside random search in the same space."""

from typing import Any

import numpy as np

from ariel_core.comparison.shipped import models_of
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.lab.methods.agent import GENERATION, TRIES, reward_for, search
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, part_of
from ariel_core.spaces.loading import as_space, open_language, open_model

WISHES: dict[str, dict[str, str | int]] = {
    "toy": {"words": "teal wood lamp", "length": 15, "hidden": "is it a tiny and red piano ?"},
    "questions": {"words": "dog red ball", "length": 14, "hidden": "what color is the big truck ?"},
}
FLUENT_BITS = 7.0  # a token


def _are_valid(language: TextModel, texts: list[str]) -> list[bool]:
    """Judge each text by the grammar or, without one, by whether the model finds it fluent."""
    if language.grammar:
        return list(map(is_grammatical, texts))
    longest = language.model.max_length
    routes = language.encode([language.vocabulary.encode(text)[:longest] for text in texts])
    return list(routes.bits() <= FLUENT_BITS * (routes.lengths() + 1))


def race(
    name: str, goal: str, wish: str | int, progress: Progress, tries: int = TRIES, seeds: int = 10
) -> dict[str, Any]:
    """Search each of a language's four spaces for one reward, with the optimiser and at random.

    A row has the best reward `so_far` and the share of valid tries (`sound`) for each generation,
    as means over the seeds, and the `best` reward of each seed.
    """
    language, reward = open_language(name), reward_for(goal, wish)
    shape = (seeds, -1, GENERATION)
    models, rows = models_of(name, 16), []
    for i, (label, model) in enumerate(models.items()):
        space = as_space(open_model(model), None)
        row: dict[str, Any] = {"space": label}
        for learns in (True, False):
            progress((i + (0 if learns else 0.5)) / len(models), label)
            made = [t for s in range(seeds) for t in search(space, reward, tries, s, learns=learns)]
            rewards, way = np.reshape([t.reward for t in made], shape), "" if learns else "random_"
            records = np.maximum.accumulate(rewards.max(axis=2), axis=1)
            row[f"{way}so_far"] = records.mean(axis=0).round(3).tolist()
            row[f"{way}best"] = records[:, -1].round(3).tolist()
            if learns:
                sound = np.reshape(_are_valid(language, [t.text for t in made]), shape)
                row["sound"] = sound.mean(axis=(0, 2)).round(3).tolist()
                row["said"] = max(made, key=lambda t: t.reward).text
        rows.append(row)
    return {"model": name, "goal": goal, "wish": wish, "generation": GENERATION, "rows": rows}


def run(model: str, progress: Progress) -> dict[str, Any]:
    share = 1 / len(WISHES[model])
    return {
        goal: race(model, goal, wish, part_of(progress, i * share, share))
        for i, (goal, wish) in enumerate(WISHES[model].items())
    }
