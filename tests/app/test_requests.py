import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request

from maps import routes


def status_of(content):
    async def ask():
        messages = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": content.encode()})
        headers = [(b"content-type", b"application/json")]
        request = Request({"type": "http", "method": "POST", "headers": headers}, messages.get)
        return (await routes._serve(routes._answer, request)).status_code

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        return pool.submit(asyncio.run, ask()).result()


def test_a_full_server_tells_the_viewer_to_ask_again_and_counts_a_long_request_more(monkeypatch):
    asked = json.dumps({"model": {"name": "abc"}, "question": {"kind": "about"}})
    monkeypatch.setattr(routes, "_requests", routes.MOST_REQUESTS - 1)
    assert [status_of(each) for each in (asked, "{", asked)] == [200, 400, 200]
    assert status_of(asked + " " * 300_000) == 503
