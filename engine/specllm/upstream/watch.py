"""Notices within seconds that the upstream has frozen, yet lets one that is only slow finish."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from specllm.upstream.figures import Timing
from specllm.upstream.link import UnreachableError
from specllm.upstream.policy.patience import FIRST_TOKEN_SECONDS, NEXT_TOKEN_SECONDS, QUIET_SECONDS
from specllm.upstream.probes import Prober
from specllm.upstream.state import Standing


@asynccontextmanager
async def watched(prober: Prober, standing: Standing, timing: Timing) -> AsyncIterator[None]:
    """The block notes its output in `timing`, and is ended with an UnreachableError."""

    async def watch() -> None:
        while True:
            await asyncio.sleep(QUIET_SECONDS)
            last = timing.last
            quiet = time.monotonic() - (last or timing.arrived)
            if quiet > (NEXT_TOKEN_SECONDS if last else FIRST_TOKEN_SECONDS):
                break
            if quiet >= QUIET_SECONDS:
                is_up = (await prober.probe(standing)).state == "up"
                if not is_up and timing.last == last:
                    break
        patience.reschedule(0)

    try:
        async with asyncio.timeout(None) as patience:
            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()
    except TimeoutError:
        raise UnreachableError("stopped answering") from None
