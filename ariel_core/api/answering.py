"""`answers`."""

import os
import re
import time
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ariel_core.api.answer_checkpoint import AnswerCheckpoint
from ariel_core.api.answer_results import Answers
from ariel_core.api.probabilities import MOST_STEPS, seeded_uniform
from ariel_core.api.reading import PathLike
from ariel_core.api.recording import StoppedEarly, exit_on_signals
from ariel_core.api.survey import Respondent, ServerOptions, Survey, quietly_given
from ariel_core.api.templates import check_rows, fields_of, texts_of
from ariel_core.coding.shaping import Shaping
from ariel_core.corpus.rows import Row
from ariel_core.errors import (
    Advice,
    ArielError,
    ArielWarning,
    Option,
    check_count,
    check_list,
    quoted,
    warn,
)
from ariel_core.models.card import fingerprint_of
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.probabilities.answers import Answered, By, measure_answers, measure_each
from ariel_core.probabilities.events import Phrases, check_phrases
from ariel_core.probabilities.words import folded
from ariel_core.progress import Progress, as_progress, part_of
from ariel_core.recordings.making.recorder import check_steps
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.protocol import check_seed
from ariel_core.text.messages import check_messages
from ariel_core.text.vocabulary import check_text

SpaceOrName = ArielSpace | PathLike
Opener = Callable[[Respondent], TextModel]
_MOST_MODELS = 9  # as many as a chart has colours
_CHECKPOINT = 5  # seconds


def answers(
    space: SpaceOrName | Sequence[SpaceOrName] | Mapping[str, SpaceOrName],
    by: Iterable[str | int] | str | re.Pattern[str] | Callable[[str], Hashable] | None = None,
    steps: int = 2000,
    seed: int | None = 0,
    *,
    prompt: Prompt | Mapping[str, Prompt] = "",
    rows: Iterable[object] | PathLike | None = None,
    sheet: str | None = None,
    max_tokens: int | None = None,
    stop_at_sentence_end: bool = False,
    start_token: bool | None = None,
    template_options: Mapping[str, object] | None = None,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
    min_p: float = 0.0,
    server: str | None = None,
    parallel: int = 8,
    timeout: float = 30,
    out: PathLike | None = None,
    overwrite: bool = False,
    progress: bool | Progress = True,
) -> Answers:
    """Return what a model says and how often, with proven bounds.

    >>> answers("abc", by=["B", "C"], progress=False).table().round(2)
            answer   low  high  estimate
    0            B  0.55  0.55      0.55
    1            C  0.25  0.25      0.25
    2  ⟨no answer⟩  0.20  0.20      0.20
    3  ⟨undecided⟩  0.00  0.00      0.00

    - `space`: as the model of `record`. Give up to 9 in a list, or in a dict by name.
    - `by`: what a text's answer is. By None, it is the text but for its case, spacing and the signs
      at its ends; by a list, whichever of those words comes first in it; by a string or a pattern,
      the first match of that regular expression, or its first group; and by a function, what that
      returns for the finished text, where None is no answer.
    - `steps`: the most for each prompt. All prompts get the same `seed`.
    - `prompt`: a string or chat messages, or for several models a dict of those by name. With
      `rows`, each row fills its `{column}`s in, and `{{` and `}}` are braces.
    - `rows`: up to 100,000, as a list of strings or of dicts, a DataFrame, or a CSV, TSV, Excel,
      JSON or Parquet file. A file's header is the row that has the prompt's names, in any case. Its
      cells stay as they are written, even `007` and `NA`, and empty rows are passed over.
    - `out`: a file for the result. Until then, the prompts that are done are kept beside it in
      `NAME.checkpoint`, and the same call goes on from there. Only the rows may change in between.

    The other options are those of `load` and `record`. Every prompt is checked before the first
    step. A run that is stopped gives what it has, with a warning, and `is_complete` is false.
    """
    hub = HubOptions.checked(stop_at_sentence_end, start_token, template_options)
    shaping = Shaping.checked(temperature=temperature, top_k=top_k, top_p=top_p, min_p=min_p)
    models, place = (
        _by_name(space),
        None if server is None else ServerOptions(server, parallel, timeout),
    )
    prompts = prompt if isinstance(prompt, Mapping) else dict.fromkeys(models, prompt or "")
    if prompts.keys() != models.keys():
        raise ArielError(
            "A dict of prompts has one for each model's name. For a chat, give a list of messages."
        )
    respondents = [
        Respondent(name, model, prompts[name], max_tokens, hub, shaping, place)
        for name, model in models.items()
    ]
    _warn_of_a_mix_up(by)
    survey = survey_of(respondents, by, steps, seed, rows, sheet)
    with as_progress(progress) as tell:
        return carry_out(survey, [] if out is None else [out], overwrite, tell)


def survey_of(
    respondents: Sequence[Respondent],
    by: object,
    steps: object,
    seed: object,
    rows: object,
    sheet: str | None,
) -> Survey:
    """Check all that needs no model, and read the rows."""
    if not 1 <= len({each.name for each in respondents}) == len(respondents) <= _MOST_MODELS:
        raise ArielError(f"Give from 1 to {_MOST_MODELS} models, each with a name of its own.")
    respondents = [replace(each, template=_checked_prompt(each.template)) for each in respondents]
    templates = [each.template for each in respondents]
    steps = check_count(steps, "The number of steps", MOST_STEPS, least=1)
    if any(each.server for each in respondents):
        check_steps(steps)
    search = _checked_by(by), steps, check_seed(seed)
    if sheet is not None and not isinstance(rows, str | os.PathLike):
        raise ArielError("A sheet is for a file of rows. Leave it out.")
    if rows is None:
        if field := re.search(r"\{\w+\}", " ".join(texts_of(templates[0]))):
            warn(
                Advice(f"{field[0]} stays as it is, with no table", Option("rows"), " to fill it.")
            )
        return Survey(respondents, [{}], [], *search)
    table = check_rows(rows, fields := fields_of(templates), sheet)
    survey = Survey(respondents, table, fields, *search)
    for column in table[0]:
        if (name := survey.column_name(column, table[0])) != column:
            warn(f"The result has its own column {quoted(column)}, so the rows' is {quoted(name)}.")
    return survey


def carry_out(
    survey: Survey, outs: Sequence[PathLike], overwrite: bool, progress: Progress
) -> Answers:
    """Check every prompt, ask those that are not done yet, and write the result if it is whole."""
    targets = [survey.check_target(out, overwrite=overwrite) for out in outs]
    path = Path(f"{targets[0]}.checkpoint") if targets else None
    opened: Opener = lru_cache(maxsize=1)(Respondent.opened)  # large models take turns
    progress(0.0, "checking the prompts")
    checkpoint = AnswerCheckpoint(settings=_settings(survey, opened))
    if path and path.exists():
        checkpoint = checkpoint.resumed(path, survey.by)
    try:
        with exit_on_signals():
            _ask_all(survey, opened, checkpoint, path, progress)
    except (ArielError, KeyboardInterrupt) as error:
        if not checkpoint.done:
            raise
        cause = error if isinstance(error, ArielError) else "It was interrupted."
        way_out = Advice("Only a run with a file for its result", Option("out"), " can go on.")
        way_out = Advice("To go on, run the same again.") if path else way_out
        warn(Advice(f"Not all prompts are done. {cause} ", way_out), StoppedEarly)
        return Answers(survey, checkpoint.done)
    found = Answers(survey, checkpoint.done)
    for target in dict.fromkeys(targets):
        found.save(target, overwrite=overwrite)
    if path:
        path.unlink(missing_ok=True)
    return found


def _by_name(given: Any) -> dict[str, SpaceOrName]:
    """Return the models by their names in the table. One that is given alone has none."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return {"": given}
    models = check_list(given.values() if isinstance(given, Mapping) else given, "model", 100)
    own_names = (it.language.name if isinstance(it, ArielSpace) else it for it in models)
    named = dict(
        zip(map(str, given if isinstance(given, Mapping) else own_names), models, strict=True)
    )
    if "" in named or len(named) < len(models):
        raise ArielError('Each model needs a name of its own. Give a dict, as in {"A": a, "B": b}.')
    return named


def _checked_prompt(prompt: object) -> Prompt:
    return check_text(prompt) if isinstance(prompt, str) else check_messages(prompt)


def _warn_of_a_mix_up(by: object) -> None:
    """Warn of words that were given as a pattern, and of several choices in one string."""
    if isinstance(by, str) and re.fullmatch(r"[\w\s,|'’-]+", by):
        warn(
            f"A string is a regular expression, so {quoted(by)} is matched letter for letter, also "
            f"inside other words. For whole words, give the list {re.split(' *[,|] *', by)}. If a "
            "pattern is meant, compile it."
        )
    elif isinstance(by, list | tuple) and len(by) == 1 and re.search(r"\D,|,\D", str(by[0])):
        warn(f"{quoted(by[0])} is one choice. For several, give each as a string of its own.")


def _checked_by(by: object) -> By:
    if isinstance(by, str | re.Pattern):
        try:
            pattern = re.compile(by)
        except (re.error, OverflowError, RecursionError) as error:
            raise ArielError(f"{quoted(by)} is no regular expression: {error}.") from None
        if not (isinstance(pattern.pattern, str) and pattern.pattern):
            raise ArielError("The pattern is empty, or is bytes. Give a string such as [0-9]+.")
        return pattern
    if by is None or callable(by):
        return by
    _, choices = check_phrases(by)
    if len({folded(choice).strip() for choice in choices}) < len(choices):
        raise ArielError(
            "A choice is given twice. Letter case makes no difference, so give it once."
        )
    return choices


def _settings(survey: Survey, opened: Opener) -> dict[str, str]:
    """Check every prompt with its model, and return a digest of each setting that moves a result.

    The first model is checked last, and so is still open when the work begins.
    """
    models, by = [], survey.by
    for each in reversed(survey.respondents):
        language = None if each.server else opened(each)
        models.append(each.identity(language))
        _check_prompts(survey, each, language)
    grouping = [by.pattern, by.flags] if isinstance(by, re.Pattern) else callable(by) or by
    settings = {
        "prompt": [each.template for each in survey.respondents],
        "options": [[it.max_tokens, it.hub.changed, it.shaping] for it in survey.respondents],
        "model": models,
        "way of grouping": grouping,
        "steps": survey.steps,
        "seed": survey.seed,
    }
    return {name: fingerprint_of(value) for name, value in settings.items()}


def _check_prompts(survey: Survey, respondent: Respondent, language: TextModel | None) -> None:
    """Refuse any prompt that the model would. A warning is given once, and not for every row."""
    if language and isinstance(survey.by, Sequence):
        Phrases(language, "first", survey.by)
    with warnings.catch_warnings(record=True, action="always", category=ArielWarning) as caught:
        for number, row in enumerate(survey.rows, 1):
            try:
                (language.given if language else _checked_prompt)(survey.prompt(respondent, row))
            except ArielError as error:
                place = f"row {number}, {quoted(survey.label(row))}" if survey.fields else ""
                place = ", ".join(filter(None, [respondent.name, place]))
                raise error.at(f"For {place}") if place else error from None
    for message in dict.fromkeys(
        it.message.args[0] for it in caught if isinstance(it.message, Warning)
    ):
        warn(message)


def _ask_all(
    survey: Survey,
    opened: Opener,
    checkpoint: AnswerCheckpoint,
    path: Path | None,
    progress: Progress,
) -> None:
    """Add the prompts that a checkpoint lacks. Write it now and then, and however this ends."""
    by = partial(checkpoint.judge, survey.by) if callable(survey.by) else survey.by
    due, share = time.monotonic() + _CHECKPOINT, 1 / len(survey.respondents)
    try:
        for i, each in enumerate(survey.respondents):
            keyed = ((survey.key(each, row), row) for row in survey.rows)
            rows = {key: row for key, row in keyed if key not in checkpoint.done}
            tell = part_of(progress, i * share, share, each.name)
            results = _ask(survey, each, opened, by, list(rows.values()), tell)
            for key, result in zip(rows, results, strict=False):
                checkpoint.add(key, result)
                if path and (began := time.monotonic()) >= due:
                    checkpoint.write(path)
                    due = time.monotonic() + max(_CHECKPOINT, 20 * (time.monotonic() - began))
    finally:
        if path and checkpoint.done:
            checkpoint.write(path)


def _ask(
    survey: Survey, each: Respondent, opened: Opener, by: By, rows: list[Row], progress: Progress
) -> Iterator[Answered]:
    """Yield one model's answers for some rows. Each row has the same seed, wherever it stands."""
    uniform, total = partial(seeded_uniform, survey.seed), len(survey.rows)
    languages = (quietly_given(opened(each), survey.prompt(each, row)) for row in rows)
    # Rows that share a network's passes report from the first of them, whose `tell` is current.
    together = measure_each(languages, by, survey.steps, uniform, lambda *news: tell(*news))
    for done, row in enumerate(rows, total - len(rows)):
        tell = part_of(progress, done / total, 1 / total, f"{done:,} of {total:,} done")
        tell(0.0, "measuring")
        if each.server:
            yield measure_answers(survey.recording(each, row, tell), by, survey.steps, uniform())
        else:
            yield next(together)
