"""Importing the large libraries while other visitors' threads run.

Plotly, SciPy and scikit-learn look for pandas and torch in `sys.modules`, and fail on one that
another thread has half imported. An `import` statement would have waited. The map needs none of
them, and opens a second sooner for that, so they are not simply imported when the server starts.
"""

import threading
from functools import cache
from importlib import import_module

lock = threading.Lock()  # it is also held while a shipped model is opened, which may import torch


@cache
def load() -> None:
    with lock:
        import_module("pandas")
        import_module("scipy.stats")
