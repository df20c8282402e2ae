"""What a user should be told of a grammar's model, in the same words everywhere."""

from ariel_core.errors import Advice, Option, listed, quoted
from ariel_core.grammars.rules import Grammar

NOTABLE = 0.001  # a share that is cut off, from which on the library warns
_MOST_NAMED = 5


def size_in_words(grammar: Grammar) -> str:
    rules, words = sum(map(len, grammar.rules.values())), len(grammar.words)
    rule, word = "rules" if rules > 1 else "rule", "words" if words > 1 else "word"
    return f"The grammar has {rules:,} {rule} and {words:,} {word}."


def cut_off_in_words(share: float, max_length: int) -> Advice:
    """Return a sentence that says how much the length limit cuts off.

    >>> cut_off_in_words(0.00002, 30)
    'The limit of 30 words cuts off 0.002% of the probability.'
    """
    if not share:
        return Advice(f"The limit of {max_length} words cuts off nothing.")
    percent = f"{100 * share:.3g}%" if share >= 1e-6 else "less than 0.0001%"
    told = f"The limit of {max_length} words cuts off {percent} of the probability."
    if share < NOTABLE:
        return Advice(told)
    return Advice(
        f"{told} Those sentences stop short, and need not parse. Raise the limit",
        Option("max_length"),
        ", or make the recursive rules less likely.",
    )


def unused_in_words(grammar: Grammar) -> str:
    """Return a sentence that names the unused symbols, or "" if there are none."""
    if not grammar.unused:
        return ""
    names = list(map(quoted, grammar.unused[:_MOST_NAMED]))
    names += [f"{more:,} more"] if (more := len(grammar.unused) - len(names)) else []
    return (
        f"No sentence uses {listed(names)}. Sentences start from {quoted(grammar.start)}; "
        "a line such as %start S chooses another symbol."
    )
