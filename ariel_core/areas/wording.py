"""Probabilities in words. The viewer's `web/text/format.ts` writes them alike."""

from ariel_core.areas.intervals import Interval
from ariel_core.areas.probability import Measured


def percent(share: float) -> str:
    """A share that never rounds to all or nothing.

    >>> percent(0.25), percent(0.0012), percent(1e-9), percent(0.99999), percent(1), percent(0)
    ('25%', '0.12%', '<0.01%', '>99.9%', '100%', '0%')
    """
    share = float(f"{share:.10g}")  # a bound may have been rounded outward
    if 0 < share < 1e-4:
        return "<0.01%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{100 * share:.{2 if share < 0.1 else 3}g}%"


def span(interval: Interval) -> str:
    """
    >>> span((0.25, 0.5)), span((0.25, 0.250001))
    ('25% to 50%', '25%')
    """
    return " to ".join(dict.fromkeys(map(percent, interval)))


def in_short(result: Measured) -> str:
    """The one figure if the bounds leave no doubt, or else the estimate, or else a range."""
    bounds = span((result.low, result.high))
    if result.estimate is None or bounds == percent(result.estimate):
        return bounds
    return f"about {percent(result.estimate)}" if result.estimate else span(result.interval)
