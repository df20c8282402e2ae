"""AriEL Explorer. Run it with `streamlit run app/main.py` or `ariel app`."""

from pathlib import Path

import streamlit as st

HERE = Path(__file__).parent

st.set_page_config(page_title="AriEL Explorer", page_icon=str(HERE / "icon.svg"), layout="wide")
st.logo(str(HERE / "logo.svg"), size="large")
st.html(HERE / "style.css")

pages = {
    "": [
        st.Page("views/map.py", title="Map", default=True),
        st.Page("views/how_it_works.py", title="How it works"),
        st.Page("views/compare.py", title="Compare"),
        st.Page("views/interpolation.py", title="Interpolation"),
        st.Page("views/your_text.py", title="Your text"),
    ],
    "Decoding lab": [
        st.Page("views/lab/temperature.py", title="Temperature, top-k and top-p"),
        st.Page("views/lab/beam.py", title="Beam search"),
        st.Page("views/lab/even.py", title="Even sampling"),
        st.Page("views/lab/heads.py", title="MoS and KerBS"),
        st.Page("views/lab/gans.py", title="SeqGAN and Gumbel GAN"),
        st.Page("views/lab/cgmh.py", title="CGMH"),
        st.Page("views/lab/agent.py", title="An agent in the cube"),
    ],
}
st.navigation(pages, position="top").run()
