"""The answer to each of the viewer's questions, as JSON."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from pydantic.alias_generators import to_camel

from ariel_core.coding import coder
from ariel_core.coding.box import Point, Slab
from ariel_core.engine import landmarks, questions
from ariel_core.engine.completion import complete
from ariel_core.engine.game import secret_of
from ariel_core.engine.paths import Crossing, Path, walk_path
from ariel_core.engine.regions import walk_slice
from ariel_core.engine.respelling import find
from ariel_core.errors import ArielError
from ariel_core.grammars.judge import judge_of
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities import contrast
from ariel_core.probabilities.answers import measure_answers
from ariel_core.probabilities.likeliest import likeliest
from ariel_core.probabilities.probability import measure
from ariel_core.probabilities.results import Measured
from ariel_core.probabilities.spellings import Text, has_one_spelling
from ariel_core.probabilities.texts import probabilities_of
from ariel_core.probabilities.uniform import uniform_numbers
from ariel_core.search.branches import Branch
from ariel_core.text.vocabulary import is_canonical

Json = dict[str, Any]
_camel_case = cache(to_camel)


def answer(language: TextModel, question: questions.Question) -> object:
    model, vocabulary = language.model, language.vocabulary
    match question:
        case questions.About():
            return about(language)
        case questions.Read():
            return _reading(language, question)
        case questions.Typed(kind="find", text=text, literal=literal):
            return _slabs(language, find(language, text, literal=literal))
        case questions.Follow(tokens=tokens):
            is_known = all(t != model.end and t < len(vocabulary.labels) for t in tokens)
            if not is_known or len(tokens) > model.max_length:
                raise ArielError("These tokens are no sentence of this model.")
            return _slabs(language, tokens)
        case questions.Typed(text=text, literal=literal):
            slabs, suggestions = complete(language, text, literal=literal)
            return {"slabs": slabs, "suggestions": _records(suggestions)}
        case questions.Secret(game=number):
            return secret_of(language, number)
        case questions.Scene():
            return _scene(language, question)
        case questions.Probe(slice=at, places=places):
            return _landmarks(language, landmarks.probe(model, at.root, places))
        case questions.BeamSearch(slice=at, count=count):
            return _landmarks(language, landmarks.beam(model, at.root, count))
        case questions.Explored(slice=at, tiles=tiles):
            if not language.has_gaps:
                raise ArielError("This model has no gaps. Probe it.")
            return _landmarks(language, landmarks.explored(language, at.root, tiles))
        case questions.AlongPath(corners=corners, lengths=lengths):
            return _crossing(language, Path(corners, lengths))
        case questions.Measure(event=event, steps=steps):
            results, _ = measure(language, event.for_model(language), steps, uniform_numbers())
            return list(map(_figures, results))
        case questions.AnswerProbabilities():
            return _answers(language, question)
        case questions.LikeliestTexts(count=count, steps=steps):
            texts, is_proven = likeliest(language, count, steps)
            return {"texts": _records(texts), "isProven": is_proven}
        case questions.ContrastOutline(count=count, samples=samples):
            entries, parts = contrast.outline(language, count)
            return {
                "entries": _records(entries),
                "parts": _records(parts),
                "samples": _records(contrast.sample(language, samples, uniform_numbers())),
                "hasOneSpelling": has_one_spelling(language),
            }
        case questions.TextProbabilities(texts=asked):
            return probabilities_of(language, [Text(each.text, each.ends) for each in asked])


def _figures(result: Measured) -> Json:
    return {_camel_case(name): x for name, x in vars(result).items()}


def _answers(language: TextModel, question: questions.AnswerProbabilities) -> Json:
    found = measure_answers(language, question.choices or None, question.steps, uniform_numbers())
    rows = [{"text": text, **_figures(result)} for text, result in found.answers.items()]
    count = len(question.choices) or question.count
    others = rows[count:]
    estimate = None if found.undecided.estimate is None else sum(r["estimate"] for r in others)
    return {
        "answers": rows[:count],
        "others": {
            "count": len(others),
            "low": sum(r["low"] for r in others),
            "estimate": estimate,
        },
        "noAnswer": _figures(found.no_answer),
        "undecided": _figures(found.undecided),
    }


def _records(rows: Sequence[Any]) -> list[Json]:
    """Return named tuples as objects. A `Text` in one is replaced by its own two fields."""
    records = [{_camel_case(name): x for name, x in row._asdict().items()} for row in rows]
    return [r | r["text"]._asdict() if isinstance(r["text"], Text) else r for r in records]


def about(language: TextModel) -> Json:
    return {
        "example": language.plain.opening_text(),
        "caption": language.caption.model_dump() if language.caption else None,
        "unit": language.vocabulary.unit,
        "size": len(language.vocabulary.labels),
        "isCounted": language.is_counted,
        "isSlow": language.is_slow,
        "hasGaps": language.has_gaps,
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
        cut: Json = {"slab": step.slab, "label": vocabulary.labels[step.slab.token]}
        cut |= {"position": float(step.position), "alternatives": alternatives}
        cuts.append(cut | {"entropy": step.entropy})
    return cuts


def _scene(language: TextModel, question: questions.Scene) -> Json:
    shared, regions = walk_slice(language, question)
    for region in regions:
        if region["kind"] == "sentence":
            region |= _named(language, region["tokens"])
            if question.parse:
                region["adjectives"] = _parsed(language, region["text"])
    return {"shared": [language.vocabulary.labels[token] for token in shared], "regions": regions}


def _parsed(language: TextModel, text: str) -> int | None:
    """Count a text's adjectives, or return None if it is ungrammatical. Only `toy` has any."""
    if language.grammar in (None, "toy"):
        return adjective_count(text.split())
    return 0 if judge_of(language.grammar)(text) else None


def _landmarks(language: TextModel, branches: Sequence[Branch]) -> list[Json]:
    found = ((each.tokens[:-1], each.extents(), each.bits) for each in branches)
    return [
        {**_named(language, tokens), "tokens": tokens, "rect": [*across, *up], "bits": bits}
        for tokens, (across, up), bits in found
    ]


def stretches_along(language: TextModel, path: Path) -> Crossing:
    return walk_path(language.model, path, language.effort.probes, language.effort.stretches)


def _crossing(language: TextModel, path: Path) -> Json:
    crossing = stretches_along(language, path)
    stretches = [
        {**_named(language, tokens), "start": float(a), "share": float(b - a), "bits": bits}
        for a, b, tokens, bits in crossing.stretches
    ]
    unlisted = float(1 - crossing.covered)
    return {"stretches": stretches, "isSelection": crossing.selection, "unlisted": unlisted}
