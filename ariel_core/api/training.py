"""`train` and `evaluate`."""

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
    """Return the space of a model that is trained on a list, a DataFrame, a dict or a file.

    - `sentences`: a list is taken as it is. A table's columns are chosen and checked as a file's.
    - `kind`: "counts", "ngram", "lstm", "mos", "kerbs", "ae", "vae" or "transformer".
    - `dim`: by default 2 for a language model, and 16 for an AE, a VAE or a Transformer.
    - `order`: the n of the kind "ngram", from 1 to 5, and 3 by default.
    - `keep_case`: with False, text comes back in lower case with spaces around its punctuation.
    - `title`, `credit`: one line each, of up to 100 and 300 characters, to show with the map.
    - `out`: a new folder for the model. The same call resumes a run that was stopped.
    - `progress`: True for a bar and a report of what was read, False for only its warnings, or your
      function of the share that is done and the step's name.
    - `column`, `label`, `split`, `language`, `format`, `header`, `sheet`, `skip_long`, `as_is`: the
      flags of `ariel train`, in which `--skip-long` is `skip_long=True`.

    As in pandas, `header=0` says that there is a header, and `sheet=0` is the first sheet. Unlike
    there, `header=None` works it out, and `column=1` is the column called 1, or else the first.

    `language` is a two-letter code. There are rules for am, ar, bg, bn, ca, da, de, el, en, es, fi,
    fr, gu, hi, hy, it, ja, kk, kn, ml, mr, my, nl, pa, pl, pt, ru, sk, ta, te and uk.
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
    job = job.adjusted(epochs, seed, caption=caption, dim=None if is_rival else dim)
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

    - `sentences`: as for `train`. Without them, a toy model and a table of counts are judged on
      their own test sets, and other models on samples alone.
    - `samples`: how many to draw for each of the `seeds`: 10,000, or none from a hub model.

    The result reads like a dict, prints what each figure is, and has 95% `intervals`. Sentences
    that the model refuses get a warning and are listed in `refused`. They count as not
    reconstructed and are left out of `bits`, so compare bits only where none was refused.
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
