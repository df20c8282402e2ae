"""Probabilities in words. `web/text/format.ts` writes them alike."""


def percent(share: float) -> str:
    """A share that never rounds to all or nothing.

    >>> percent(0.25), percent(0.0012), percent(1e-9), percent(0.99999), percent(1)
    ('25%', '0.12%', '<0.01%', '>99.9%', '100%')
    """
    if share < 1e-4:
        return "<0.01%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{100 * share:.{2 if share < 0.1 else 3}g}%"
