"""Which column or key obviously holds the text."""

from collections.abc import Iterable

from ariel_core.errors import ArielError, quoted

_OBVIOUS = {"text", "sentence", "question", "q", "utterance", "caption"}


def _plain(name: str) -> str:
    return name.strip().lower()


def matching(names: Iterable[str], chosen: str | None) -> list[str]:
    """The names that are the chosen one or, if none is chosen, are usual for text."""
    if chosen is not None:
        return [name for name in names if _plain(name) == _plain(chosen)]
    return [name for name in names if _plain(name).removesuffix("s") in _OBVIOUS]


def unclear(names: Iterable[str], chosen: str | None) -> ArielError:
    listed = ", ".join(quoted(name, 25) for name in list(names)[:12])
    if not listed:
        return ArielError("A record is empty. Remove it, or give it a text.")
    cause = (
        f"No single column is called {quoted(chosen)}"
        if chosen
        else "No column is obviously the text"
    )
    return ArielError(f"{cause}. Choose the text column (--column) from: {listed}.")
