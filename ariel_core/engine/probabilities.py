"""The answers to the viewer's questions about areas, as JSON."""

from typing import Any

from ariel_core.engine import questions
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities import contrast
from ariel_core.probabilities.events import Phrases
from ariel_core.probabilities.likeliest import likeliest
from ariel_core.probabilities.probability import measure
from ariel_core.probabilities.spellings import Text, has_one_spelling
from ariel_core.probabilities.texts import probabilities_of
from ariel_core.probabilities.uniform import uniform_numbers

Json = dict[str, Any]


def event_of(language: TextModel, event: questions.Painted) -> Phrases:
    return Phrases(language, event.relation, event.phrases)


def measured(language: TextModel, question: questions.Measure) -> list[Json]:
    event = event_of(language, question.event)
    results, _ = measure(language, event, question.steps, uniform_numbers())
    return [
        {
            "low": result.low,
            "high": result.high,
            "estimate": result.estimate,
            "samplingInterval": result.sampling_interval,
            "interval": result.interval,
            "cutOff": result.cut_off,
        }
        for result in results
    ]


def ranked(language: TextModel, question: questions.LikeliestTexts) -> Json:
    rows, is_proven = likeliest(language, question.count, question.steps)
    texts = [
        {**text._asdict(), "tokens": tokens, "low": low, "high": high}
        for text, tokens, low, high in rows
    ]
    return {"texts": texts, "isProven": is_proven}


def outlined(language: TextModel, question: questions.ContrastOutline) -> Json:
    entries, parts = contrast.outline(language, question.count)
    drawn = contrast.sample(language, question.samples, uniform_numbers())
    return {
        "entries": [
            {**text._asdict(), "parent": parent, "isWhole": is_whole}
            for text, parent, is_whole in entries
        ],
        "parts": [{**text._asdict(), "area": area} for text, area in parts],
        "samples": [text._asdict() for text in drawn],
        "hasOneSpelling": has_one_spelling(language),
    }


def weighed(language: TextModel, question: questions.TextProbabilities) -> object:
    return probabilities_of(language, [Text(each.text, each.ends) for each in question.texts])
