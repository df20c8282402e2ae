"""`load` and `from_function`."""

from collections.abc import Iterable, Mapping
from typing import Final, Literal, TypedDict, Unpack, overload

from ariel_core.api.reading import PathLike
from ariel_core.coding.points import check_dim
from ariel_core.coding.shaping import Shaping
from ariel_core.models.sources.function import NextWord, open_function
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.text_model import Prompt
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import as_space, open_model
from ariel_core.spaces.rival import RivalSpace
from ariel_core.text.vocabulary import END_LABEL

END: Final = END_LABEL

LanguageName = Literal[
    "abc", "questions", "questions-kerbs", "questions-mos", "toy", "toy-gumbel", "toy-seqgan"
]
RecordingName = Literal[
    "replies-coin",
    "replies-colour",
    "replies-fruit",
    "replies-joke",
    "replies-larger",
    "replies-number",
    "replies-number-135m",
    "replies-number-360m",
    "replies-nurse",
    "replies-pilot",
    "replies-sky",
]
RivalName = Literal[
    "questions-ae-16",
    "questions-transformer-16",
    "questions-vae-16",
    "toy-ae-16",
    "toy-ae-512",
    "toy-transformer-16",
    "toy-transformer-16-v2",
    "toy-transformer-512",
    "toy-vae-16",
    "toy-vae-512",
]


class _Loading(TypedDict, total=False):
    dim: int | None
    max_tokens: int | None
    stop_at_sentence_end: bool
    start_token: bool | None
    borders: int
    template_options: Mapping[str, object] | None
    temperature: float
    top_k: int | None
    top_p: float
    min_p: float


@overload
def load(model: PathLike = ..., *, prompt: Prompt, **options: Unpack[_Loading]) -> ArielSpace: ...
@overload
def load(model: LanguageName | RecordingName = ..., **options: Unpack[_Loading]) -> ArielSpace: ...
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
    start_token: bool | None = None,
    borders: int = 2,
    template_options: Mapping[str, object] | None = None,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
    min_p: float = 0.0,
) -> ArielSpace | RivalSpace:
    """Return the latent space of a shipped model such as "toy", of a model folder, or of "hf:NAME".

    - `model`: a shipped name wins over a folder of that name, which is then `./toy`. A folder that
      `transformers` saved is a hub model.
    - `dim`: from 1 to 1024; by default the one that the folder was saved with, or else 16. An AE, a
      VAE or a Transformer has the one that it was trained for.
    - `prompt`: the cube holds this string's continuations, or a chat model's replies to a list of
      messages. A last message from the `assistant` begins the reply; to start a new turn after it,
      add an empty one.
    - `max_tokens`: the most tokens after the prompt, from 1 to 512. A hub model's default is 256.
      Its prompt may have 512, and the two share the model's positions.
    - `temperature`, `top_k`, `top_p`, `min_p`: reshape a language model's boxes, after the prompt.

    These are for hub models alone:

    - `stop_at_sentence_end`: end a text after a token that holds `.`, `!`, `?` or a line break,
      even in "3.5". Text that runs past one is refused.
    - `start_token`: with True, a string prompt follows the token that begins a document, as a text
      with no prompt always does. By default it gets only what its tokeniser adds.
    - `template_options`: variables for the chat template, such as `{"enable_thinking": False}`. A
      template that prints the date gets 26 July 2024, or that of `{"today": "2025-03-01"}`.
    - `borders`: 1 gives the cube in which points were made with version 1 of the borders.
    """
    hub = HubOptions.checked(stop_at_sentence_end, start_token, template_options)
    shaping = Shaping.checked(temperature=temperature, top_k=top_k, top_p=top_p, min_p=min_p)
    prompt = prompt if prompt is not None else ""
    return as_space(open_model(model, prompt, hub, shaping, max_tokens, borders), dim)


def from_function(
    next_word: NextWord,
    words: Iterable[str],
    dim: int = 2,
    max_length: int = 30,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
    min_p: float = 0.0,
) -> ArielSpace:
    """Return the space of your own language model, which is a function from a prefix to weights.

    >>> def next_word(prefix):
    ...     return {END: 1} if prefix else {"cat": 3, "dog": 1}
    >>> from_function(next_word, ["cat", "dog"]).box("dog").volume
    Fraction(1, 4)

    - `next_word`: given a tuple of words, it returns weights of any scale: a dict whose keys are
      words or `END`, or an array over `[*words, END]`. A zero gives no slab. Whole numbers and
      `Fraction`s keep their ratios while those fit in 32 bits, and other weights are rounded to 32
      bits of the largest.
    - `words`: up to 50,000, without spaces. Their slabs follow the end marker's.
    - `max_length`: up to 512. A sentence ends there without the function being asked, and `decode`
      and `sample` warn of how many did.

    The same prefix must always get the same answer. To check that, the space calls the function
    twice for a new prefix, and remembers the latest 50,000.

    The fingerprint covers the words, `max_length` and the answers for the 64 shortest prefixes. So
    two different fingerprints mean two different models, but equal ones prove nothing about longer
    prefixes, nor that the function will answer alike tomorrow or on another machine.
    """
    shaping = Shaping.checked(temperature=temperature, top_k=top_k, top_p=top_p, min_p=min_p)
    dim = check_dim(dim)
    return ArielSpace(open_function(next_word, words, max_length).reshaped(shaping), dim)
