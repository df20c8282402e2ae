"""The baseline of a start."""

import streamlit as st
import torch

st.html(f'<p class="ready">{torch.__version__}</p>')
