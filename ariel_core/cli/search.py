"""The lab's searches: `ariel beam`, `best`, `keywords`, `paraphrase`, `flip` and `agent`."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

import ariel_core
from ariel_core.cli import options
from ariel_core.errors import ArielError
from ariel_core.language.vocabulary import EMPTY_LABEL

if TYPE_CHECKING:
    from ariel_core.lab import Chain

_steps = click.option("--steps", type=int, help="The length of the chain.  [default: 240]")
_trace = click.option("--json", "as_json", is_flag=True, help="Print the whole trace as JSON.")


def _chain_options(command: Callable[..., None]) -> Callable[..., None]:
    return options.model(options.seed(_steps(_trace(command))))


def _say(text: str) -> None:
    print(text.replace("\n", "\\n") or EMPTY_LABEL)


@click.command()
@click.option("--width", type=int, default=4, show_default=True, help="1 is greedy decoding.")
@click.option("--keyword", multiple=True, help="Refuse a sentence that ends without it.")
@options.model
@options.shaping
@_trace
def beam(width: int, keyword: tuple[str, ...], as_json: bool, **model: Any) -> None:
    """Print the sentence that beam search finds."""
    from ariel_core import lab

    found = lab.beam_search(ariel_core.load(**model), width, keywords=keyword)
    if as_json:
        print(json.dumps(asdict(found)))
    elif found.best is None:
        raise ArielError("No sentence on the beam had the keywords. Try `ariel keywords`.")
    else:
        _say(found.best.text)


@click.command()
@options.model
@options.shaping
def best(**model: Any) -> None:
    """Print the most probable sentence of all."""
    from ariel_core import lab

    _say(lab.most_probable(ariel_core.load(**model)).text)


@click.command()
@click.argument("words", nargs=-1, required=True)
@_chain_options
def keywords(words: tuple[str, ...], model: str, as_json: bool, **chain: Any) -> None:
    """Make a sentence that holds these words, by CGMH."""
    from ariel_core import lab

    _report(lab.from_keywords(ariel_core.load(model), words, **_given(chain)), as_json)


@click.command()
@click.argument("sentence", nargs=-1, required=True)
@_chain_options
def paraphrase(sentence: tuple[str, ...], model: str, as_json: bool, **chain: Any) -> None:
    """Edit a sentence into another that is like it, by CGMH."""
    from ariel_core import lab

    _report(lab.paraphrase(ariel_core.load(model), " ".join(sentence), **_given(chain)), as_json)


@click.command()
@click.argument("sentence", nargs=-1, required=True)
@_chain_options
def flip(sentence: tuple[str, ...], model: str, as_json: bool, **chain: Any) -> None:
    """Edit a sentence until a small classifier changes its mind, by CGMH."""
    from ariel_core import lab

    _report(lab.flip(ariel_core.load(model), " ".join(sentence), **_given(chain)), as_json)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def _report(chain: "Chain", as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(chain)))
    elif chain.text is None:
        raise ArielError("The chain found no such sentence. Try more --steps, or another --seed.")
    else:
        _say(chain.text)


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
    from ariel_core import lab
    from ariel_core.search.agent import reward_for

    if len(_given(wishes)) != 1:
        raise ArielError("Choose one reward: --words, --length or --hidden.")
    reward = reward_for(*_given(wishes).popitem())
    made = lab.agent(ariel_core.load(model, dim=dim), reward, tries=tries, seed=seed)
    if not as_json:
        _say(max(made, key=lambda one: one.reward).text)
    for point, text, value in made if as_json else ():
        print(json.dumps({"text": text, "reward": value, "point": point.tolist()}))
