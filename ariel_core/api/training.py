"""`train` and `evaluate`."""

from dataclasses import replace
from typing import Literal, Unpack, overload

from ariel_core.api.reading import PathLike, Reading, Sentences, read, report_reading
from ariel_core.coding.points import check_dim
from ariel_core.errors import ArielError, check_count, check_flag, quoted, warn
from ariel_core.evaluation.result import Evaluation
from ariel_core.files import check_path
from ariel_core.models.caption import caption_of
from ariel_core.models.folder import check_free
from ariel_core.models.kinds import kind_named
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import as_space, open_files
from ariel_core.spaces.rival import RivalSpace


class _Training(Reading, total=False):
    order: int | None
    keep_case: bool
    title: str | None
    credit: str | None
    epochs: float | None
    seed: int | None
    out: PathLike | None
    progress: bool | Progress


@overload
def train(
    sentences: Sentences,
    kind: Literal["counts", "ngram", "lstm", "mos", "kerbs"] = ...,
    dim: int | None = ...,
    **options: Unpack[_Training],
) -> ArielSpace: ...
@overload
def train(
    sentences: Sentences,
    kind: Literal["ae", "vae", "transformer"],
    dim: int | None = ...,
    **options: Unpack[_Training],
) -> RivalSpace: ...
@overload
def train(
    sentences: Sentences, kind: str, dim: int | None = ..., **options: Unpack[_Training]
) -> ArielSpace | RivalSpace: ...
def train(
    sentences: Sentences,
    kind: str = "counts",
    dim: int | None = None,
    *,
    order: int | None = None,
    keep_case: bool = True,
    title: str | None = None,
    credit: str | None = None,
    epochs: float | None = None,
    seed: int | None = None,
    out: PathLike | None = None,
    progress: bool | Progress = True,
    **reading: Unpack[Reading],
) -> ArielSpace | RivalSpace:
    """Train a model on a list of sentences, a DataFrame, or a file that `ariel train` can read.

    `dim` is 2 for a language model unless given, and 16 for an AE, a VAE or a Transformer. With
    `out` the model is also saved to that folder, and a run that was stopped resumes there.
    `progress` is a bar, nothing, or your function of the share that is done and the step's name.
    With the bar comes a report of what was read.

    `order` is the n of the kind "ngram", 3 unless given. The model gives each sentence back as it
    was written or, with `keep_case=False`, in lower case with spaces around its punctuation.
    `title` and `credit` are shown with its map. The other options are those of `ariel train`.
    """
    from ariel_core.training.own_text import plan_for

    kind = str(kind).lower()
    is_rival = kind_named(kind).family == "rival"
    dim = dim if is_rival else check_dim(2 if dim is None else dim)
    folder = None if out is None else check_free(check_path(out))
    keep_case = check_flag(keep_case, "keep_case")
    caption, width = caption_of(title, credit), dim if is_rival else None
    texts = [read(sentences, reading)]
    job, (text,) = plan_for(texts, kind, width, order=order, keep_case=keep_case)
    job = replace(job.adjusted(epochs, seed), caption=caption, dim=None if is_rival else dim)
    report_reading(text, progress)
    with as_progress(progress) as tell:
        files = job.run(folder, tell)
        tell(1.0, "done")
    return as_space(open_files(files), dim)


def evaluate(
    space: ArielSpace | RivalSpace,
    sentences: Sentences | None = None,
    *,
    samples: int | None = None,
    seeds: int = 5,
    progress: bool | Progress = True,
    **reading: Unpack[Reading],
) -> Evaluation:
    """Return how well a space gives test sentences back, and what its random points say.

    `sentences` is any list, DataFrame or file. Without it, a toy model and a table of counts are
    judged on their own test sets, and other models on samples alone. Those are drawn for each of
    some seeds: 10,000 unless given, and none from a hub model. A warning counts the sentences that
    the model refuses.
    """
    from ariel_core.evaluation.data import data_for, given_data
    from ariel_core.evaluation.report import Assessment, in_plain_names

    if not isinstance(space, ArielSpace | RivalSpace):
        raise ArielError(f"Give a space from load, train or from_function, not {quoted(space)}.")
    if isinstance(space, ArielSpace):
        space.require_whole("An evaluation")
    if samples is None:
        samples = 0 if space.is_slow else 10_000
    samples = check_count(samples, "The number of samples", 10**6)
    seeds = check_count(seeds, "The number of seeds", 100, least=2)
    data = None
    if sentences is not None:
        text = read(sentences, reading)
        report_reading(text, progress)
        data = given_data(space.card, text.sentences)
    with as_progress(progress) as tell:
        tell(0.0, "preparing the data")
        data = data or (data_for(space.card) if space.card else None)
        if not (data or samples):
            raise ArielError("There is nothing to measure. Give some test sentences.")
        assessment = Assessment(space, data, samples, seeds, tell)
        report = assessment.report(published_protocol=False)
    if refusals := assessment.refusals_in_words():
        warn(refusals)
    return in_plain_names(report, assessment.refused)
