"""Probabilities in words. The viewer's `web/text/format.ts` writes them alike."""

from ariel_core.probabilities.confidence import Interval
from ariel_core.probabilities.results import Measured


def percent(share: float) -> str:
    """Write a share as a percentage, which is never rounded to all or nothing.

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
    """Write an interval, as one figure if its ends look alike.

    >>> span((0.25, 0.5)), span((0.25, 0.250001))
    ('25% to 50%', '25%')
    """
    return " to ".join(dict.fromkeys(map(percent, interval)))


def _about(figure: str) -> str:
    """Mark a figure as an estimate, unless it is only a limit such as ">99.9%"."""
    return f"about {figure}" if figure[0].isdigit() else figure


def in_short(result: Measured) -> str:
    """Write one figure if the bounds leave no doubt, or else the estimate, or else a range."""
    bounds, estimate = span((result.low, result.high)), result.estimate
    if estimate is None or bounds == percent(estimate):
        return bounds
    if result.is_cut_short:
        return f"{_about(percent(estimate))} before the limit, {percent(result.cut_off)} cut off"
    return _about(percent(estimate)) if estimate else span(result.interval)


def in_full(result: Measured) -> str:
    """Write the estimate, its interval, what the length limit leaves undecided, and the bounds."""
    bounds, estimate = span((result.low, result.high)), result.estimate
    if estimate is not None and bounds == percent(estimate):
        return bounds
    proven, cut_off = f"proven to be {bounds}", f"{percent(result.cut_off)} is cut off undecided"
    if result.sampling_interval[0] < result.sampling_interval[1]:
        cut_off = _about(cut_off)
    if estimate is None:
        interval = span(result.interval)
        likely = "" if interval == bounds else f"95% interval {interval}, "
        reason = f"and {cut_off}" if result.is_cut_short else "for lack of a sample of whole texts"
        return f"{likely}{proven}; no estimate, {reason}"
    interval = span(result.sampling_interval if result.is_cut_short else result.interval)
    found, doubt = percent(estimate), ""
    if interval != found:
        found, doubt = _about(found) if estimate else "none", f" (95% interval {interval})"
    if result.is_cut_short:
        return f"{found} found before the length limit{doubt}, and {cut_off}; {proven}"
    return f"{found if estimate else 'never met'}{doubt}, {proven}"
