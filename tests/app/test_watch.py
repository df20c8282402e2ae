import asyncio
from concurrent.futures import ThreadPoolExecutor

from jobs import watch
from storage import visitors


def test_a_visitor_attends_until_their_last_socket_closes():
    token, seen = "a" * 43, []
    scope = {"type": "websocket", "headers": [(b"cookie", f"{visitors.COOKIE}={token}".encode())]}

    def attend():
        names = map(visitors._named_by, [token, "another"])
        seen.append([watch._Visitor(name, last_seen=-1e9).is_attended() for name in names])

    async def second_tab(*_):
        attend()

    async def first_tab(*_):
        await visitors.WithSockets(second_tab)(scope, None, None)
        attend()

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, visitors.WithSockets(first_tab)(scope, None, None)).result()
    attend()
    assert seen == [[True, False], [True, False], [False, False]]
