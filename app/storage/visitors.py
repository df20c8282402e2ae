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


class Recognising:
    """Middleware that sets or renews the cookie with each page, and notes whose socket is open."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            _sockets.append(visitor := _named_by(_token(scope)))
            try:
                await self._app(scope, receive, send)
            finally:
                _sockets.remove(visitor)
            return

        async def send_with_cookie(message: Message) -> None:
            is_start = message["type"] == "http.response.start"
            if is_start and "text/html" in Headers(scope=scope).get("accept", ""):
                cookie = f"{COOKIE}={_token(scope)}; Max-Age={_SECONDS}; Path=/; HttpOnly"
                MutableHeaders(scope=message).append("Set-Cookie", f"{cookie}; SameSite=Lax")
            await send(message)

        await self._app(scope, receive, send_with_cookie)


def _token(scope: Scope) -> str:
    """Return the request's cookie if it can be one of ours, and else a new one."""
    token = HTTPConnection(scope).cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else secrets.token_urlsafe(32)
