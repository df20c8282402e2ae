import asyncio
from concurrent.futures import ThreadPoolExecutor

from jobs import queue
from storage import visitors


def test_a_visitor_attends_until_their_last_socket_closes():
    token, seen = "a" * 43, []
    scope = {"type": "websocket", "headers": [(b"cookie", f"{visitors.COOKIE}={token}".encode())]}

    def attend():
        names = map(visitors._named_by, [token, "another"])
        jobs = [queue.Job("train", {}, None) for _ in range(2)]
        for job, name in zip(jobs, names, strict=True):
            job.owner, job.seen_at = name, -1e9
        seen.append([job.is_watched() for job in jobs])

    async def second_tab(*_):
        attend()

    async def first_tab(*_):
        await visitors.Recognising(second_tab)(scope, None, None)
        attend()

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, visitors.Recognising(first_tab)(scope, None, None)).result()
    attend()
    assert seen == [[True, False], [True, False], [False, False]]
