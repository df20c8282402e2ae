"""The answer to each of the viewer's questions, as JSON."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from ariel_core.coding import coder
from ariel_core.coding.box import Point, Slab
from ariel_core.engine import landmarks, probabilities, questions
from ariel_core.engine.completion import complete
from ariel_core.engine.game import secret_of
from ariel_core.engine.paths import Crossing, Path, walk_path
from ariel_core.engine.regions import Detail, Region, walk_slice
from ariel_core.engine.respelling import find
from ariel_core.errors import ArielError
from ariel_core.grammars.judge import judge_of
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.models.text_model import TextModel
from ariel_core.text.vocabulary import is_canonical

Json = dict[str, Any]


def answer(language: TextModel, question: questions.Question) -> object:
    model, vocabulary = language.model, language.vocabulary
    match question:
        case questions.About():
            return about(language)
        case questions.Read():
            return _reading(language, question)
        case questions.Find(text=text, literal=literal):
            return _slabs(language, find(language, text, literal=literal))
        case questions.Follow(tokens=tokens):
            is_known = all(t != model.end and t < len(vocabulary.labels) for t in tokens)
            if not is_known or len(tokens) > model.max_length:
                raise ArielError("These tokens are no sentence of this model.")
            return _slabs(language, tokens)
        case questions.Complete(text=text, literal=literal):
            slabs, suggestions = complete(language, text, literal=literal)
            return {"slabs": slabs, "suggestions": [each._asdict() for each in suggestions]}
        case questions.Secret(game=number):
            return secret_of(language, number)
        case questions.Scene():
            return _scene(language, question)
        case questions.Probe(slice=at, places=places):
            return _landmarks(language, landmarks.probe(model, at.plane, at.window, places))
        case questions.BeamSearch(slice=at, count=count):
            return _landmarks(language, landmarks.beam(model, at.plane, at.window, count))
        case questions.Explored(slice=at, tiles=tiles):
            if not language.has_gaps:
                raise ArielError("This model has no gaps. Probe it.")
            return _landmarks(language, landmarks.explored(language, at.plane, at.window, tiles))
        case questions.Walk(corners=corners, lengths=lengths):
            return _crossing(language, Path(corners, lengths))
        case questions.Measure():
            return probabilities.measured(language, question)
        case questions.LikeliestTexts():
            return probabilities.ranked(language, question)
        case questions.ContrastOutline():
            return probabilities.outlined(language, question)
        case questions.TextProbabilities():
            return probabilities.weighed(language, question)


def about(language: TextModel) -> Json:
    return {
        "example": language.plain.opening_text(),
        "caption": language.caption.model_dump() if language.caption else None,
        "unit": language.vocabulary.unit,
        "size": len(language.vocabulary.labels),
        "isCounted": language.is_counted,
        "isSlow": language.is_slow,
        "hasGrammar": language.grammar is not None,
        "countsAdjectives": language.grammar == "toy",
        **language.facts(),
    }


def _named(language: TextModel, tokens: Sequence[int]) -> Json:
    """Return a text, with the reason why it stops if the model did not end it."""
    ending = language.ending(tokens)
    return {"text": language.vocabulary.decode(tokens)} | ({"ending": ending} if ending else {})


def _slabs(language: TextModel, tokens: Sequence[int]) -> Sequence[Slab]:
    (slabs,) = language.encode([tokens])
    return slabs


def _reading(language: TextModel, question: questions.Read) -> Json:
    cuts = cuts_at(language, question.point, question.length)
    tokens = [cut["slab"].token for cut in cuts if cut["slab"].token != language.model.end]
    canonical = is_canonical(language.vocabulary, tokens)
    return {**_named(language, tokens), "isCanonical": canonical, "cuts": cuts}


def cuts_at(language: TextModel, point: Point, most: int | None = None) -> list[Json]:
    """Return each cut that decodes a point: the slab that it picks, and the widest others."""
    vocabulary, cuts = language.vocabulary, []
    for step in islice(coder.decode(language.model, point), most):
        weights = np.diff(step.edges)
        alternatives = [
            {"label": vocabulary.labels[t], "start": step.edges.item(t), "weight": weights.item(t)}
            for t in step.alternatives()
        ]
        cuts.append(
            {
                "slab": step.slab,
                "label": vocabulary.labels[step.slab.token],
                "position": float(step.position),
                "alternatives": alternatives,
            }
        )
    return cuts


def _scene(language: TextModel, question: questions.Scene) -> Json:
    labels = language.vocabulary.labels
    detail = Detail(question.thinnest, question.floor, question.breadth, question.steps)
    at = question.slice
    event = probabilities.event_of(language, question.event) if question.event else None
    regions = walk_slice(language, at.plane, at.window, detail, event)
    return {
        "shared": [labels[token] for token in regions[0].tokens],
        "regions": [_region(language, region, regions, question.parse) for region in regions],
    }


def _region(language: TextModel, region: Region, regions: Sequence[Region], parse: bool) -> Json:
    """Return a region as JSON. `token` sets it apart from its siblings, if a single one does."""
    cut_at = len(regions[region.parent].tokens) if region.parent >= 0 else len(region.tokens)
    fields: Json = {
        "kind": region.kind,
        "parent": region.parent,
        "length": len(region.tokens),
        "token": region.tokens[cut_at] if cut_at < len(region.tokens) else -1,
        "rect": [*region.extents[0], *region.extents[1]],
        "bits": region.bits,
    }
    if region.rank is not None:
        fields["rank"] = region.rank
    if region.verdict:
        fields |= {"found": region.verdict.found, "undecided": region.verdict.undecided}
    if region.is_unexplored:
        fields["ending"] = "unexplored"
    if region.kind == "sentence":
        fields |= {**_named(language, region.tokens), "tokens": region.tokens}
        if parse:
            fields["adjectives"] = _parsed(language, fields["text"])
    elif region.likeliest:
        fields["likeliest"] = [language.vocabulary.labels[token] for token in region.likeliest]
    elif region.kind != "band" and region.has_room_for_a_name:
        fields["text"] = language.vocabulary.decode(region.tokens)
    return fields


def _parsed(language: TextModel, text: str) -> int | None:
    """Count a text's adjectives, or return None if it is ungrammatical. Only `toy` has any."""
    if language.grammar in (None, "toy"):
        return adjective_count(text.split())
    return 0 if judge_of(language.grammar)(text) else None


def _landmarks(language: TextModel, found: Sequence[landmarks.Landmark]) -> list[Json]:
    return [
        {**_named(language, tokens), "tokens": tokens, "rect": [*across, *up], "bits": bits}
        for tokens, (across, up), bits in found
    ]


def stretches_along(language: TextModel, path: Path) -> Crossing:
    return walk_path(language.model, path, language.effort.probes, language.effort.stretches)


def _crossing(language: TextModel, path: Path) -> Json:
    crossing = stretches_along(language, path)
    stretches = [
        {
            **_named(language, stretch.tokens),
            "start": float(stretch.start),
            "share": float(stretch.share),
            "bits": stretch.bits,
        }
        for stretch in crossing.stretches
    ]
    return {
        "stretches": stretches,
        "isSelection": crossing.selection,
        "unlisted": float(1 - crossing.covered),
    }
