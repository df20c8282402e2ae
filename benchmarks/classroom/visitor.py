"""A visitor without a browser. Thirty browsers would leave the server no processor.

It sends over the websocket just what the page would, and waits for the whole answer.
"""

import json
import time
from dataclasses import dataclass, field
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection


@dataclass
class Visitor:
    socket: ClientConnection
    query: str = ""  # the address bar
    page: str = ""
    widgets: dict[str, str] = field(default_factory=dict)  # by label: the id
    canvas: dict[str, Any] = field(default_factory=dict)  # what the map was last sent
    errors: list[str] = field(default_factory=list)
    _canvas_id: str = ""
    _fragment: str = ""

    async def run(self, *states: WidgetState, fragment: str = "") -> float:
        """Rerun the page, and return the seconds until it has finished."""
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_name, state.fragment_id = self.query, self.page, fragment
        state.widget_states.widgets.extend(states)
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind = message.WhichOneof("type")
            if kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "delta" and message.delta.HasField("new_element"):
                self._see(message.delta.new_element, message.delta.fragment_id)
            elif (
                kind == "script_finished"
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                return time.perf_counter() - began

    def _see(self, element: Any, fragment: str) -> None:
        kind = element.WhichOneof("type")
        content = getattr(element, kind)
        if kind == "bidi_component":
            self.canvas = json.loads(content.json)[0]
            self._canvas_id, self._fragment = content.id, fragment
        elif kind == "exception" or (kind == "html" and 'role="alert">' in content.body):
            self.errors.append(str(content)[:300])
        elif hasattr(content, "label") and hasattr(content, "id"):
            self.widgets[content.label] = content.id

    async def gesture(self, name: str, camera: list[float], action: dict[str, Any] | None) -> float:
        event = {"id": name, "gesture": name, "camera": camera, "action": action}
        known = {"frame": self.canvas["frame"], "has": self.canvas["scene"]}
        state = WidgetState(id=self._canvas_id, json_value=json.dumps({"event": event | known}))
        return await self.run(state, fragment=self._fragment)
