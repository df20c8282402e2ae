"""The sentence that says what to see in a picture. Each is worked out from that picture."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ariel_core.comparison.pictures import Panel, Pictures
from ariel_core.errors import listed
from ariel_core.evaluation.intervals import Estimate, estimate_percentage, leaders


def chance(labels: Sequence[str], without: Collection[str] = ()) -> float:
    """Return the percentage of pairs that share a label, which a random neighbour would score.

    The labels in `without` are not scored, though they may be the neighbour.

    >>> round(chance("aab")), round(chance("aab", without="b"))
    (33, 50)
    """
    sizes = [n for label, n in Counter(labels).items() if label not in without]
    return 100 * sum(n * (n - 1) for n in sizes) / max(1, sum(sizes) * (len(labels) - 1))


def _percent(share: Estimate) -> str:
    """Round to a whole percentage, which is 100% only if the share is exactly that."""
    return f"{share.value if share.value == 100 else min(share.value, 99):.0f}%"


def _ranked(shares: Mapping[str, Estimate]) -> list[str]:
    return sorted(shares, key=lambda name: -shares[name].value)


def of_classes(pictures: Pictures) -> str:
    """Say which picture has the most dots whose nearest neighbour is of their own class.

    Grey dots are not scored, since two of them side by side need not share a label.
    """
    panels, dots = pictures.panels, "coloured dots" if pictures.grey else "dots"
    if len(pictures.looks) == len(pictures.grey):
        return "No dot is of a chosen class, so only the shapes of the clouds differ."
    if len(pictures.looks) < 2:
        return "All the dots are of one class, so only the shapes of the clouds differ."
    agreeing = {name: panel.agrees[panel.coloured] for name, panel in panels.items()}
    shares = {name: estimate_percentage(int(own.sum()), len(own)) for name, own in agreeing.items()}
    blind = {name: f"{chance(p.members, p.grey):.0f}%" for name, p in panels.items()}
    first, *others = _ranked(shares)
    if pictures.is_random:  # each panel has its own mix of classes, and so its own chance
        told = (f"{_percent(shares[n])} in {n} (chance {blind[n]})" for n in panels)
        return f"The share of dots that lie next to their own colour is {listed(told)}."
    lead = f"{_percent(shares[first])} of the {dots} in {first} lie next to their own colour"
    if not others:
        return f"{lead}; chance is {blind[first]}."
    is_clear = leaders(shares) == [first]
    verdict = f"{first} keeps" if is_clear else "No picture clearly keeps"
    against = listed(f"{_percent(shares[name])} in {name}" for name in others)
    lead = lead.replace(f"the {dots} in {first}", f"its {dots}") if is_clear else lead
    return f"{verdict} the colours apart best: {lead}, against {against} (chance {blind[first]})."


def of_own_axes(panel: Panel) -> str:
    """Say what two of the cube's own axes decide, and how many dots hide others."""
    (across, up), dots = panel.axes.pair, len(panel.places)
    told = f"In AriEL, axis {across} decides word {across + 1} and axis {up} word {up + 1}."
    if (spots := len(np.unique(panel.places.round(3), axis=0))) < 0.9 * dots:
        told += f" Sentences that begin alike coincide, so its {dots:,} dots show as {spots:,}."
    return told


def of_validity(pictures: Pictures, valid: str) -> str:
    """Say how many of each space's random points are `valid`, such as "grammatical"."""
    judged = {name: panel.atlas.random_valid for name, panel in pictures.panels.items()}
    shares = {n: estimate_percentage(sum(v), len(v)) for n, v in judged.items() if v}
    told = listed(f"{_percent(shares[name])} in {name}" for name in _ranked(shares))
    return f"Of these random points, the share that is {valid} is {told}."
