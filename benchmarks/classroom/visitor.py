"""A visitor without a browser. Two hundred browsers would leave the server no processor.

It sends just what the page would, over the websocket and by HTTP, and waits for each whole answer.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


@dataclass
class Visitor:
    socket: ClientConnection
    page: str
    errors: list[str]
    query: str = ""  # the address bar
    widgets: dict[str, str] = field(default_factory=dict)  # by label: the id
    has_map: bool = False

    async def run(self, *states: WidgetState) -> None:
        """Rerun the page, and wait until it has finished."""
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_name = self.query, self.page
        state.widget_states.widgets.extend(states)
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind = message.WhichOneof("type")
            if kind == "delta" and message.delta.HasField("new_element"):
                self._see(message.delta.new_element)
            elif (
                kind == "script_finished"
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                return

    def _see(self, element: Any) -> None:
        kind = element.WhichOneof("type")
        content = getattr(element, kind)
        if kind == "bidi_component":
            self.has_map = True
        elif kind == "exception" or (kind == "html" and 'role="alert">' in content.body):
            self.errors.append(str(content)[:300])
        elif hasattr(content, "label") and hasattr(content, "id"):
            self.widgets[content.label] = content.id


@asynccontextmanager
async def visiting(url: str, errors: list[str], page: str = "") -> AsyncIterator[Visitor]:
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(address, subprotocols=protocols, max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, page, errors)
        await visitor.run()
        yield visitor


async def download(url: str, paths: list[str]) -> None:
    """Fetch files over one connection, as a browser with an empty cache does."""

    def fetch() -> None:
        connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
        for path in paths:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            response = connection.getresponse()
            response.read()
            if response.status != 200:
                raise OSError(f"{path} gave {response.status}")
        connection.close()

    await asyncio.to_thread(fetch)
