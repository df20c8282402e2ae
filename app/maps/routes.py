"""The viewer's line to Python: plain HTTP beside Streamlit, with no session and no rerun."""

import asyncio
import hashlib
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import PurePosixPath
from typing import TypeVar
from weakref import WeakKeyDictionary

from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from ariel_core import ArielError
from ariel_core.mapping import engine
from ariel_core.mapping.budget import Abandoned, Budget
from ariel_core.mapping.package import pack
from ariel_core.models.text_model import TextModel
from ariel_core.viewer.page import page
from ariel_core.viewer.saving import saved_page
from ariel_core.viewer.view import Report, View
from maps import models
from maps.memo import Memo
from storage import store
from storage.places import without_paths

MAX_BYTES = 4_000_000  # a path of 200 corners at d = 1024 takes 1.3 MB
SECONDS, HUB_SECONDS = 20, 120  # for one answer
_WORK = {
    "path": "line",
    **dict.fromkeys(("scene", "probe", "beam", "recorded", "odds"), "search"),
    **dict.fromkeys(("measure", "likeliest", "outline"), "measuring"),
}
_FOR_A_SANDBOX = secrets.token_urlsafe()
T = TypeVar("T")

# No work is done on the event loop, which serves every visitor's page. Each kind has its own
# threads: a click waits for no search, nor a class for a hub model, nor a model's file for either.
_lanes = {
    (is_hub, work): ThreadPoolExecutor(1 if is_hub and work != "click" else 2)
    for is_hub in (False, True)
    for work in ("click", "line", "search", "measuring")
}
_parsing, _packing, _saving = ThreadPoolExecutor(2), ThreadPoolExecutor(2), ThreadPoolExecutor(1)
_files: WeakKeyDictionary[TextModel, tuple[bytes, str]] = WeakKeyDictionary()
_answers = Memo(most_bytes=64_000_000)  # a class that opens one page asks the same questions
store.on_delete.append(_answers.forget)
store.on_growth.append(_answers.forget)


def under(base: str) -> list[BaseRoute]:
    """The routes, below the path that the app is served at.

    To a browser, our own map in a sandboxed frame is a page of another site. So the routes stand
    a second time, open to all sites, in a folder whose name only that map is told.
    """
    folder = PurePosixPath("/", base.strip("/"), "ariel")
    engine_routes = [
        Route("/model", _model),
        Route("/ask", _ask, methods=["POST"]),
        Route("/page", _page, methods=["POST"]),
    ]
    to_all = Middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["GET", "POST"])
    return [
        Route(f"{folder}/map", _map),
        Mount(f"{folder}/{_FOR_A_SANDBOX}", routes=engine_routes, middleware=[to_all]),
        Mount(str(folder), routes=engine_routes),
    ]


def _map(_: Request) -> Response:
    """The map alone, for an iframe. It costs the server no session."""
    return HTMLResponse(page({"offers": models.public_offers(), "forASandbox": _FOR_A_SANDBOX}))


async def _model(request: Request) -> Response:
    """A model's file for the browser's engine. It is empty if only Python can run the model."""
    name = request.query_params.get("name", "")
    if models.is_hub(name):
        return Response()
    try:
        content, tag = await _on(_packing, _file, name)
    except ArielError as error:
        return _refusal(error)
    # Weights hardly shrink, so naming an encoding spares the server from compressing them.
    headers = {"ETag": tag, "Cache-Control": "private, no-cache", "Content-Encoding": "identity"}
    if request.headers.get("If-None-Match") == tag:
        return Response(None, 304, headers)
    return Response(content, 200, headers, "application/octet-stream")


def _file(name: str) -> tuple[bytes, str]:
    language = models.get(name)
    if language not in _files:
        content = pack(language) or b""
        _files[language] = content, f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    return _files[language]


async def _ask(request: Request) -> Response:
    """The answer to one question. The work stops when the viewer hangs up."""
    try:
        content = await _body(request)
        asked = await _on(_parsing, engine.read_request, content)
        lane = _lanes[models.is_hub(asked.model.name), _WORK.get(asked.question.kind, "click")]
        has_left = threading.Event()
        listener = asyncio.ensure_future(request.receive())  # all that can still come is the end
        listener.add_done_callback(lambda _: has_left.set())
        try:
            answer = await _on(lane, _answer, content, asked, lambda: not has_left.is_set())
            return Response(answer, media_type="application/json")
        finally:
            listener.cancel()
    except ArielError as error:
        return _refusal(error)
    except (Abandoned, ClientDisconnect):
        return Response(None, 204)


async def _page(request: Request) -> Response:
    """A view as one HTML file. Recording MoS or KerBS for it takes a few seconds."""
    try:
        content = await _body(request)
        return HTMLResponse(await _on(_saving, _saved, content))
    except ArielError as error:
        return _refusal(error)
    except ClientDisconnect:
        return Response(None, 204)


def _saved(content: bytes) -> bytes:
    view = View.reported(engine.read_as(Report, content))
    if models.is_hub(view.model.name) or models.is_hub(view.swapped().model.name):
        raise ArielError("A hub model must be recorded first. Press Record.")
    budget, key = Budget(HUB_SECONDS), (view.model.name, hashlib.sha256(content).digest())
    make = partial(saved_page, models.get, view, progress=lambda *_: budget.check())
    return make() if view.other else _answers.get(key, make)  # the cache knows of one model only


async def _on(threads: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
    return await asyncio.wrap_future(threads.submit(work, *arguments))


def _refusal(error: ArielError) -> Response:
    return PlainTextResponse(without_paths(str(error)), 400)


async def _body(request: Request) -> bytes:
    # A page of another site cannot send this type without leave, which it is never given.
    if request.headers.get("Content-Type") != "application/json":
        raise ArielError("A question must be sent as application/json.")
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_BYTES:
            limit = MAX_BYTES // 10**6
            raise ArielError(f"That would ask the server over {limit} MB. Draw a shorter line.")
    return bytes(content)


def _answer(content: bytes, asked: engine.Request, is_wanted: Callable[[], bool]) -> bytes:
    language = models.get(asked.model.name, asked.model.stop)
    key = asked.model.name, hashlib.sha256(content).digest()
    budget = Budget(HUB_SECONDS if models.is_hub(asked.model.name) else SECONDS, is_wanted)
    return _answers.get(key, lambda: engine.reply(language, asked, budget))
