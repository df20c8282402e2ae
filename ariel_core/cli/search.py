"""The lab's searches: `ariel beam`, `best`, `keywords`, `paraphrase`, `flip` and `agent`."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

import ariel_core
from ariel_core.cli import options
from ariel_core.cli.output import one_line, print_json
from ariel_core.coding.points import DEFAULT_DIM
from ariel_core.errors import ArielError
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import open_model
from ariel_core.spaces.rival import RivalSpace

if TYPE_CHECKING:
    from ariel_core.lab import Chain

_steps = click.option("--steps", type=int, help="The length of the chain.  [default: 240]")
_trace = click.option("--json", "as_json", is_flag=True, help="Print the whole trace as JSON.")


def _chain_options(command: Callable[..., None]) -> Callable[..., None]:
    return options.model(options.seed(_steps(_trace(command))))


def _ariel(opened: TextModel | RivalSpace) -> ArielSpace:
    if isinstance(opened, RivalSpace):
        raise ArielError("This search needs a language model. Try --model toy.")
    return ArielSpace(opened, DEFAULT_DIM)


def _without_tokens(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if name not in ("tokens", "opened")}


@click.command()
@click.option("--width", type=int, default=4, show_default=True, help="1 is greedy decoding.")
@click.option("--keyword", multiple=True, help="Refuse a sentence that ends without it.")
@options.cube
@_trace
def beam(width: int, keyword: tuple[str, ...], as_json: bool, **model: Any) -> None:
    """Print the sentence that beam search finds."""
    found = ariel_core.lab.beam_search(_ariel(options.opened(**model)), width, keywords=keyword)
    if as_json:
        print_json(asdict(found, dict_factory=_without_tokens))
    elif found.best is None:
        raise ArielError("No sentence on the beam had the keywords. Try `ariel keywords`.")
    else:
        print(one_line(found.best.text))


@click.command()
@options.cube
def best(**model: Any) -> None:
    """Print the most probable sentence of all."""
    print(one_line(ariel_core.lab.most_probable(_ariel(options.opened(**model))).text))


@click.command()
@click.argument("words", nargs=-1, required=True)
@_chain_options
def keywords(words: tuple[str, ...], **settings: Any) -> None:
    """Make a sentence that holds these words, by CGMH."""
    _run_chain(ariel_core.lab.from_keywords, words, **settings)


@click.command()
@click.argument("sentence", nargs=-1, required=True)
@_chain_options
def paraphrase(sentence: tuple[str, ...], **settings: Any) -> None:
    """Edit a sentence into another that is like it, by CGMH."""
    _run_chain(ariel_core.lab.paraphrase, " ".join(sentence), **settings)


@click.command()
@click.argument("sentence", nargs=-1, required=True)
@_chain_options
def flip(sentence: tuple[str, ...], **settings: Any) -> None:
    """Edit a sentence until a small classifier changes its mind, by CGMH."""
    _run_chain(ariel_core.lab.flip, " ".join(sentence), **settings)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def _run_chain(
    search: Callable[..., "Chain"], start: object, model: str, as_json: bool, **settings: Any
) -> None:
    chain = search(_ariel(open_model(model)), start, **_given(settings))
    if as_json:
        print_json(asdict(chain))
    elif chain.text is None:
        raise ArielError("The chain found no such sentence. Try more --steps, or another --seed.")
    else:
        print(one_line(chain.text))


@click.command()
@click.option("--words", help="Reward: the share of these words that a sentence has.")
@click.option("--length", type=int, help="Reward: nearness to this number of words.")
@click.option("--hidden", help="Reward: likeness to this question.")
@options.model
@options.dim
@options.seed
@click.option("--tries", type=int, default=960, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print every try, as JSON lines.")
def agent(
    model: str, dim: int | None, seed: int | None, tries: int, as_json: bool, **wishes: Any
) -> None:
    """Search a latent space for a reward, and print the best sentence tried."""
    from ariel_core.lab.methods.agent import reward_for

    if len(_given(wishes)) != 1:
        raise ArielError("Choose one reward: --words, --length or --hidden.")
    reward = reward_for(*_given(wishes).popitem())
    made = ariel_core.lab.agent(ariel_core.load(model, dim=dim), reward, tries=tries, seed=seed)
    if as_json:
        for point, text, value in made:
            print_json({"text": text, "reward": value, "point": point.tolist()})
    else:
        print(one_line(max(made, key=lambda one: one.reward).text))
