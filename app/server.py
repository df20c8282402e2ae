"""What the app adds to Streamlit's own server."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.routing import Route

from maps.routes import under


def routes() -> list[Route]:
    return under(st.get_option("server.baseUrlPath"))


@asynccontextmanager
async def opening_a_browser(_: object) -> AsyncIterator[None]:
    """Streamlit opens one for a plain script, and leaves that to an app with routes of its own."""
    if not st.get_option("server.headless"):
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        host = st.get_option("server.address")
        host = "localhost" if host in (None, "0.0.0.0", "::") else host
        port, base = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
        url = f"{scheme}://{host}:{port}/{base}"
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield
