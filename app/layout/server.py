"""What the server does while it runs, besides serving."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from storage import scratch, store


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    _open_a_browser()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


async def _sweep() -> None:
    """Remove expired models and what a killed server left behind, even if nobody comes."""
    while True:
        await asyncio.to_thread(scratch.remove_abandoned)
        await asyncio.to_thread(store.sweep)
        await asyncio.sleep(600)


def _open_a_browser() -> None:
    """Open the app in a browser, as Streamlit does only for an app with no routes of its own."""
    host = st.get_option("server.address")
    if not st.get_option("server.headless") and not str(host).startswith("unix://"):
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        host = "localhost" if host in (None, "0.0.0.0", "::") else host
        port, base = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
        url = f"{scheme}://{host}:{port}/{base}"
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
