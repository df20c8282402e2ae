"""What `answers` returns."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ariel_core.api.answer_checkpoint import Answer, Figures
from ariel_core.api.probability_results import shown_text
from ariel_core.api.spreadsheet import to_csv
from ariel_core.api.survey import COLUMNS, SUFFIXES, Respondent, Survey, quietly_given
from ariel_core.api.templates import texts_of
from ariel_core.comparison import html_report
from ariel_core.corpus.rows import Row, cell_text
from ariel_core.errors import ArielError, check_count, quoted, warn
from ariel_core.files import PICTURES, write_new
from ariel_core.probabilities.answers import By
from ariel_core.probabilities.wording import percent, span
from ariel_core.probabilities.words import normal_answer
from ariel_core.progress import Progress, as_progress
from ariel_core.text.normal_form import EMPTY_LABEL

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from ariel_core.viewer.map import Map
    from ariel_core.viewer.picture.sheet import Picture

_MOST_PRINTED, _MOST_PRINTED_ANSWERS = 100, 12
_OF_UNDECIDED = "What is undecided may go to any answer, so it widens every upper bound."
_OF_SAMPLING = "The estimates share it out by sampling, but for texts cut off or not recorded."


class Answers:
    """The answers to one prompt or to a table of them, from one model or several.

    Two rows close each prompt's answers. "⟨no answer⟩" has the finished texts that hold none.
    "⟨undecided⟩" has in `high` the texts that were cut off and the boxes that were not opened,
    which widen every other upper bound. Its `low` is of the cut-off texts alone. Its `estimate` is
    what the other estimates leave: the cut-off texts or, with no `by`, all that is undecided. An
    answer that itself begins with "⟨" gets a backslash before it.
    """

    def __init__(self, survey: Survey, done: Mapping[str, list[Figures]]) -> None:
        self._survey = survey
        spellings: dict[str, Answer] = {}  # of an answer in words, as it was first met

        def spelled(answer: Answer) -> Answer:
            return spellings.setdefault(normal_answer(str(answer)), answer)

        def figures(respondent: Respondent, row: Row) -> list[Figures]:
            found = done.get(survey.key(respondent, row), [])
            if survey.by is not None:
                return found
            named = [(spelled(it[0]), *it[1:]) for it in found[:-2]]
            return [*named, *found[-2:]]

        self._found = [[figures(each, row) for each in survey.respondents] for row in survey.rows]
        self.is_complete: bool = all(map(all, self._found))  # false if the run was stopped

    def table(self) -> "pd.DataFrame":
        """Return the rows' columns, `model` if there are several, and those of each answer.

        `low` and `high` are proven. The `estimate` is NaN if no sample can tell. Like a count of
        samples, it is 0 for a choice that was never met, which only a `high` of 0 rules out. With
        no `by`, it is the area that was found for that very text.
        """
        import pandas as pd

        return pd.DataFrame(self.records()).astype({"estimate": float})

    def records(self) -> list[Row]:
        """Return the table as a dict for each row, with None for NaN."""
        rows = ((about, figures) for about, found in self._prompts() for figures in found)
        return [about | dict(zip(COLUMNS, figures, strict=True)) for about, figures in rows]

    @property
    def entropy(self) -> "float | pd.Series":
        """The entropy in bits of the answers' estimates, scaled to add up to 1. NaN with none.

        Answers that the search never met would raise it. For a table or for several models, it is a
        Series by the rows' columns and the model.
        """
        import pandas as pd

        abouts, bits = zip(*((a, _entropy(found)) for a, found in self._prompts()), strict=True)
        if not abouts[0]:
            return bits[0]
        columns = pd.DataFrame(abouts)
        return pd.Series(bits, columns.set_index(list(columns)).index, name="entropy")

    def figure(self) -> "go.Figure":
        """Return a Plotly chart, in which a bar is an estimate and a line spans the bounds.

        It holds up to 500 prompts. If they have over 10 answers, it shows each one's top three.
        """
        from ariel_core.viewer.picture.plotly_figure import to_plotly

        return to_plotly(self._picture())

    def map(
        self, row: int = 0, model: str | None = None, progress: bool | Progress = True
    ) -> "Map":
        """Return the map of one row, from 0, and one model, coloured by answer.

        A hub model or a server is recorded for it, in as many steps as the answers were given.
        """
        from ariel_core.engine.questions import MOST_PAINTED
        from ariel_core.viewer.opening import open_map

        survey = self._survey
        cells = survey.rows[check_count(row, "The row", len(survey.rows) - 1)]
        respondent = next((it for it in survey.respondents if model in (None, it.name)), None)
        if respondent is None:
            raise ArielError(f"{quoted(model, 200)} is not in the column `model`. Choose from it.")
        if respondent.server or respondent.hub_name:
            with as_progress(progress) as tell:
                language = survey.recording(respondent, cells, tell)
        else:
            language = quietly_given(respondent.opened(), survey.prompt(respondent, cells))
        by = survey.by
        choices = by if isinstance(by, Sequence) and len(by) <= MOST_PAINTED else None
        if choices is None and by is not None:
            warn(
                f"A map takes up to {MOST_PAINTED} choices, and no pattern or function. So this "
                "one is coloured by its texts' words."
            )
        return open_map(language, 2, None).colour_by_answer(choices)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the table as .csv, the chart as .png, .svg or .pdf, or both as .html.

        In the CSV file, an apostrophe precedes text that a spreadsheet would take for a formula.
        """
        target = self._survey.check_target(path, overwrite=overwrite)
        write_new(target, self._content(target.suffix.lower()), SUFFIXES, overwrite=overwrite)

    def __repr__(self) -> str:
        """Return a table of each prompt's first answers, and what is needed to read it."""
        import pandas as pd

        lines, prompts = list[Row](), list(self._prompts())
        for about, found in prompts[:_MOST_PRINTED]:
            lines += (about | line for line in _in_words(found, self._survey.by))
        table = pd.DataFrame(lines).map(_printed)
        parts = [table.rename(columns=_printed).to_string(index=False)]
        if len(prompts) > _MOST_PRINTED:
            parts.append(f"These are the first {_MOST_PRINTED} of {len(prompts):,} prompts.")
        if is_open := any(found[-1][2] for _, found in prompts[:_MOST_PRINTED]):
            parts.append(_OF_UNDECIDED)
        if is_open and self._survey.by is not None:
            parts.append(_OF_SAMPLING)
        if not prompts[0][0] and not math.isnan(bits := _entropy(prompts[0][1])):
            parts.append(
                f"The entropy of these estimates is {bits:.2f} bits. The model's own is not known."
                if is_open
                else f"The answers' entropy is {bits:.2f} bits."
            )
        return "\n".join(parts)

    def _prompts(self) -> Iterator[tuple[Row, list[Figures]]]:
        """Yield each prompt that is done: its cells before the answer's, and its answers."""
        survey = self._survey
        for row, by_model in zip(survey.rows, self._found, strict=True):
            cells = {survey.column_name(name, row): cell for name, cell in row.items()}
            for respondent, found in zip(survey.respondents, by_model, strict=True):
                if found:
                    yield cells | ({"model": respondent.name} if respondent.name else {}), found

    def _content(self, suffix: str) -> bytes:
        if suffix in ("", ".csv"):
            records = self.records()
            columns = list(dict.fromkeys(name for record in records for name in record))
            return to_csv(columns, (list(map(record.get, columns)) for record in records))
        if suffix in PICTURES:
            return self._picture().as_file(suffix)
        svg = self._picture().as_file(".svg").decode()
        table: str = self.table().to_html(
            index=False, border=0, na_rep="", float_format="{:.4g}".format
        )
        page = html_report.head(self._title()) + svg[svg.index("<svg") :] + table
        return page.encode(errors="replace")

    def _picture(self) -> "Picture":
        from ariel_core.viewer.picture.answer_bars import draw  # it imports matplotlib
        from ariel_core.viewer.picture.answers import Bar

        survey = self._survey
        survey.check_drawable()
        bars = [[[Bar(_name(f[0]), *f[1:]) for f in it] for it in row] for row in self._found]
        labels = list(map(survey.label, survey.rows))
        return draw(self._title(), labels, [each.name for each in survey.respondents], bars)

    def _title(self) -> str:
        """Return what was asked, and of whom if no key says so."""
        survey, first = self._survey, self._survey.respondents[0]
        said = (" ".join(texts_of(each.template)) for each in survey.respondents)
        parts = [f"“{text}”" for text in dict.fromkeys(said) if text]
        if len(survey.rows) == 1 and survey.fields:
            parts.append(survey.label(survey.rows[0]))
        if not first.name:
            parts.append(first.title)
        return " · ".join(filter(None, parts)) or "Answers"


def _entropy(found: Sequence[Figures]) -> float:
    shares = [estimate for *_, estimate in found[:-2] if estimate]
    total = math.fsum(shares)
    return math.fsum(p / total * math.log2(total / p) for p in shares) if total else math.nan


def _printed(cell: object) -> str:
    return shown_text(text, is_finished=True) if (text := cell_text(cell)) else ""


def _in_words(found: Sequence[Figures], by: By) -> Iterator[Row]:
    """Yield the printed lines of one prompt: all choices, or else its likeliest answers.

    What is undecided is known exactly. With the others' lower bounds it adds up to 100%.
    """
    *answers, no_answer, (name, surely_cut_off, undecided, estimate) = found
    cut_off = surely_cut_off if by is None else estimate
    most = len(answers) if isinstance(by, Sequence) else _MOST_PRINTED_ANSWERS
    yield from map(_line, answers[:most])
    if len(answers) > most:
        yield {"answer": f"⟨{len(answers) - most:,} more⟩"}
    yield _line(no_answer)
    share = f"{percent(cut_off)} cut off" if cut_off else "" if undecided else percent(0)
    yield {"answer": name, "estimate": share, "proven bounds": percent(undecided)}


def _line(figures: Figures) -> Row:
    answer, low, high, estimate = figures
    share = "unknown" if estimate is None else percent(estimate)
    share = "not met" if estimate == 0 < high else share
    return {"answer": _name(answer), "estimate": share, "proven bounds": span((low, high))}


def _name(answer: Answer) -> str:
    return str(answer) or EMPTY_LABEL
