"""The lab's searches: `ariel beam`, `best`, `keywords`, `paraphrase`, `flip` and `agent`."""

from dataclasses import asdict
from typing import Any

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

_trace = click.option("--json", "as_json", is_flag=True, help="Print the whole trace as JSON.")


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


def _chain_command(name: str, function: str, start: str, purpose: str) -> click.Command:
    """Return the command that runs a `function` of the lab from its `start`, by CGMH."""

    @click.command(name, help=f"{purpose}, by CGMH.")
    @click.argument("words", metavar=f"{start}...", nargs=-1, required=True)
    @options.model
    @options.seed
    @click.option("--steps", default=240, show_default=True, help="The length of the chain.")
    @_trace
    def command(words: tuple[str, ...], model: str, as_json: bool, **settings: Any) -> None:
        given = " ".join(words) if start == "SENTENCE" else words
        chain = getattr(ariel_core.lab, function)(_ariel(open_model(model)), given, **settings)
        if as_json:
            print_json(asdict(chain))
        elif chain.text is None:
            raise ArielError("The chain found none. Try more --steps, or another --seed.")
        else:
            print(one_line(chain.text))

    return command


keywords = _chain_command("keywords", "from_keywords", "WORDS", "Make a sentence with these words")
paraphrase = _chain_command("paraphrase", "paraphrase", "SENTENCE", "Reword a sentence")
flip = _chain_command("flip", "flip", "SENTENCE", "Edit a sentence to change a classifier's mind")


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

    if len(given := [wish for wish in wishes.items() if wish[1] is not None]) != 1:
        raise ArielError("Choose one reward: --words, --length or --hidden.")
    reward = reward_for(*given[0])
    made = ariel_core.lab.agent(ariel_core.load(model, dim=dim), reward, tries=tries, seed=seed)
    if as_json:
        for point, text, value in made:
            print_json({"text": text, "reward": value, "point": point.tolist()})
    else:
        print(one_line(max(made, key=lambda one: one.reward).text))
