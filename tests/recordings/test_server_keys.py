"""Which key goes to which address. Only the mock is ever connected to."""

import pytest

from ariel_core import ArielError
from ariel_core.recordings.server.client import Client, is_openais

OPENAI = {
    "OPENAI_API_KEY": "sk-secret",
    "OPENAI_ADMIN_KEY": "admin-secret",
    "OPENAI_ORG_ID": "org-secret",
    "OPENAI_PROJECT_ID": "project-secret",
    "OPENAI_CUSTOM_HEADERS": "X-Team: team-secret\nAuthorization: Bearer header-secret",
}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://api.openai.com/v1", True),
        ("https://API.OpenAI.com:443/v1/", True),
        ("http://gateway.example:80/team/v1", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com:8443/v1", False),
        ("https://api.openai.com.example/v1", False),
        ("https://api.openai.com@other.example/v1", False),
        ("https://other.example/api.openai.com/v1", False),
        ("http://gateway.example/other/v1", False),
        ("http://gateway.example/team/v1/../../other/v1", False),
        ("http://gateway.example:8080/team/v1", False),
    ],
)
def test_openai_s_key_is_for_its_address_and_the_base_url(url, expected, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://gateway.example/team/v1/")
    monkeypatch.setenv("OPENAI_API_KEY", "openai's")
    monkeypatch.setenv("ARIEL_SERVER_KEY", "other")
    assert is_openais(url) is expected
    assert Client(url, 1)._client.api_key == ("openai's" if expected else "other")


def test_another_server_gets_its_own_key_and_nothing_of_openai_s(ask, mock, monkeypatch, tmp_path):
    for name, value in (OPENAI | {"ARIEL_SERVER_KEY": "its-own"}).items():
        monkeypatch.setenv(name, value)
    ask(max_tokens=1, out=tmp_path)
    assert {headers["Authorization"] for _, headers in mock.headers} == {"Bearer its-own"}
    assert not any("secret" in str(headers) for _, headers in mock.headers)
    card = (tmp_path / "model.json").read_text()
    assert "its-own" not in card
    assert "127.0.0.1" not in card
    with pytest.raises(ArielError, match="no, Bearer …"):
        ask({"statuses": [401] * 999})


def test_openai_s_key_stays_under_the_base_url(ask, mock, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    ask(max_tokens=1)
    sent = {(path[:4], headers["Authorization"]) for path, headers in mock.headers}
    assert sent == {("/v1/", "Bearer sk-secret")}


def test_no_redirect_is_followed(ask, mock):
    with pytest.raises(ArielError, match=r"elsewhere.*No redirect"):
        ask({"redirect": "/elsewhere"})
    assert "/elsewhere" not in [path for path, _ in mock.headers]


def test_a_key_that_cannot_be_sent_is_refused_and_not_shown(ask, monkeypatch):
    monkeypatch.setenv("ARIEL_SERVER_KEY", "secret\nkey")
    with pytest.raises(ArielError, match=r"^ARIEL_SERVER_KEY holds a character that no key has"):
        ask()


@pytest.mark.parametrize("url", ["localhost:8080", "http://a b/v1", "http://999.1.1.1/v1", 8080])
def test_a_bad_address_is_refused(url):
    with pytest.raises(ArielError, match="Write the server's address"):
        Client(url, 1)
