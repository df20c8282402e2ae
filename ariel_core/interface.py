"""The library's four functions. Each checks a user's arguments, and hands the work down.

The overloads tell a type checker which sort of space comes back. What training and evaluation need
is slow to import, and so is imported when they are called.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Final, Literal, TypedDict, Unpack, overload

from ariel_core.analysis.evaluation import Evaluation, in_plain_names
from ariel_core.coding.points import check_dim
from ariel_core.coding.shaping import Shaping
from ariel_core.errors import ArielError, check_count, quoted, warn
from ariel_core.files import check_path
from ariel_core.language.vocabulary import END_LABEL
from ariel_core.models.folder import check_free
from ariel_core.models.function import NextWord, open_function
from ariel_core.models.kinds import kind_named
from ariel_core.models.text_model import Prompt
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import as_space, open_files, open_model
from ariel_core.spaces.rival import RivalSpace

if TYPE_CHECKING:
    from ariel_core.language.corpus.text import Text

END: Final = END_LABEL

PathLike = str | os.PathLike[str]
Sentences = Iterable[str] | PathLike
LanguageName = Literal[
    "abc", "questions", "questions-kerbs", "questions-mos", "toy", "toy-gumbel", "toy-seqgan"
]
RivalName = Literal[
    "questions-ae-16",
    "questions-transformer-16",
    "questions-vae-16",
    "toy-ae-16",
    "toy-ae-512",
    "toy-transformer-16",
    "toy-transformer-512",
    "toy-vae-16",
    "toy-vae-512",
]


class _Loading(TypedDict, total=False):
    dim: int | None
    max_tokens: int | None
    stop_at_sentence_end: bool
    temperature: float
    top_k: int | None
    top_p: float


@overload
def load(model: PathLike = ..., *, prompt: Prompt, **options: Unpack[_Loading]) -> ArielSpace: ...
@overload
def load(model: LanguageName = ..., **options: Unpack[_Loading]) -> ArielSpace: ...
@overload
def load(model: RivalName, **options: Unpack[_Loading]) -> RivalSpace: ...
@overload
def load(model: PathLike, **options: Unpack[_Loading]) -> ArielSpace | RivalSpace: ...
def load(
    model: PathLike = "toy",
    *,
    dim: int | None = None,
    prompt: Prompt = "",
    max_tokens: int | None = None,
    stop_at_sentence_end: bool = False,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
) -> ArielSpace | RivalSpace:
    """The latent space of a shipped model such as "toy", of a model folder, or of "hf:NAME".

    For a language model `dim` is any number from 1 to 1024, and 16 if not given. An AE, a VAE or
    a Transformer has the one that it was trained for. With a prompt, the cube holds its
    continuations; with a list of messages, a chat model's replies. Each has at most `max_tokens`
    tokens. The last three options reshape any language model's boxes.
    """
    shaping = Shaping.checked(temperature, top_k, top_p)
    prompt = prompt if prompt is not None else ""
    return as_space(open_model(model, prompt, stop_at_sentence_end, shaping, max_tokens), dim)


def from_function(
    next_word: NextWord,
    words: Iterable[str],
    dim: int = 2,
    max_length: int = 30,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
) -> ArielSpace:
    """The space of your own language model, which is a function from a prefix to weights.

    `next_word` is given a tuple of words. It returns weights of any scale for what may come next:
    a dict whose keys are words or `END`, or an array over `[*words, END]`. A weight of zero gives
    no slab. The same prefix must always get the same answer. After `max_length` words, a sentence
    ends.

    >>> def next_word(prefix):
    ...     return {END: 1} if prefix else {"cat": 3, "dog": 1}
    >>> from_function(next_word, ["cat", "dog"]).box("dog").volume
    Fraction(1, 4)

    The fingerprint covers the words, `max_length` and the answers for the 64 shortest prefixes.
    So two different fingerprints mean two different models, but equal ones prove nothing about
    longer prefixes, nor that the function will answer alike tomorrow or on another machine.
    """
    shaping, dim = Shaping.checked(temperature, top_k, top_p), check_dim(dim)
    return ArielSpace(open_function(next_word, words, max_length).reshaped(shaping), dim)


class _Reading(TypedDict, total=False):
    column: str | int | None
    label: str | int | None
    split: Literal["lines", "sentences"] | None
    format: Literal["lines", "csv", "tsv", "json", "fasttext"] | None
    header: bool | None
    sheet: str | None
    skip_long: bool


class _Training(_Reading, total=False):
    epochs: float | None
    seed: int | None
    out: PathLike | None
    progress: bool | Progress


@overload
def train(
    sentences: Sentences,
    kind: Literal["counts", "lstm", "mos", "kerbs"] = ...,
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
    epochs: float | None = None,
    seed: int | None = None,
    out: PathLike | None = None,
    progress: bool | Progress = True,
    **reading: Unpack[_Reading],
) -> ArielSpace | RivalSpace:
    """Train a model on a list of sentences, or on a file that `ariel train` can read.

    `dim` is 2 for a language model unless given, and 16 for an AE, a VAE or a Transformer. With
    `out` the model is also saved to that folder, and a run that was stopped resumes there.
    `progress` is a bar, nothing, or your function of the share that is done and the step's name.
    With the bar comes a report of what was read. The other options are those of `ariel train`.
    """
    from ariel_core.training.own_text import plan_for

    kind = str(kind).lower()
    is_rival = kind_named(kind).family == "rival"
    dim = dim if is_rival else check_dim(2 if dim is None else dim)
    folder = None if out is None else check_free(check_path(out))
    with _naming_arguments():
        job, (text,) = plan_for([_read(sentences, reading)], kind, dim if is_rival else None)
    job = job.adjusted(epochs, seed)
    _report(text, progress)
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
    **reading: Unpack[_Reading],
) -> Evaluation:
    """How well a space gives test sentences back, and what its random points say.

    `sentences` is any list or file. Without it, a toy model and a table of counts are judged on
    their own test sets, and other models on samples alone. Those are drawn for each of some seeds:
    10,000 unless given, and none from a hub model. A warning counts the sentences that the model
    refuses.
    """
    from ariel_core.analysis.data import data_for, given_data
    from ariel_core.analysis.report import Assessment

    if not isinstance(space, ArielSpace | RivalSpace):
        raise ArielError(f"Give a space from load, train or from_function, not {quoted(space)}.")
    if samples is None:
        samples = 0 if isinstance(space, ArielSpace) and space.language.is_slow else 10_000
    samples = check_count(samples, "The number of samples", 10**6)
    seeds = check_count(seeds, "The number of seeds", 100, least=2)
    data = None
    if sentences is not None:
        with _naming_arguments():
            text = _read(sentences, reading)
        _report(text, progress)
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


def _read(sentences: Sentences, given: Mapping[str, Any]) -> "Text":
    from ariel_core.language.corpus.options import Options
    from ariel_core.language.corpus.reader import read_list, read_path

    if unknown := given.keys() - _Reading.__annotations__:
        known = ", ".join(_Reading.__annotations__)
        raise ArielError(f"There is no option {quoted(min(unknown))}. Those for reading: {known}.")
    numbered = {key: str(given[key]) for key in ("column", "label") if given.get(key) is not None}
    options = Options(**{**given, **numbered})
    if isinstance(sentences, str | os.PathLike):
        return read_path(check_path(sentences), options)
    if options != Options(split=options.split, skip_long=options.skip_long):
        raise ArielError('A column or a format is for a file. From a table, give table["text"].')
    return read_list(sentences, options)


def _report(text: "Text", progress: bool | Progress) -> None:
    """In full with the bar. Without it, what was passed over or may be amiss is still a warning."""
    if progress is True:
        print(_as_arguments(text.report()), file=sys.stderr)
    else:
        for remark in text.remarks():
            warn(_as_arguments(remark))


@contextmanager
def _naming_arguments() -> Iterator[None]:
    """The reader's messages name the command's options, and here those are arguments."""
    try:
        yield
    except ArielError as error:
        raise ArielError(_as_arguments(str(error))) from None


def _as_arguments(message: str) -> str:
    flags = {
        "--skip-long": "skip_long=True",
        "--header": "header=True",
        "--no-header": "header=False",
    }
    message = re.sub("|".join(flags), lambda found: flags[found[0]], message)
    message = re.sub(r"--(split|format|column) (sentences|lines|csv|all)\b", r'\1="\2"', message)
    return re.sub(r"--(column|label|sheet)\b", r"\1=", message)
