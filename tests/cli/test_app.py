import os
import shutil
import subprocess
import sys
import time

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import unix_connect

from ariel_core.bundled import PRETRAINED


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("abc", "toy", "is taken"),
        ("toy-ae-16", "mine", "no language model"),
        (None, "mine", "damaged"),
    ],
)
def test_a_bad_model_is_refused_before_the_server_starts(ariel, tmp_path, source, name, message):
    folder = tmp_path / name
    shutil.copytree(PRETRAINED / source, folder) if source else folder.mkdir()
    assert message in ariel("app", "--model", folder).stderr


@pytest.mark.slow
def test_the_app_is_served_on_a_unix_socket_with_its_settings(tmp_path):
    path = str(tmp_path / "s")
    options = ["--server.address", f"unix://{path}", "--server.baseUrlPath=class"]
    with subprocess.Popen([sys.executable, "-m", "ariel_core", "app", *options]) as server:
        try:
            while not os.path.exists(path) and server.poll() is None:
                time.sleep(0.1)
            stream = "ws://localhost/class/_stcore/stream"
            with unix_connect(path, stream, subprotocols=["streamlit"]) as socket:
                socket.send(BackMsg(rerun_script={}).SerializeToString())
                config = ForwardMsg.FromString(socket.recv(60)).new_session.config
        finally:
            server.kill()
    assert config.max_cached_message_age  # so it is the message that holds the settings
    assert not config.gather_usage_stats


def test_the_help_has_the_main_job_first_then_measuring_then_the_lab(ariel):
    shown = ariel("--help").stdout
    words = ["Maps", "  encode", "Measuring:", "  probability", "The decoding lab:", "  beam"]
    assert sorted(words, key=shown.index) == words
