"""One black-box optimiser in each latent space."""

from fractions import Fraction

import streamlit as st

from ariel_core import lab
from ariel_core.engine.framing import telling_axes
from ariel_core.lab import reports
from ariel_core.lab.experiments.agents import FLUENT_BITS
from ariel_core.lab.methods.agent import GENERATION, TRIES, reward_for
from ariel_core.search.window import CubePlane
from ariel_core.viewer.stage import Overlay
from charts import style
from jobs import watch
from jobs.queue import Job
from jobs.turns import shared
from lab import charts, page
from maps import component
from widgets import address, text

SLOT = watch.Slot("agent", "The agents' race")

controls = page.head(
    "An agent speaks by choosing points",
    "The same optimiser, CMA-ES, searches each latent space and sees only a reward. Watch both "
    "charts: one says what it earns, the other whether what it says is still language.",
)
with controls:
    name, space = page.model(dim=16)
    goal = address.choice("Reward", "goal", ["hidden", "words", "length"])
    language = space.language
    race = stored = reports.stored("agents", name)[goal]
    wish: str | int
    if goal == "length":
        wish = address.number("Words in the sentence", "length", race["wish"], 1, 64, width=170)
    else:
        label = "Words to say" if goal == "words" else "The hidden question"
        wish = address.words(label, goal, "", placeholder=race["wish"]).strip() or race["wish"]
    asked = {"model": name, "goal": goal, "wish": wish}
    is_pressed = st.button("Run in all four spaces", type="primary", disabled=wish == race["wish"])

with text.alerting():
    reward = reward_for(goal, wish)
    with st.container():
        if is_pressed:
            SLOT.start(Job("race", asked, lambda job: job.news["returned"]))
        SLOT.finished()
        if done := SLOT.done(**asked):
            race = done[-1].result
        elif wish != race["wish"]:
            text.block("notice", f"Until it is run, the charts are for “{race['wish']}”.")

    rewards, validity = charts.race(race, "grammatical" if language.grammar else "fluent")
    left, right = st.columns(2, gap="large")
    with left:
        style.show(rewards, "rewards")
        st.markdown(reports.race(race))
    with right:
        style.show(validity, "soundness")
        text.note("The best sentence of all seeds, and its reward:")
        text.rows(
            text.SentenceRow(row["space"], row["said"], f"{max(row['best']):.2f}")
            for row in race["rows"]
        )
    seeds = len(race["rows"][0]["best"])
    method = f"Means of {seeds} seeds, with 95% intervals. "
    method += "The optimiser clearly beats random search only where the gain is in bold."
    if not language.grammar:
        method += (
            f" Questions have no parser, so fluent means at most {FLUENT_BITS:g} bits a token "
            "under AriEL's own language model, which flatters AriEL."
        )
    source = f" Stored from: ariel experiment agents --model {name}" if race is stored else ""
    text.note(method + source)

    st.subheader("One search of AriEL's cube", anchor=False)
    picture, panel = page.map_and_panel()
    tries = shared(lab.agent, space, reward, tries=TRIES, seed=0)
    best = max(tries, key=lambda one: one.reward)
    with panel:
        text.rows([text.SentenceRow("★", best.text, f"{best.reward:.2f}, the best try of all")])
        last = TRIES // GENERATION
        number = address.number("Generation", "generation", last, 1, last, st.slider)
        shown = tries[(number - 1) * GENERATION : number * GENERATION]
        shown.sort(key=lambda one: -one.reward)
        text.note("The map is a slice through ★. The rings are tries that lie off it.")
        text.rows(text.SentenceRow("", one.text, f"{one.reward:.2f}") for one in shown)
    anchor, *points = (tuple(map(Fraction, one.point)) for one in [best, *shown])
    plane = CubePlane(anchor, telling_axes(language.boxes([language.tokens(best.text)], 16)[0]))
    with picture:
        overlays = [Overlay("specks", points), Overlay("pin", [anchor], "★", text.shown(best.text))]
        component.staged("agent", [component.pane(name, "", *overlays)], plane=plane)
