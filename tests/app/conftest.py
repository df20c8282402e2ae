import sys

import pytest


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """`AppTest` leaves its script as `__main__`, which a later test's spawned process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
