"""The Python engine's two routes, on the running app."""

import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from ariel_core.engine.browser_file import pack
from maps.routes import MAX_BYTES

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def send(address):
    def request(path, body=None, headers=JSON):
        connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
        connection.request("GET" if body is None else "POST", f"/ariel/{path}", body, headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers

    return request


def test_a_model_is_sent_once(send, toy):
    status, content, headers = send("model?name=toy")
    assert (status, content) == (200, pack(toy))
    assert send("model?name=toy", headers={"If-None-Match": headers["ETag"]})[:2] == (304, b"")
    assert send("model?name=questions-mos")[:2] == (200, b"")


def test_a_question_is_answered(send):
    asked = {"model": {"name": "abc"}, "question": {"kind": "read", "point": ["0.7", "0.2"]}}
    assert json.loads(send("ask", json.dumps(asked))[1])["text"] == "B"


@pytest.mark.parametrize(
    ("path", "body", "headers", "message"),
    [
        ("model?name=./pretrained/toy", None, {}, b"There is no model"),
        ("model?name=yours-1", None, {}, b"was deleted"),
        ("model?name=yours-../../x", None, {}, b"was deleted"),
        ("ask", "{}", {"Content-Type": "text/plain"}, b"application/json"),
        ("ask", "{", JSON, b"The question is broken"),
        pytest.param("ask", " " * (MAX_BYTES + 1), JSON, b"over 4 MB", id="long"),
    ],
)
def test_a_bad_request_is_told_why(send, path, body, headers, message):
    status, content, _ = send(path, body, headers)
    assert status == 400
    assert message in content


def test_only_the_folder_that_our_own_map_is_told_is_open_to_other_sites(send):
    folder = re.search(rb'"forASandbox":"([^"]+)"', send("map")[1])[1].decode()
    for path, allowed in [("model", None), ("map", None), (f"{folder}/model", "*")]:
        headers = send(f"{path}?name=abc", headers={"Origin": "null"})[2]
        assert headers["Access-Control-Allow-Origin"] == allowed
