"""A visitor without a browser. Two hundred browsers would leave the server no processor.

It sends just what the page would, over the websocket and by HTTP, and waits for each whole answer.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import Response
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.server import chromium


@dataclass
class Visitor:
    socket: ClientConnection
    page: str
    widgets: dict[str, str] = field(default_factory=dict)  # by label: the id
    has_map: bool = False

    async def run(self, *states: WidgetState, query: str = "") -> None:
        """Rerun the page, and wait until it has finished."""
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_name = query, self.page
        state.widget_states.widgets.extend(states)
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            if message.HasField("script_finished"):
                if message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                    return
            elif kind := message.delta.new_element.WhichOneof("type"):
                content = getattr(message.delta.new_element, kind)
                if kind == "exception" or (kind == "html" and 'role="alert">' in content.body):
                    raise RuntimeError(str(content)[:300])
                self.has_map |= kind == "bidi_component"
                if hasattr(content, "label") and hasattr(content, "id"):
                    self.widgets[content.label] = content.id


@asynccontextmanager
async def visiting(url: str, page: str = "") -> AsyncIterator[Visitor]:
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(address, subprotocols=protocols, max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, page)
        await visitor.run()
        yield visitor


def files_of_the_map(url: str) -> list[str]:
    """Open the map in a real browser, and return the path of every file that it fetched."""
    with chromium() as browser:
        page, seen = browser.new_page(), list[Response]()
        page.on("response", lambda response: seen.append(response))
        page.goto(url)
        page.locator(".labels li").first.wait_for()
        return [each.url.removeprefix(url) for each in seen if each.ok and each.url.startswith(url)]


def download(url: str, paths: list[str]) -> None:
    """Fetch files over one connection, as a browser with an empty cache does."""
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        for path in paths:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            (response := connection.getresponse()).read()
            assert response.status == 200, path
