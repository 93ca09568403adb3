"""Between the engine's threads and the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Generic, TypeVar

from aiohttp import web

from specllm.errors import RequestError
from specllm.governor.work import Handle

T = TypeVar("T")

_USUAL_BODY_BYTES = 128 * 2**10
_ONE_AT_A_TIME = ThreadPoolExecutor(1)


async def off_loop(request: web.Request, work: Callable[[], T]) -> T:
    """Run work whose cost follows the size of the body, which has been read.

    Huge bodies take turns, so that together they cannot fill the memory or hold up usual ones.
    """
    huge = len(await request.read()) > _USUAL_BODY_BYTES
    return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME if huge else None, work)


class Mailbox(Generic[T]):
    """Any thread posts without waiting, and one coroutine takes all that has gathered."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[T] = asyncio.Queue()

    def post(self, item: T) -> None:
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            self._loop.call_soon_threadsafe(self._queue.put_nowait, item)

    async def take(self) -> list[T]:
        """Wait for at least one item."""
        first = await self._queue.get()
        return [first, *(self._queue.get_nowait() for _ in range(self._queue.qsize()))]


@asynccontextmanager
async def submitted(
    request: web.Request, submit: Callable[[], Handle[T]]
) -> AsyncIterator[Handle[T]]:
    """Submit work off the loop, and cancel it if the client leaves, even during the submission."""
    submission = asyncio.ensure_future(off_loop(request, submit))
    try:
        yield await asyncio.shield(submission)
    finally:
        submission.add_done_callback(_cancel_work)


def _cancel_work(submission: asyncio.Future[Handle[T]]) -> None:
    if not submission.cancelled() and submission.exception() is None:
        submission.result().cancel()


async def outcome(handle: Handle[T]) -> T:
    """The work's result. If the engine cancels it, that is an error for the client."""
    done: Mailbox[object] = Mailbox()
    handle.future.add_done_callback(done.post)
    await done.take()
    if handle.future.cancelled():
        raise RequestError("The engine stopped before it finished.", code="not_ready")
    return handle.result()
