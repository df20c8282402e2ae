"""The page "Watch a space learn", for the app and for a site: its words, and its figure."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ariel_core.comparison.learning.frames import TrainingSet
from ariel_core.comparison.learning.runs import BETAS, STEPS, STORED, USUAL_BETA
from ariel_core.comparison.learning.sentences import EXAMPLE, read_sentences
from ariel_core.comparison.style import MODEL_LOOKS

TITLE = "Watch a space learn"
LEAD = (
    "We want a square where each sentence has a place, and each place is a sentence. Networks must "
    "learn one, and can fail. AriEL computes one."
)
NOTES = (
    "A sentence comes back if it is encoded to a point that decodes to it again. A hole is a place "
    "whose text is none of the sentences: point at one to read it. Areas are measured on a grid, "
    "and each network is one run from one seed.",
    "The AE's plane has no edge, so its square is the smallest box around the sentences' points in "
    "each frame. A wider box would give another share.",
    "The VAE's square is its whole plane, squeezed so that area is probability under its prior, a "
    "Gaussian. β weighs the pull of that prior. If the pull wins, the points no longer tell the "
    "sentences apart: that is posterior collapse.",
    "AriEL only counts the sentences here, so it can say nothing new, while a hole may hold a good "
    "new sentence. For a whole language, AriEL too needs a trained model.",
)

_counted = lru_cache(32)(TrainingSet)


def figure(lines: Sequence[str], packed_runs: bytes) -> dict[str, Any]:
    """Return what `web/learning/Learning.tsx` draws. Runs may be missing, or still growing."""
    sentences = _counted(tuple(lines))
    return {
        "kind": "learning",
        "sentences": len(sentences.distinct),
        "colours": {name: look.colour for name, look in MODEL_LOOKS.items()},
        "steps": STEPS,
        "betas": BETAS,
        "usualBeta": USUAL_BETA,
        "ariel": sentences.ariel_frame,
        "runs": b64encode(packed_runs).decode(),
    }


def stored_page(store: Callable[[object], str]) -> dict[str, Any]:
    """Return the page of a site, as one stored picture. `store` makes a file, and gives its URL."""
    lines = read_sentences(EXAMPLE)
    caption = "\n\n".join([*NOTES, f"The app lets you edit the sentences: {' · '.join(lines)}"])
    picture = {"finding": LEAD, "figure": figure(lines, STORED.read_bytes()), "caption": caption}
    return {"title": TITLE, "controls": [], "pictures": [{"choices": [], "file": store(picture)}]}
