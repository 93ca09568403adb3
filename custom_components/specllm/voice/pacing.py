"""Keeps long loops from holding Home Assistant's event loop."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from time import perf_counter

SLICE_SECONDS = 0.005


async def paced[T](items: Iterable[T]) -> AsyncGenerator[T]:
    """The items, with a turn for other tasks every few milliseconds."""
    pause = perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if perf_counter() > pause:
            await asyncio.sleep(0)
            pause = perf_counter() + SLICE_SECONDS
