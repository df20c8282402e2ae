import gc
import os
import re
import sys
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import Phase, settings
from xdist.scheduler import LoadFileScheduling

from ariel_core import ArielError
from ariel_core.cli.main import main
from ariel_core.models.exact_lstm import ExactLstm
from ariel_core.models.threads import keep_blas_on_one
from ariel_core.spaces.loading import open_encoder, open_language

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")

# These start first, in this order, so that neither process is left alone with one at the end.
LONGEST = (
    "tests/evaluation/test_report.py",
    "tests/browser/",
    "tests/models/",
    "tests/recordings/",
    "tests/test_wheel.py",
    "tests/docs/",
    "tests/app/",
    "docs/",
)
HUB_FIXTURES = {"gpt2", "sentence_encoder", "chat_model"}


def pytest_configure():
    """Two processes run the tests, and more threads in those or their children would only wait."""
    os.environ["OMP_NUM_THREADS"] = "1"
    gc.set_threshold(100_000)  # with torch imported, each full look for garbage takes long


class HubTestsTogether(LoadFileScheduling):
    """As `--dist loadfile`, but one process gets all the library's files that use a hub model."""

    def _split_scope(self, nodeid):
        file = super()._split_scope(nodeid)
        return "hub" if uses_the_hub(self.config.rootpath, file) else file


@cache
def uses_the_hub(root, file):
    if not file.startswith("tests/") or file.startswith("tests/browser/"):
        return False
    return not HUB_FIXTURES.isdisjoint(re.findall(r"\w+", (root / file).read_text("utf-8")))


def pytest_xdist_make_scheduler(config, log):
    return HubTestsTogether(config, log)


def pytest_collection_finish():
    """What the tests' files have imported is never garbage."""
    gc.freeze()


def pytest_sessionfinish():
    """Nor is the rest worth the five searches for garbage with which pytest ends."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(items):
    for item in items:
        needs_the_hub = HUB_FIXTURES.intersection(getattr(item, "fixturenames", ()))
        if needs_the_hub or item.nodeid.startswith("tests/browser/"):
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in LONGEST])


def pytest_make_parametrize_id(val, argname):
    """Bytes are never part of a test's id. An archive holds the time at which it was made, and
    the two processes that run the tests must collect the same ids."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(autouse=True, scope="session")
def data_folder(tmp_path_factory):
    """No test may touch the models of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARIEL_DATA", str(folder := tmp_path_factory.mktemp("data")))
        yield folder


@pytest.fixture(autouse=True)
def one_thread():
    """An earlier test may have asked for more."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    keep_blas_on_one()


@pytest.fixture(scope="session")
def toy():
    return open_language("toy")


@pytest.fixture(scope="session")
def abc():
    return open_language("abc")


@pytest.fixture(scope="session")
def exact_lstm():
    """Makes the coder's model of a torch network with a softmax."""

    def make(network, max_length):
        return ExactLstm({k: v.numpy() for k, v in network.state_dict().items()}, max_length)

    return make


@pytest.fixture(scope="session")
def ariel():
    """Run the command. Any exception but a clean exit fails the test."""

    def run(*args, stdin=None):
        return CliRunner().invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)

    return run


def from_the_hub(name, opener=open_language):
    try:
        return opener(f"hf:{name}")
    except ArielError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def kept_networks():
    """The library keeps two, so the tests' tiny ones would push out those that take seconds."""
    from ariel_core.models.sources.hub import opening

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "load_pretrained", cache(opening.load_pretrained.__wrapped__))
        yield


@pytest.fixture(scope="session")
def gpt2(kept_networks):
    return from_the_hub("distilbert/distilgpt2")


@pytest.fixture(scope="session")
def sentence_encoder():
    """Its name, once it is in the cache."""
    from_the_hub(name := "sentence-transformers/all-MiniLM-L6-v2", open_encoder)
    return f"hf:{name}"


@pytest.fixture(scope="session")
def chat_model(kept_networks):
    """Its name. Not every mirror of the hub has it, so `test_chat.py` also makes a small one."""
    try:
        open_language(name := "hf:HuggingFaceTB/SmolLM2-135M-Instruct")
    except ArielError as error:
        pytest.skip(str(error))
    return name
