"""A network learns to give the point of the sentence that it is told to say."""

from fractions import Fraction

import numpy as np
import streamlit as st

from ariel_core import ArielSpace
from ariel_core.coding.box import Point
from ariel_core.engine.framing import frame
from ariel_core.lab import reports
from ariel_core.lab.experiments import pointing
from ariel_core.lab.experiments.pointing import SPACES, UNSEEN, WAYS, PointingTask
from ariel_core.search.window import CubePlane
from ariel_core.viewer.stage import Overlay, outline
from jobs.turns import shared
from lab import page
from maps import component, drafts
from widgets import address, text

AXES = (3, 4)  # those of the colour and of the object
WORD_SETS = {"1": "Set 1", "2": "Set 2", "3": "Set 3", "long": "Two-word colours"}
KEY = (
    "An outline is an unseen sentence's box, and a dot is the network's answer. The colour runs "
    "across, and the next word up. What is hollow or dashed lies off this slice of 16 axes."
)
stored = reports.stored("pointing")


def on_map(point: np.ndarray) -> Point:
    return tuple(map(Fraction, point.round(9).tolist()))


def draw(space: ArielSpace, run: pointing.Run, step: int, followed: str) -> None:
    """Draw the unseen sentences' boxes and points, and the trail of one that is followed."""
    rules, sentences = task.grammar(name), task.sentences[-UNSEEN:]
    model, shaping = drafts.add(rules) if rules else "toy", space.language.shaping.changed
    rows = [row for row, each in enumerate(sentences) if followed in ("all", each)]
    boxes = [space.box(sentences[row]) for row in rows]
    overlays = [outline(box) for box in boxes]
    room = (1.1, 1.1)
    if followed == "all":
        overlays.append(Overlay("specks", list(map(on_map, run[step].points))))
    else:
        trail = [on_map(run[earlier].points[rows[0]]) for earlier in run if earlier <= step]
        overlays += [Overlay("line", trail)] if step else []
        overlays.append(Overlay("pin", trail[-1:], "★", text.shown(run[step].said[rows[0]])))
        landed = space.trace(run[max(run)].points[rows[0]]).box  # where it ends is in view too
        boxes, room = [*boxes, landed], (7, 9) if landed == boxes[0] else (2, 2)
    anchor = on_map(np.array(boxes[0].centre, dtype=float))
    home, plane = frame(boxes, AXES, room), CubePlane(anchor, AXES)
    component.staged("pointing", [component.pane(model, "", *overlays, **shaping)], home, plane)


controls = page.head(
    "Can a network speak by pointing?",
    "A network is told a colour and an object, and must answer with a point in the box of “is it "
    f"the COLOUR OBJECT ?”. It is trained on 116 pairs, and tested on {UNSEEN} that it never saw.",
)
with controls:
    name = address.select("Space", "space", SPACES, resets=["way"], width=330)
    words = address.select("Words", "words", WORD_SETS, resets=["way", "follow"], width=190)
    task = PointingTask(words)
    row = stored["rows"][name][task.condition]
    ways = {way: WAYS[way][0] for way in row["ways"]}
    way = address.select("Learning", "way", ways, list(ways).index(row["best"]), width=240)
    address.example("Where it fails", space="lstm", way=None, at=None, follow=None)

with text.alerting():
    space, run = shared(pointing.watch, name, task, way, row["ways"][way]["rate"])
    picture, panel = page.map_and_panel()
    with panel:
        steps = list(map(str, run))
        step = int(address.select("Training step", "at", steps, -1, widget=st.select_slider))
        pairs = list(zip(task.sentences[-UNSEEN:], run[step].said, strict=True))
        right = sum(wanted == said for wanted, said in pairs)
        text.block("finding", f"It says {right} of the {UNSEEN} unseen sentences exactly.")
        if has_map := isinstance(space, ArielSpace):
            text.note(KEY)
        choices = {"all": "All the unseen sentences"} | {wanted: wanted for wanted, _ in pairs}
        followed = address.select("On the map", "follow", choices, disabled=not has_map)
        text.rows(
            text.SentenceRow("", said, "right" if said == wanted else f"✗ for “{wanted}”", wanted)
            for wanted, said in pairs
        )
    with picture:
        if isinstance(space, ArielSpace):
            draw(space, run, step, followed)
        else:
            text.block("notice", "A learned space has no boxes, and so no map. Read the list.")

st.subheader(f"Unseen sentences that it says exactly, of {UNSEEN}", anchor=False)
st.markdown(
    "A network can learn where a word lies only if the word stays there. An LSTM moves an object's "
    "slab when the colour changes, and a grammar mostly does not. Nor does a very hot LSTM, whose "
    "slabs are all alike, but its random points are nonsense."
)
method = (
    f"Means over {stored['seeds']} seeds for each set of words, with 95% intervals for "
    "those words. Each space learns in the way that suited it best on other words: by the squared "
    "error to a sentence's point, or by the box loss, which is zero in the middle of its box."
)
page.report(reports.pointing(stored), method, "pointing")
