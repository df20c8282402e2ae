"""A Metropolis-Hastings chain of edits, as a walk on the map."""

import streamlit as st

from ariel_core import lab
from ariel_core.coding.points import short_centre
from ariel_core.engine.framing import frame
from ariel_core.lab import reports
from ariel_core.lab.methods.classifier import classifier_of
from ariel_core.probabilities.wording import percent
from ariel_core.viewer.stage import Overlay, outline
from jobs.turns import shared
from lab import page
from maps import component
from widgets import address, text
from widgets.download import csv_button

EXAMPLES = {
    "keywords": {"toy": "teal kitchen", "questions": "man red hat"},
    "paraphrase": {"toy": "is it a huge teal lamp ?", "questions": "what is the man holding ?"},
    "flip": {"toy": "is it a huge teal lamp ?", "questions": "is there a dog on the couch ?"},
}

controls = page.head(
    "CGMH is a walk",
    "Each step proposes to replace, insert or delete a word, and is judged by the rule of "
    "Metropolis and Hastings. A late edit is a tiny step on the map, and an early one a leap.",
)
with controls:
    name, space = page.model()
    goal = address.choice("Goal", "goal", list(EXAMPLES))
    example = EXAMPLES[goal][name]
    label = "Keywords" if goal == "keywords" else "Sentence"
    given = address.words(label, label.lower(), "", placeholder=example).strip() or example
    seed = address.number("Seed", "seed", 0, 0, 9999, width=130)
    stepper = st.container(width="content")
picture, panel = page.map_and_panel()

with panel, text.alerting():
    language = space.language
    if goal == "keywords":
        keywords = (given,) if "," in given else tuple(given.split())
        chain = shared(lab.from_keywords, space, keywords, seed=seed)
    else:
        chain = shared(lab.flip if goal == "flip" else lab.paraphrase, space, given, seed=seed)
    if chain.text is None:
        text.block("notice", "This chain found no such sentence. Try another seed.")
    else:
        text.block("sentence", f"★ {text.shown(chain.text)}")
        if remark := text.verdict(chain.text, language.grammar):
            text.block("notice", f"{remark}: a chain can stick. Try another seed.")
    if goal == "flip" and chain.text is not None:
        classifier, tokens = classifier_of(language), tuple(language.tokens(chain.text))
        says = classifier.log_odds(tokens) > 0
        label, is_right = classifier.classes[says], classifier.rule(tokens) == says
        truth = "right: the edits changed the class" if is_right else "wrong: it has been fooled"
        text.block("notice", f"The classifier now says “{label}”, and is {truth}.")
    states, rows = [chain.start], [text.SentenceRow("0", chain.start, "start")]
    is_all = address.toggle(f"Show all {len(chain.edits)} proposals", "all")
    for edit in chain.edits:
        before, moved = states[-1], edit.accepted and edit.proposal != states[-1]
        if moved:
            states.append(edit.proposal)
        if moved or is_all:
            verdict = "accepted" if edit.accepted else "✗ rejected"
            remark = f"{verdict} {edit.move}, at {percent(edit.acceptance)}"
            tag = str(len(states) - 1) if moved else ""
            rows.append(text.SentenceRow(tag, edit.proposal, remark, before))
    # The result is the last state that reads so. A paraphrase may be left again afterwards.
    result = max((i for i, state in enumerate(states) if state == chain.text), default=None)
    text.rows(row._replace(tag=f"★ {row.tag}") if row.tag == str(result) else row for row in rows)
    csv_button(
        "chain",
        ["move", "proposal", "acceptance probability", "accepted"],
        lambda: [(e.move, e.proposal, e.acceptance, e.accepted) for e in chain.edits],
    )
    method = "Each started from one to three words of a test sentence of toy."
    page.report(reports.keywords(reports.stored("keywords")), method, "keywords")
    boxes = language.boxes(list(map(language.tokens, states)), 2)
    with stepper:
        label, last = "Zoom to move (0: all)", len(states) - 1
        move = address.number(label, "move", 0, 0, last, is_step=True, width=150)
    walk = list(map(short_centre, boxes))
    first = [move, move - 1] if move else [len(walk) - 1, 0]  # no other number may cover these
    badges = [Overlay("badge", [walk[i]], str(i)) for i in [*first, *range(len(walk))]]
    overlays = [Overlay("line", walk), *badges]
    if result is not None:
        overlays += [outline(boxes[move or result]), Overlay("pin", [walk[result]], "★")]
    with picture:
        home = frame(boxes[move - 1 : move + 1] if move else boxes)
        component.staged("cgmh", [component.pane(name, "", *overlays)], home)
