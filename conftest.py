import pytest


@pytest.fixture(autouse=True)
def examples_write_to_a_temporary_folder(request):
    """The examples in the README and the manual are tests, and some of them save files."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
