"""Starts loads and downloads: those that the user orders, and those that a start owes."""

import threading
import time
from contextlib import suppress
from functools import partial

from specllm.errors import ModelError, RequestError
from specllm.registry.data_folder import DECLINED, DataFolder
from specllm.registry.library import Library
from specllm.runtime.jobs import RETRY_SECONDS, Job, Jobs, Queued, may_pass
from specllm.runtime.loader import Loader
from specllm.runtime.residents import Residents
from specllm.runtime.unfinished import Order, Unfinished
from specllm.settings import NONE

MOST_RESUMES = 2  # After that, the job itself may be what kills the engine.


class Orders:
    def __init__(
        self, data: DataFolder, library: Library, jobs: Jobs, residents: Residents, loader: Loader
    ) -> None:
        self._library = library
        self._data, self._jobs, self._residents, self._loader = data, jobs, residents, loader
        self.unfinished = Unfinished(data, lambda name: name in residents.successors)
        self._next_try = 0.0

    def start(self) -> None:
        """Load the default and the pinned models, then resume what the last run left undone."""
        with self._residents.lock:
            queue = self._begin_owed()
            for order in self.unfinished.orders:
                with suppress(RequestError):  # Too many jobs, or a path that is no longer given.
                    name = self._library.resolve(order.model)
                    queue += self._begin(order._replace(model=name, resumes=order.resumes + 1))
            self.unfinished.save()
            self._jobs.started = True
            self._jobs.spawn(queue)

    def retry(self) -> None:
        """Try the default and the pinned models again, where that may help."""
        if time.monotonic() >= self._next_try:
            with self._residents.lock:
                self._jobs.spawn(self._begin_owed())

    def load(self, name: str, default: bool) -> Job:
        residents, is_first = self._residents, not self._residents.models
        if name == NONE:
            return self._go_without(default or is_first)
        name = self._library.resolve(name)
        # `--model none` gives way to the first model. A stored choice gives way only to a default.
        declined = self._data.choices.default_model == DECLINED
        default |= is_first and not residents.wants_a_model and not declined
        if name not in residents.models and not self._jobs.running(name, "load"):
            self._loader.check_load(name, default)
        with residents.lock:
            if name not in residents.models:
                return self._place(Order("load", name, default))
            if default:
                residents.choose(name)
            job = self._jobs.begin("load", name)
            job.handle.succeed(None)
            return job

    def download(self, name: str) -> Job:
        name = self._library.resolve(name)
        self._loader.check_download(name)
        with self._residents.lock:
            return self._place(Order("download", name))

    def _go_without(self, as_default: bool) -> Job:
        """Have no default model. The job is done already, and is not listed."""
        if not as_default:
            message = "To run with no language model, choose `none` as the default."
            raise RequestError(message, "model", "invalid_model")
        self._residents.choose(NONE)
        self._residents.refresh()
        self.unfinished.save()
        job = Job("load", NONE, threading.Event())
        job.handle.succeed(None)
        return job

    def _place(self, order: Order) -> Job:
        queue = self._begin(order)
        self.unfinished.save()
        self._jobs.spawn(queue)
        job = self._jobs.find(order.kind, order.model)
        assert job
        return job

    def _begin(self, order: Order) -> list[Queued]:
        """The order's new job, or none if it joins one that is running."""
        running = self._jobs.running(order.model, order.kind)
        job = running[0] if running else self._jobs.begin(order.kind, order.model)
        if order.kind == "load" and (order.default or not running):
            self._residents.expect(order.model, order.default)
        self.unfinished.follow(job, order.resumes)
        if running:
            return []
        if order.resumes > MOST_RESUMES:
            message = (
                f"The {order.kind} of {order.model} has stopped, because the engine was cut off "
                f"{order.resumes} times during it. Start it again, or choose a smaller model."
            )
            job.handle.fail(ModelError(message))
        load = partial(self._loader.load, asked=True)
        return [(job, load if order.kind == "load" else self._loader.download)]

    def _begin_owed(self) -> list[Queued]:
        self._next_try = time.monotonic() + RETRY_SECONDS
        queue: list[Queued] = []
        for name in self._residents.owed:
            last = self._jobs.find("load", name)
            if last is None or (last.error and may_pass(last.error)):
                with suppress(RequestError):  # There are too many jobs.
                    queue.append(self._loader.begin_unasked(name))
        return queue
