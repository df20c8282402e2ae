"""The canvas on the map page: the view goes out to it, and gestures come back as moves."""

from typing import Any

from canvas import component, marks
from canvas.scene import scene
from explorer import link, models, moves, readings
from explorer.session import Session
from explorer.view import View


def show(session: Session) -> None:
    view = session.view
    language = models.get(view.model)
    sight = (view.model, view.plane, view.window)
    if session.sight != sight:
        session.sight, session.rounds = sight, 0
    component.show(
        "map",
        scene(language, view.plane, view.window, view.colour, session.rounds),
        marks=_marks(view),
        on_event=lambda event: _apply(session, event),
        reading=readings.sentence(language, view.point),
        can_undo=bool(session.past),
    )


def _marks(view: View) -> list[marks.Mark]:
    language = models.get(view.model)
    pen = marks.Pen(view.plane, view.window)
    drawn = []
    if view.point and view.plane.holds(view.point):
        drawn.append(pen.box(readings.at_point(language, view.point).box))
    if path := view.path:
        drawn.append(pen.line(path.corners))
        stretches = enumerate(readings.along(language, path).stretches, 1)
        for n, stretch in sorted(stretches, key=lambda item: -item[1].share)[:60]:
            drawn.append(pen.badge(path.at((stretch.start + stretch.stop) / 2), str(n)))
    drawn += [pen.pin(p, name) for p, name in zip(view.pins, readings.PIN_NAMES, strict=False)]
    return drawn + ([pen.dot(view.point)] if view.point else [])


def _apply(session: Session, event: component.Event) -> None:
    if event.window != session.view.window and event.moved:
        session.do(moves.set_window, event.window, gesture=event.gesture)
    action: dict[str, Any] = event.action
    match action.get("type"):
        case "click":
            session.do(moves.click, action["at"])
            session.open_panel("Point")
        case "line":
            session.do(
                lambda v: moves.set_line(v, link.read_stroke(action["stroke"], event.window))
            )
        case "prefix":
            session.do(moves.show_prefix, action["length"])
        case "whole":
            session.do(moves.set_window)
        case "start":
            session.do(moves.start)
        case "more":
            session.fill_in()
        case "again":
            session.acted = True
        case "undo":
            session.undo()
