"""Requests to a server: which key goes with them, and what to say when they fail."""

import os
from http import HTTPStatus
from numbers import Real
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

import openai
from pydantic import BaseModel

from ariel_core.errors import ArielError, quoted

_OPENAI = "https://api.openai.com/v1"
_PORTS = {"http": 80, "https": 443}
# After a 429, a 5xx or a time-out. The client waits longer each time, or as it is told.
_RETRIES = 3
_BUSY = (429, 502, 503)
_JSON = "application/json"

Layout = TypeVar("Layout", bound=BaseModel)


class Failed(ArielError):
    """The server answered with an error's status, or with something that cannot be read."""

    def __init__(self, message: str, status: int = HTTPStatus.OK) -> None:
        super().__init__(message)
        self.status = status


class Rejected(Failed):
    """The server does not take something in the request."""


def is_openais(url: str) -> bool:
    """Return whether this is OpenAI's own address, or the one in `OPENAI_BASE_URL`.

    >>> is_openais("https://API.openai.com:443/v1/"), is_openais("http://api.openai.com/v1")
    (True, False)
    """
    known = map(_parts, [_OPENAI, os.environ.get("OPENAI_BASE_URL", "").strip()])
    given = _parts(url)
    return given is not None and _place(given) in [_place(each) for each in known if each]


def _parts(url: object) -> SplitResult | None:
    """Return the parts of a web address, or None if it is none."""
    if not isinstance(url, str) or not url.isprintable() or {" ", "\\"} & set(url):
        return None
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in _PORTS and parts.hostname and parts.port != 0 else None
    except ValueError:
        return None


def _place(parts: SplitResult) -> tuple[object, ...]:
    port = parts.port or _PORTS[parts.scheme]
    return parts.scheme, parts.hostname, port, parts.path.rstrip("/"), parts.query


class _Stranger(openai.OpenAI):
    """A client that leaves out the organisation, project and headers of the environment."""

    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        return {"Accept": _JSON, "Content-Type": _JSON, "User-Agent": self.user_agent}


class Client:
    def __init__(self, url: object, timeout: float) -> None:
        is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
        if not (is_number and 0 < timeout <= 3600):
            raise ArielError(
                f"The timeout is above 0 and at most 3,600 seconds, not {quoted(timeout)}."
            )
        bad_address = ArielError("Write the server's address as http://localhost:8080/v1.")
        if not (parts := _parts(url)):
            raise bad_address
        self._parts, self._timeout = parts, timeout
        self._name = f"The server at {parts.netloc.rpartition('@')[2]}"
        is_openai = is_openais(str(url))
        self._variable = "OPENAI_API_KEY" if is_openai else "ARIEL_SERVER_KEY"
        key = os.environ.get(self._variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ArielError(f"{self._variable} holds a character that no key has. Set it again.")
        self._secrets = [secret for secret in (key, parts.password) if secret]
        self._is_confined = is_openai and bool(key)  # that key goes nowhere above the address
        try:
            self._client = (openai.OpenAI if is_openai else _Stranger)(
                base_url=str(url),
                api_key=key or "none",
                admin_api_key="",
                timeout=timeout,
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            )
        except Exception:  # the HTTP library's own error, for a host such as "999.1.1.1"
            raise bad_address from None

    def send(
        self, path: str, body: dict[str, Any] | None, layout: type[Layout], insist: bool = True
    ) -> Layout:
        """Post the body, or get the path if there is none, and return the answer in this layout.

        A path such as "../tokenize" lies beside /v1. Unless the caller insists, the request is
        repeated only if the server is busy.
        """
        base = self._parts.path.rstrip("/")
        if path.startswith("../") and self._is_confined:
            raise Failed("OpenAI's key is not sent there.", HTTPStatus.NOT_FOUND)
        whole = base.removesuffix("/v1") + path[2:] if path.startswith("../") else f"{base}/{path}"
        url = self._parts._replace(path=whole).geturl()
        options: openai.RequestOptions = {"max_retries": _RETRIES if insist else 0}
        try:
            if body is None:
                answer = self._client.get(url, cast_to=object, options=options)
            else:
                answer = self._client.post(url, body=body, cast_to=object, options=options)
            return layout.model_validate(answer)
        except openai.APIStatusError as error:
            if error.status_code in _BUSY and not insist:
                return self.send(path, body, layout)
            raise self._failure(error) from None
        except openai.APITimeoutError:
            raise ArielError(
                f"{self._name} did not answer within {self._timeout:g} seconds. Check that it is "
                "well, or raise the timeout."
            ) from None
        except openai.APIError:
            raise ArielError(f"{self._name} cannot be reached. Check that it is running.") from None
        except ValueError:
            raise Failed(
                f"{self._name} does not answer as OpenAI's API does. Check the address, which "
                "usually ends in /v1."
            ) from None

    def offered(
        self, path: str, body: dict[str, Any] | None, layout: type[Layout]
    ) -> Layout | None:
        """Return the answer of a path that not every server has, or None if it gives none."""
        try:
            return self.send(path, body, layout, insist=False)
        except ArielError as error:
            if isinstance(error, Failed) and error.status in _BUSY:
                raise
            return None

    def without_secrets(self, words: object) -> str:
        """Return a server's words without the key and the password, which it may repeat."""
        text = str(words)
        for secret in self._secrets:
            text = text.replace(secret, "…")
        return text

    def _failure(self, error: openai.APIStatusError) -> Failed:
        status, body = error.status_code, error.body
        words = body.get("message", body) if isinstance(body, dict) else body
        way_out = {
            401: f"Put its key in the environment variable {self._variable}.",
            403: f"Check the key in the environment variable {self._variable}.",
            404: "Check the model's name, and the address, which usually ends in /v1.",
            429: "Wait a while, or send fewer requests in parallel.",
        }.get(status, "Look at the server's log.")
        if 300 <= status < 400:
            words = error.response.headers.get("Location", "")
            way_out = "No redirect is followed, so give the server's own address."
        said = quoted(self.without_secrets(words), 200)
        kind = Rejected if status in (400, 422) else Failed
        return kind(f"{self._name} answered {status} ({said}). {way_out}", status)
