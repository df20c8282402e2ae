"""The viewer's line to Python: plain HTTP beside Streamlit, with no session and no rerun."""

import asyncio
import hashlib
import secrets
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import PurePosixPath
from weakref import WeakKeyDictionary

from cachetools import cached
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from ariel_core import ArielError
from ariel_core.engine import engine, scheduler
from ariel_core.engine.browser_file import pack
from ariel_core.engine.budget import Abandoned, Budget
from ariel_core.engine.scheduler import DEFAULT, SLOW
from ariel_core.models.text_model import TextModel
from ariel_core.viewer.page import page
from ariel_core.viewer.saving import saved_page
from ariel_core.viewer.view import View, ViewReport
from maps import models, planes
from storage import store
from storage.places import without_paths

MAX_BYTES = 4_000_000  # a path of 200 corners at d = 1024 takes 1.3 MB
MOST_REQUESTS = 256  # at work or waiting. The viewer sends any further one again
_BYTES_A_REQUEST = 250_000  # a longer one counts as several
_FOR_A_SANDBOX = secrets.token_urlsafe()

Wanted = Callable[[], bool]

# No work is done on the event loop, which serves every visitor's page. It must win Python's lock
# back after each call to the system, and by default a busy thread keeps that for 5 ms each time.
sys.setswitchinterval(0.0001)
_threads = ThreadPoolExecutor(MOST_REQUESTS)
_requests = 0


def under(base: str) -> list[BaseRoute]:
    """Return the routes, below the path that the app is served at.

    To a browser, our own map in a sandboxed frame is a page of another site. So the routes stand
    a second time, open to all sites, in a folder whose name only that map is told.
    """
    folder = PurePosixPath("/", base.strip("/"), "ariel")
    engine_routes = [
        Route("/model", _model),
        Route("/ask", partial(_serve, _answer), methods=["POST"]),
        Route("/plane", partial(_serve, _of_planes), methods=["POST"]),
        Route("/page", partial(_serve, _saved), methods=["POST"]),
    ]
    to_all = Middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "POST"])
    return [
        Route(f"{folder}/map", _map),
        Mount(f"{folder}/{_FOR_A_SANDBOX}", routes=engine_routes, middleware=[to_all]),
        Mount(str(folder), routes=engine_routes),
    ]


def _map(_: Request) -> Response:
    """Serve the map alone, for an iframe. It costs the server no session."""
    return HTMLResponse(page({"offers": models.public_offers(), "forASandbox": _FOR_A_SANDBOX}))


async def _model(request: Request) -> Response:
    """Serve a model's file for the browser's engine. It is empty if only Python can run it."""
    name = request.query_params.get("name", "")
    if models.is_hub(name):
        return Response()
    return await _serve(partial(_file, name, request.headers.get("If-None-Match")), request)


def _file(name: str, known_tag: str | None, _: bytes, is_wanted: Wanted) -> Response:
    content, tag = _packed(scheduler.run(lambda _: models.get(name), DEFAULT, is_wanted), is_wanted)
    # Weights hardly shrink, so naming an encoding spares the server from compressing them.
    headers = {"ETag": tag, "Cache-Control": "private, no-cache", "Content-Encoding": "identity"}
    if known_tag == tag:
        return Response(None, 304, headers)
    return Response(content, 200, headers, "application/octet-stream")


@cached(WeakKeyDictionary(), lambda language, _: language, condition=threading.Condition())
def _packed(language: TextModel, is_wanted: Wanted) -> tuple[bytes, str]:
    """Return a model's file and its ETag. They are kept for as long as the model is."""
    content = scheduler.run(lambda _: pack(language) or b"", DEFAULT, is_wanted)
    return content, f'"{hashlib.sha256(content).hexdigest()[:16]}"'


def _once(content: bytes, names: list[str], make: Callable[[], bytes]) -> bytes:
    """Return the answer to a question about some models. A whole class may ask the same one."""
    editions = (about.edition for about in map(store.find, names) if about)  # a recording grows
    return _kept((hashlib.sha256(content).digest(), *editions), make)


@store.cache(64_000_000, lambda answer: len(answer) + 250, key=lambda question, _: question)
def _kept(question: object, make: Callable[[], bytes]) -> bytes:
    return make()


def _answer(content: bytes, is_wanted: Wanted) -> Response:
    asked = scheduler.run(lambda _: engine.read_request(content), DEFAULT, is_wanted)
    name, is_hub = asked.model.name, models.is_hub(asked.model.name)

    def make() -> bytes:
        if is_hub:  # a download has no limit
            language = models.get(name, asked.model.stop)
        else:
            language = scheduler.run(lambda _: models.get(name), DEFAULT, is_wanted)
        work = partial(engine.reply, language, asked)
        return scheduler.run(work, SLOW if is_hub else DEFAULT, is_wanted)

    return Response(_once(content, [name], make), media_type="application/json")


def _of_planes(content: bytes, is_wanted: Wanted) -> Response:
    read = partial(engine.read_as, planes.PlaneRequest, content)
    asked = scheduler.run(lambda _: read(), DEFAULT, is_wanted)
    limits = SLOW if isinstance(asked.question, planes.Drawing) else DEFAULT
    make = partial(scheduler.run, lambda _: planes.reply(asked), limits, is_wanted)
    return Response(_once(content, [asked.planes.models], make), media_type="application/json")


def _saved(content: bytes, is_wanted: Wanted) -> Response:
    """Respond with a view as one HTML file. Recording MoS or KerBS for it takes a few seconds."""
    read = partial(engine.read_as, ViewReport, content)
    view = scheduler.run(lambda _: View.reported(read()), DEFAULT, is_wanted)
    if any(map(models.is_hub, names := [view.model.name, view.swapped().model.name])):
        raise ArielError("A hub model must be recorded first. See Share.")

    def save(budget: Budget) -> bytes:
        return saved_page(models.get, view, progress=lambda *_: budget.check())

    return HTMLResponse(_once(content, names, partial(scheduler.run, save, SLOW, is_wanted)))


async def _serve(respond: Callable[[bytes, Wanted], Response], request: Request) -> Response:
    """Respond on a thread. The work stops when the viewer hangs up."""
    global _requests
    try:
        content = await _body(request)
        size = 1 + len(content) // _BYTES_A_REQUEST
        if _requests + size > MOST_REQUESTS:
            return PlainTextResponse("The server is busy. Try again in a moment.", 503)
        has_left = threading.Event()
        listener = asyncio.ensure_future(request.receive())  # all that can still come is the end
        listener.add_done_callback(lambda _: has_left.set())
        _requests += size
        try:
            work = _threads.submit(respond, content, lambda: not has_left.is_set())
            return await asyncio.wrap_future(work)
        finally:
            _requests -= size
            listener.cancel()
    except ArielError as error:
        return PlainTextResponse(without_paths(str(error)), 400)
    except (Abandoned, ClientDisconnect):
        return Response(None, 204)


async def _body(request: Request) -> bytes:
    # A page of another site cannot send this type without permission, which it never gets.
    if request.method == "POST" and request.headers.get("Content-Type") != "application/json":
        raise ArielError("A question must be sent as application/json.")
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_BYTES:
            limit = MAX_BYTES // 10**6
            raise ArielError(f"That would ask the server over {limit} MB. Draw a shorter line.")
    return bytes(content)
