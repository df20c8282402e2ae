"""Telling browsers apart, without accounts: each is given a random cookie."""

import hashlib
import re
import secrets

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "ariel-visitor"
_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_sockets: list[str] = []  # the visitor of each open one


def current() -> str:
    """Return this visitor's name: a digest of their cookie, so nothing on disk can stand for one.

    A browser that refuses cookies is a new visitor at each reload.
    """
    if "visitor" not in st.session_state:
        cookie = st.context.cookies.get(COOKIE)
        token = cookie if isinstance(cookie, str) and len(cookie) >= 20 else secrets.token_urlsafe()
        st.session_state.visitor = _named_by(token)
    return str(st.session_state.visitor)


def is_connected(visitor: str) -> bool:
    """Whether any tab of this visitor has its socket to Streamlit open."""
    return visitor in _sockets


def _named_by(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class WithSockets:
    """Middleware that keeps track of the visitors who have a socket open."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        _sockets.append(visitor := _named_by(HTTPConnection(scope).cookies.get(COOKIE, "")))
        try:
            await self._app(scope, receive, send)
        finally:
            _sockets.remove(visitor)


class WithCookie:
    """Middleware that sets or renews the cookie with each page, before that opens its socket."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            await self._app(scope, receive, send)
            return
        token = HTTPConnection(scope).cookies.get(COOKIE, "")
        if not re.fullmatch(r"[\w-]{43}", token, re.ASCII):
            token = secrets.token_urlsafe(32)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={token}; Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self._app(scope, receive, send_with_cookie)
