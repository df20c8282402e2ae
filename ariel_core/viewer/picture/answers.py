"""The bars of what one model or two answer. `web/measure/answers.ts` has them for the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from ariel_core.engine.questions import Painted
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.answers import Answered, measure_answers
from ariel_core.probabilities.uniform import uniform_numbers
from ariel_core.probabilities.wording import percent, span
from ariel_core.probabilities.words import normal_answer

UNDECIDED = "(undecided)"
_MOST_BARS = 9  # of answers that nobody has chosen: there are so many hues
_WORTH_PAINTING = 0.01  # the least share that those answers need together
_ROUNDING = 1e-9


class Bar(NamedTuple):
    """An answer's probability. The estimate is None if no sample can tell."""

    name: str
    low: float
    high: float
    estimate: float | None = None

    @property
    def figure(self) -> str:
        """The proven share, with any estimate that tells more."""
        if (bounds := span((self.low, self.high))) == percent(self.low):
            return bounds
        proven = bounds if self.low < 1e-4 else f"≥ {percent(self.low)}"
        return f"{proven}, est. {percent(self.estimate)}" if self.estimate else proven


def rest_name(has_choices: bool) -> str:
    return "(none of these)" if has_choices else "(other answers)"


def chart_of(
    languages: Sequence[TextModel], choices: Sequence[str]
) -> tuple[Painted | None, list[list[Bar]]]:
    """Return the answers to paint and each model's bars, or neither if no answer is common."""
    sides = [
        measure_answers(each, choices or None, 150 if each.is_slow else 2000, uniform_numbers())
        for each in languages
    ]
    names = tuple(choices or _likeliest_in(sides))
    if not names:
        return None, []
    bars = [
        _bars(found, names, rest_name(bool(choices)), has_gaps=language.has_gaps)
        for language, found in zip(languages, sides, strict=True)
    ]
    return Painted(relation="first" if choices else "is", phrases=names), bars


def _likeliest_in(sides: Sequence[Answered]) -> list[str]:
    """Return the answers with the largest proven share in either model, unless all are rare."""
    rows, names = [row for side in sides for row in side.answers.items()], dict[str, str]()
    rows.sort(key=lambda row: -row[1].low)
    if sum(found.low for _, found in rows[:_MOST_BARS]) < _WORTH_PAINTING:
        return []
    for name, _ in rows:
        names.setdefault(normal_answer(str(name)), str(name))
    return list(names.values())[:_MOST_BARS]


def _bars(found: Answered, names: Sequence[str], rest: str, *, has_gaps: bool) -> list[Bar]:
    """Return the named answers, the likeliest first, and then the rest. The lows sum to 1."""
    decided = sum(each.low for each in (*found.answers.values(), found.no_answer))
    undecided = 1 - decided if 1 - decided > _ROUNDING else 0
    alike = {normal_answer(str(name)): each for name, each in found.answers.items()}
    named = [
        Bar(name, its.low, its.high, None if has_gaps else its.estimate)
        if (its := found.answers.get(name) or alike.get(normal_answer(name)))
        else Bar(name, 0, undecided)
        for name in names
    ]
    others = decided - sum(bar.low for bar in named)
    last = [Bar(rest, others, others + undecided), Bar(UNDECIDED, undecided, undecided)]
    return [*sorted(named, key=lambda bar: -bar.low), *(b for b in last if b.low > _ROUNDING)]
