"""AriEL: arithmetic coding over d axes. Each sentence owns a box, and each point is a sentence.

>>> import ariel_core
>>> space = ariel_core.load("abc", dim=2)
>>> space.box("AC").volume
Fraction(1, 4)
>>> space.decode(space.encode(["bcc"]))
['BCC']

The names in `__all__`, here and in `ariel_core.lab` and `ariel_core.gym`, are the public interface.
The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ariel_core.api.answer_results import Answers
from ariel_core.api.answering import answers
from ariel_core.api.comparing import compare, diversity
from ariel_core.api.grammars import from_grammar
from ariel_core.api.interpolating import interpolate
from ariel_core.api.loading import END, from_function, load
from ariel_core.api.planes import plane
from ariel_core.api.probabilities import contrast, likeliest, probability
from ariel_core.api.probability_results import Contrast, Likeliest, Probability
from ariel_core.api.recording import record
from ariel_core.api.training import evaluate, train
from ariel_core.coding.box import Box, Point
from ariel_core.errors import ArielError, ArielWarning
from ariel_core.evaluation.result import Evaluation
from ariel_core.models.text_model import Message
from ariel_core.progress import Progress
from ariel_core.recordings.text_model import Recording
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.rival import RivalSpace
from ariel_core.spaces.trace import Choice, Cut, Trace
from ariel_core.text.vocabulary import UNEXPLORED

__all__ = [
    "END",
    "UNEXPLORED",
    "Answers",
    "ArielError",
    "ArielSpace",
    "ArielWarning",
    "Box",
    "Choice",
    "Comparison",
    "Contrast",
    "Cut",
    "Diversity",
    "Evaluation",
    "Likeliest",
    "Map",
    "Message",
    "Plane",
    "Point",
    "Probability",
    "Progress",
    "Recording",
    "RivalSpace",
    "Trace",
    "answers",
    "compare",
    "contrast",
    "diversity",
    "evaluate",
    "from_function",
    "from_grammar",
    "interpolate",
    "likeliest",
    "load",
    "plane",
    "probability",
    "record",
    "train",
]

if TYPE_CHECKING:
    from ariel_core import gym as gym
    from ariel_core import lab as lab
    from ariel_core.comparison.diversity import Diversity
    from ariel_core.comparison.result import Comparison
    from ariel_core.viewer.map import Map
    from ariel_core.viewer.plane import Plane
else:
    _LATER = {
        "Comparison": "comparison.result",
        "Diversity": "comparison.diversity",
        "Map": "viewer.map",
        "Plane": "viewer.plane",
    }

    def __getattr__(name: str) -> object:
        """What is slow to import is imported when it is first used."""
        if name in _LATER:
            return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
        if name in ("gym", "lab"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
