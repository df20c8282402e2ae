"""AriEL Explorer. Run it with `streamlit run app/main.py` or `ariel app`.

Streamlit imports this file once, to start the server, and then runs it for each visit and click.
"""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from layout import banner, menu, server, slides
from maps import libraries, routes
from storage import visitors
from widgets import address

HERE = Path(__file__).parent
IN_SIGHT = (HERE / "in_sight.js").read_text("utf-8")


def switch_for_large_type() -> None:
    """Show the setting for a projector. It holds on every page, as `large=1` in the address."""
    st.session_state.setdefault("large", st.query_params.get("large") == "1")
    if not st.toggle("Large type", key="large", persist_state="session"):
        st.query_params.pop("large", None)
    elif "large" not in st.query_params:
        st.query_params["large"] = "1"


def show_page() -> None:
    st.set_page_config(page_title="AriEL Explorer", page_icon=str(HERE / "icon.svg"), layout="wide")
    st.logo(str(HERE / "logo.svg"), size="large")
    st.html(HERE / "style.css")

    page = st.navigation(menu.sections(), position="top")
    with st.container(key="above"):  # always there, so that the page keeps its place and its maps
        st.html(f"<script>{IN_SIGHT}</script>", unsafe_allow_javascript=True)
        switch_for_large_type()
        slides.show()
        banner.show(page.url_path)
    if page.url_path not in ("", "game"):
        with st.spinner("Loading the page"):
            libraries.load()
    address.begin_page()
    page.run()


if __name__ == "__main__":
    show_page()
else:
    st.App(__file__)  # only now does Streamlit know where our settings are, unless it started us
    app = st.App(
        __file__,
        routes=routes.under(st.get_option("server.baseUrlPath")),
        middleware=[Middleware(visitors.Recognising)],
        lifespan=server.lifespan,
    )
