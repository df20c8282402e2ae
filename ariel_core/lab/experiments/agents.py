"""One optimiser in each of the four latent spaces, beside random search in the same space."""

from typing import Any

import numpy as np

from ariel_core.comparison.shipped import models_of
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.lab.methods import agent
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, part_of
from ariel_core.spaces.loading import as_space, open_language, open_model

TRIES, SEEDS = 960, 10
WISHES: dict[str, dict[str, str | int]] = {
    "toy": {"words": "teal wood lamp", "length": 15, "hidden": "is it a tiny and red piano ?"},
    "questions": {"words": "dog red ball", "length": 14, "hidden": "what color is the big truck ?"},
}
FLUENT_BITS = 7.0  # a token


def _are_sound(language: TextModel, texts: list[str]) -> list[bool]:
    """Human language has no parser, so a sentence passes if the language model finds it fluent."""
    if language.grammar:
        return [adjective_count(text.split()) is not None for text in texts]
    longest = language.model.max_length
    routes = language.encode([language.vocabulary.encode(text)[:longest] for text in texts])
    return list(routes.bits() <= FLUENT_BITS * (routes.lengths() + 1))


def race(
    name: str,
    goal: str,
    wish: str | int,
    progress: Progress,
    tries: int = TRIES,
    seeds: int = SEEDS,
) -> dict[str, Any]:
    """By generation, the best reward so far and the share of sound tries, as means over the seeds.

    By seed, the best reward of all.
    """
    language, reward = open_language(name), agent.reward_for(goal, wish)
    shape = (seeds, -1, agent.GENERATION)
    models, rows = models_of(name, 16), []
    for i, (label, model) in enumerate(models.items()):
        space = as_space(open_model(model), None)
        row: dict[str, Any] = {"space": label}
        for learns in (True, False):
            progress((2 * i + (not learns)) / (2 * len(models)), label)
            made = [
                t
                for s in range(seeds)
                for t in agent.search(space, reward, tries, s, learns=learns)
            ]
            rewards, way = np.reshape([t.reward for t in made], shape), "" if learns else "random_"
            records = np.maximum.accumulate(rewards.max(axis=2), axis=1)
            row[f"{way}so_far"] = records.mean(axis=0).round(3).tolist()
            row[f"{way}best"] = records[:, -1].round(3).tolist()
            if learns:
                sound = np.reshape(_are_sound(language, [t.text for t in made]), shape)
                row["sound"] = sound.mean(axis=(0, 2)).round(3).tolist()
                row["said"] = max(made, key=lambda t: t.reward).text
        rows.append(row)
    return {"model": name, "goal": goal, "wish": wish, "generation": agent.GENERATION, "rows": rows}


def run(name: str, progress: Progress) -> dict[str, Any]:
    share = 1 / len(agent.GOALS)
    return {
        goal: race(name, goal, wish, part_of(progress, i * share, share))
        for i, (goal, wish) in enumerate(WISHES[name].items())
    }
