"""The map as an anywidget. `web/hosts/notebook.tsx` is the other end."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anywidget
import traitlets

from ariel_core.engine import engine
from ariel_core.engine.browser_file import pack
from ariel_core.engine.budget import Budget
from ariel_core.engine.scheduler import DEFAULT
from ariel_core.errors import ArielError
from ariel_core.models.text_model import TextModel
from ariel_core.viewer import BUNDLE
from ariel_core.viewer.map import Bundle, Map, Place
from ariel_core.viewer.page import title_of
from ariel_core.viewer.saving import saved_page
from ariel_core.viewer.view import View, ViewReport

_OBSERVABLE = ("point", "sentence", "line")


def _on_this_thread(handler: Callable[..., None]) -> Callable[..., None]:
    """Have a handler run on the thread that runs the cells, between two of them.

    JupyterLab 4.4 and later hand a widget's messages to another thread, even while a cell runs. A
    user's function may be fit for no other, and the cell may be using the same model.
    """
    try:
        loop, home = asyncio.get_running_loop(), threading.current_thread()
    except RuntimeError:  # there is no kernel
        return handler

    def handle(*arguments: object) -> None:
        if threading.current_thread() is home:
            handler(*arguments)
        else:
            loop.call_soon_threadsafe(handler, *arguments)

    return handle


class MapWidget(Map, anywidget.AnyWidget):
    _esm = BUNDLE.read_text("utf-8")
    _offers: Any = traitlets.List().tag(sync=True)
    _link = traitlets.Unicode().tag(sync=True)
    _moves = traitlets.Int().tag(sync=True)
    _shown: Any = traitlets.Dict().tag(sync=True, echo_update=False)

    def __init__(
        self, language: TextModel, dim: int, around: Place | None, other: TextModel | None
    ) -> None:
        Map.__init__(self, language, dim, around, other)
        offers = [
            {"name": name, "title": title_of(model) or name, "file": pack(model) or b""}
            for name, model in self._models.items()
        ]
        anywidget.AnyWidget.__init__(self, _offers=offers, _link=self._view.link)
        self.observe(_on_this_thread(self._follow), "_shown")
        self.on_msg(_on_this_thread(self._answer))

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        """Return the widget, and a still picture for wherever no widget runs."""
        data, metadata = anywidget.AnyWidget._repr_mimebundle_(self, **options) or ({}, {})
        with suppress(Exception):  # if a user's model raises, the widget will say so
            still, metadata = Map._repr_mimebundle_(self)
            data |= still
        return data, metadata

    def _move(self, view: View) -> None:
        with self.hold_sync():
            self._moves += 1
            self._take(view)

    def _follow(self, _: object) -> None:
        """Take the view that the viewer reports, unless Python has moved the map meanwhile."""
        report = ViewReport.model_validate(self._shown)
        if report.moves == self._moves:
            self._take(View.reported(report))

    def _take(self, view: View) -> None:
        """Keep the view, and tell whoever has called `observe`."""
        before = {name: getattr(self, name) for name in _OBSERVABLE}
        self._view, self._link = view, view.link
        for name, old in before.items():
            if (new := getattr(self, name)) != old:
                change = {"type": "change", "name": name, "old": old, "new": new, "owner": self}
                self.notify_change(traitlets.Bunch(change))

    def _answer(self, _: object, message: dict[str, str], __: object) -> None:
        self.send({"id": message["id"], "isBegun": True})
        try:
            if "page" in message:
                view = View.reported(ViewReport.model_validate_json(message["page"]))
                answer = saved_page(self._models.__getitem__, view)
            else:
                request = engine.read_request(message["ask"].encode())
                language = self._models[request.model.name]
                # No cell runs meanwhile. Only a grammar can be far slower than its user expects.
                budget = Budget(DEFAULT.seconds) if language.kind == "grammar" else Budget()
                answer = engine.reply(language, request, budget)
            self.send({"id": message["id"]}, [answer])
        except (Exception, KeyboardInterrupt) as error:  # unanswered, the map would wait for ever
            cause = str(error) if isinstance(error, ArielError) else f"The model raised {error!r}."
            self.send({"id": message["id"], "refusal": cause})
