"""Starts an engine's long jobs and waits for their outcome."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from .api import Json, SpecLLMClient
from .exceptions import SpecLLMError

# The engine asks the model hub for sizes before it accepts a download.
ADMISSION_SECONDS = 120
BENCH_POLL_SECONDS = 2.0
ENDED = ("done", "failed", "cancelled")


def stage_of(job: Json) -> str:
    """Give the stage of a running load, as one of the three that have a text."""
    return str(job["stage"]) if job["stage"] in ("downloading", "converting") else "loading"


async def async_load_model(
    client: SpecLLMClient,
    model: str,
    default: bool,
    on_progress: Callable[[str, float], None] = lambda stage, share: None,
) -> None:
    """Download a model if need be and load it. The engine carries on if this is cancelled."""
    body = {"model": model, "default": default}
    job = await client.request("POST", "/api/models/load", body, ADMISSION_SECONDS)
    key = job["kind"], job["model"]
    async with aclosing(client.events()) as events:
        while job["stage"] not in ENDED:
            on_progress(stage_of(job), job["progress"] or 0.0)
            name, status = await anext(events)
            if name == "status":
                job = {(each["kind"], each["model"]): each for each in status["jobs"]}.get(key, job)
    if job["stage"] != "done":
        raise SpecLLMError(job["error"] or "The download was cancelled.", job["error_code"])


async def async_load_own_model(
    client: SpecLLMClient,
    model: str,
    on_progress: Callable[[str, float], None] = lambda stage, share: None,
) -> None:
    """Load a model beside the default. Only a pin brings it back after a restart."""
    await async_load_model(client, model, False, on_progress)
    await client.request("POST", "/api/models/pin", {"model": model, "pinned": True})


async def async_finish_benchmark(client: SpecLLMClient, run: Json) -> Json:
    """Wait for a run that was started, and give its results."""
    path = f"/api/bench/{run['id']}"
    while (run := await client.request("GET", path))["state"] == "running":
        await asyncio.sleep(BENCH_POLL_SECONDS)
    if run["state"] != "done":
        raise SpecLLMError(run["error"] or "The benchmark was cancelled.", run["state"])
    return run
