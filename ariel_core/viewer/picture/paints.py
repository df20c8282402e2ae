"""The colours of an event's regions, of answers, and of what changed between two maps.

`web/canvas/measure-colours.ts` gives the screen the same ones.
"""

import math
from collections.abc import Sequence

from ariel_core.engine.questions import Painted
from ariel_core.engine.regions import Region
from ariel_core.probabilities.confidence import Interval
from ariel_core.viewer.picture.answers import UNDECIDED, rest_name
from ariel_core.viewer.picture.colours import Colours, Key, tint

HUES = (235, 45, 150, 335, 88, 290, 190, 10, 120)
_GAIN, _LOSS = 245, 55  # blue and orange, which need no eye for red and green
_SAME, _FULL_CHANGE = 0.15, 3  # bits: a change that gets no hue, and one that gets all
UNEXPLORED = Key("unexplored", tint(None, 0), is_hatched=True)


def of_alternative(i: int) -> str:
    """Return the colour of an event's i-th alternative."""
    return tint(HUES[i % len(HUES)], 1 if i < len(HUES) else 0.45)


def by_event(regions: Sequence[Region], title: str, names: Sequence[str]) -> Colours:
    """Colour each region by the alternative that its texts hold. `names` are their labels."""
    several, undecided = Key("several", tint(None, 1)), Key("undecided", tint(None, 0.35))
    keys = [Key(name, of_alternative(i)) for i, name in enumerate(names)]

    def fill(region: Region) -> str:
        if (found := region["found"]).bit_count() == 1:
            return of_alternative(found.bit_length() - 1)
        return tint(None, 1 if found else 0.35 if region["undecided"] else 0)

    leaves = {fill(region) for region in regions if region["kind"] != "parent"}
    keys += [each for each in (several, undecided) if each.fill in leaves]
    return Colours(list(map(fill, regions)), [Key(title), *keys])


def answer_fills(event: Painted, picked: str | None) -> dict[str, str]:
    """Return the colour of each answer, of all the others, and last of what is undecided.

    If one is picked, it alone keeps a colour.
    """
    fills = {name: of_alternative(i) for i, name in enumerate(event.phrases)}
    rest = rest_name(event.relation == "first")
    if picked not in (*fills, rest, UNDECIDED):
        return fills | {rest: tint(None, 0.6), UNDECIDED: tint(None, 0)}
    faded = dict.fromkeys((*fills, rest, UNDECIDED), tint(None, 0))
    return faded | {picked: fills.get(picked, tint(None, 1))}


def by_answer(regions: Sequence[Region], event: Painted, picked: str | None) -> Colours:
    """Colour each region by its answer. The key to these colours is the answers' bars."""
    *answers, rest, undecided = answer_fills(event, picked).values()

    def fill(region: Region) -> str:
        if found := int(region["found"]):
            return answers[found.bit_length() - 1]
        if event.relation == "first":
            is_open = region["undecided"]
        else:  # only its end tells a text's answer
            is_open = region["kind"] != "sentence" or "ending" in region
        return undecided if is_open else rest

    return Colours(list(map(fill, regions)), [])


def change_of(own: Interval, other: Interval, bits: float) -> float | None:
    """Return by how many bits a text is surely likelier on the other map, or None if unknown.

    The `bits` of its box stand in for a text that its own map does not find.

    >>> change_of((0.125, 0.25), (0.5, 1), 3), change_of((0.5, 1), (0.125, 0.25), 1)
    (1.0, -1.0)
    >>> change_of((0.119, 0.123), (0.121, 0.121), 3), change_of((0.1, 0.2), (0.15, 0.15), 3)
    (0.0, None)
    """
    least, most = map(math.log2, own) if own[0] else (-bits, -bits)
    lowest, highest = (math.log2(end) if end else -math.inf for end in other)
    low, high = lowest - most, highest - least
    if low > 0 or high < 0:
        return low if low > 0 else high
    return 0.0 if max(-low, high) < _SAME else None


def by_change(regions: Sequence[Region]) -> Colours:
    """Colour each region by its `change`. One that has none shows its parent's, faintly."""

    def hue_of(change: float | None) -> int | None:
        if change and abs(change) >= _SAME:
            return _GAIN if change > 0 else _LOSS
        return None

    def shade(change: float) -> str:
        return tint(hue_of(change), 0.2 + 0.8 * min(abs(change) / _FULL_CHANGE, 1))

    unknown, changes, fills = tint(None, 0.75), list[float | None](), []
    for region in regions:
        above = changes[region["parent"]] if region["parent"] >= 0 else None
        changes.append(change := region.get("change", above))
        if "change" in region and region["kind"] != "parent":
            fills.append(unknown if change is None else shade(change))
        else:
            fills.append(tint(hue_of(change), 0.05))
    steps = {"÷8": -3, "÷2": -1, "same": 0, "×2": 1, "×8": 3}
    keys = [Key(label, shade(change)) for label, change in steps.items()]
    if unknown in fills:
        keys.append(Key("not known", unknown))
    return Colours(fills, [Key("From A to B"), *keys])
