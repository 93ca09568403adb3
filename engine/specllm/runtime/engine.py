"""The engine as the server and the command line see it.

Every method is thread-safe, and refuses with a `RequestError` whose code names the cause. Those
that touch the disk, the hub or a tokenizer block, so an event loop must call them on a thread.
"""

import threading
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from typing import Any, Self, TypeVar

from specllm.chat.events import ReplyEvent
from specllm.chat.request import ChatRequest, TextRequest
from specllm.decoding.task import Sampling
from specllm.errors import ModelError, RequestError, SpecLLMError
from specllm.governor.host import HostMeter
from specllm.governor.policy import Decision
from specllm.governor.watcher import Watcher
from specllm.registry.advice import Advice
from specllm.registry.catalogue import catalogue
from specllm.registry.data_folder import DataFolder
from specllm.registry.library import Library
from specllm.registry.resident import Resident
from specllm.registry.verdicts import Verdicts
from specllm.runtime.inventory import LEFTOVER, Inventory
from specllm.runtime.jobs import Jobs
from specllm.runtime.ledger import Figures, Ledger, event_name
from specllm.runtime.loader import Loader
from specllm.runtime.orders import Orders
from specllm.runtime.pinned_prefixes import PinnedPrefixes
from specllm.runtime.preparation import Preparations
from specllm.runtime.readiness import NOT_WANTED, find_model, model_state
from specllm.runtime.reading import ReaderLoader
from specllm.runtime.requests import Request
from specllm.runtime.residents import Residents, not_found
from specllm.runtime.scheduler import Scheduler
from specllm.runtime.status import Json, Listener, Status
from specllm.runtime.tally import Tally
from specllm.runtime.training import IdleTrainer
from specllm.runtime.upkeep import Upkeep
from specllm.runtime.work import Handle, Priority, Rank, Steps
from specllm.settings import Mode, Settings, parse_changes
from specllm.storage import try_saving
from specllm.upstream.secret import Secret
from specllm.upstream.state import Upstream

T = TypeVar("T")


class Engine:
    """With `exclusive` off, it can run beside another: it takes no lock and saves nothing."""

    def __init__(
        self, settings: Settings, *, exclusive: bool = True, probe: HostMeter | None = None
    ) -> None:
        self.settings = settings
        self._data = data = DataFolder(settings, exclusive)
        self.engine_id = data.engine_id
        changed = threading.Event()  # Set by whatever changes the status.
        self._ledger = ledger = Ledger()
        try:
            secret = Secret(data.path("upstream.json"), settings.preferences.get("upstream"))
        except SpecLLMError:
            data.close()
            raise
        self.upstream = upstream = Upstream(lambda: data.preferences, secret, changed)
        self._jobs = jobs = Jobs(changed)
        self._scheduler = scheduler = Scheduler(settings.queue_limit, changed)
        meter = probe or HostMeter.for_settings(settings)
        self._watcher = watcher = Watcher(meter, data.preferences)
        choices, first = data.choices, data.choices.starting_model(settings)
        self._library = library = Library(settings, (choices.default_model or "", *choices.pinned))
        own = (*catalogue(), *choices.added, *library.folders.values())
        advice, verdicts = Advice(library), Verdicts(settings.weights_dir, own)
        first = first and library.folders.get(first, first)
        residents = Residents(first, verdicts.failures, data, jobs, scheduler, watcher, changed)
        self._residents = residents
        parts = (settings, data, library, advice, verdicts, jobs, scheduler, watcher, residents)
        self._orders = orders = Orders(data, library, jobs, residents, Loader(*parts))
        self._inventory = Inventory(*parts)
        self.reader = reader = ReaderLoader(settings, jobs, residents)
        self._preparations = Preparations(scheduler)
        self._prefixes = PinnedPrefixes(scheduler, residents, watcher, data)
        self._trainer = IdleTrainer(settings, data, jobs, scheduler, watcher, residents)
        self._status = Status(data, jobs, scheduler, residents, watcher, ledger, upstream, reader)
        chores = (reader.load_if_owed, orders.retry, self._status.publish_if_changed)
        self._upkeep = Upkeep(changed, watcher, scheduler, residents, data, self._trainer, chores)
        self._closed = False

    # Life cycle

    def start(self) -> None:
        """Returns at once. Models load in the background."""
        self._scheduler.start()
        self.reader.load_if_owed()
        self._orders.start()
        self._residents.refresh()
        self._upkeep.start()

    def close(self) -> None:
        """Stop within seconds, whatever is running, and save what has been learned."""

        def last() -> None:
            self._residents.close()
            try_saving(self._trainer.prompts.save)

        if self._closed:
            return
        self._closed = True
        self._preparations.close()
        self._upkeep.stop()
        self._orders.unfinished.close()
        self._jobs.close(timeout=1.5)
        self._scheduler.stop(last, timeout=3)
        self._data.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def wait_ready(self, timeout: float | None = None) -> None:
        """Block until the default model can answer. Raises ModelError if it will not."""
        began = time.monotonic()
        while (state := model_state(self._residents, self._jobs)).state == "loading":
            if timeout is not None and time.monotonic() - began > timeout:
                raise TimeoutError(f"The model is still loading after {timeout:g} s.")
            time.sleep(0.02)
        if state.error or not state.model_wanted:
            raise ModelError(state.error or NOT_WANTED)

    @property
    def healthy(self) -> bool:
        """False once a thread has died, or the worker is stuck in one step."""
        return self._scheduler.healthy and self._upkeep.healthy

    # Status

    def status(self) -> Json:
        return self._status.describe()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Hear of each "status", "reply" and "abandoned", on any thread. Returns how to stop."""
        return self._status.subscribe(listener)

    def recent_replies(self) -> list[Figures]:
        return self._ledger.recent()

    def record(self, figures: Figures) -> None:
        """List a reply, or a request that failed or was abandoned, and tell the listeners."""
        self._ledger.add(figures)
        self._status.publish(event_name(figures), figures)

    @property
    def decision(self) -> Decision:
        """What the governor makes of the machine now."""
        return self._watcher.reading.decision

    # Work

    def preparing(self, priority: Priority) -> AbstractContextManager[None]:
        """For work on a request's schemas: it then gives way to a voice, and has a time limit."""
        return self._preparations.running(Rank[priority.upper()], None)

    def submit(
        self,
        request: ChatRequest | TextRequest,
        sampling: Sampling | None = None,
        max_tokens: int | None = None,
        model: str | None = None,
        mode: Mode | None = None,
        priority: Priority = "normal",
        on_event: Callable[[ReplyEvent], None] = lambda event: None,
        trace: bool = False,
        top_logprobs: int | None = None,
        abandoned: threading.Event | None = None,
        labels: Mapping[str, str] | None = None,
        unlisted: threading.Event | None = None,
    ) -> Handle[Figures]:
        """Queue a reply. `on_event` is called on the worker, and must not block.

        The prompt and grammar are made first, on this thread. Setting `abandoned` stops that.
        `labels`, as they are when the reply ends, are added to its figures. Once `unlisted` is
        set, as when another's reply has gone to the client, this one is not recorded. Otherwise,
        a request that is stopped or cancelled is listed as abandoned.
        """

        def end(figures: Figures) -> Figures:
            figures |= labels or {}
            if first_end.acquire(blocking=False) and not (unlisted and unlisted.is_set()):
                self.record(figures)
            return figures

        def on_done(future: Future[Figures]) -> None:
            if future.cancelled():
                end(tally.abandoned(priority))

        def steps() -> Steps[Figures]:
            figures = yield from work.steps(mode, priority, self._watcher, self._data)
            if not resident.unloaded:
                self._trainer.prompts.add(resident.name, work.task.prompt)
            return end(figures)

        resident, rank = self._find(model), Rank[priority.upper()]
        sampling, tally = sampling or Sampling(), Tally(resident.name)
        first_end = threading.Lock()  # A client may leave just as its reply ends.
        try:
            with self._preparations.running(rank, abandoned):
                work = Request(
                    resident, request, sampling, max_tokens, on_event, trace, top_logprobs, tally
                )
        except CancelledError:
            end(tally.abandoned(priority))
            raise
        work.handle.future.add_done_callback(on_done)
        return self._scheduler.add(work.handle, rank, steps())

    def pin_prefix(
        self,
        request: ChatRequest,
        name: str | None,
        model: str | None = None,
        priority: Priority = "normal",
        abandoned: threading.Event | None = None,
    ) -> Handle[Json]:
        """Prefill the request as an open prefix, and keep its cache under `name`, on disk too.

        With no name, it is cached like any prompt.
        """
        resident, rank = self._find(model), Rank[priority.upper()]
        with self._preparations.running(rank, abandoned):
            prompt = resident.codec.prefix(request)
        return self._prefixes.pin(resident, prompt, name, rank)

    def unpin_prefix(self, name: str) -> Handle[bool]:
        """The result says whether any model had it pinned."""
        return self._prefixes.unpin(name)

    def erase_lookup(self) -> Handle[None]:
        """Forget the replies of every model, resident or not."""

        def erase() -> None:
            for resident in self._residents.models.values():
                resident.drafters.erase_lookup()
            self._data.remove("lookup")
            self._status.note_lookup_erased()

        return self._scheduler.call(erase)

    def run_job(
        self,
        kind: str,
        steps: Callable[[Resident], Generator[tuple[str, float], None, T]],
        model: str | None = None,
    ) -> Handle[T]:
        """Run a generator on the worker. Requests go first wherever it yields (stage, progress)."""

        def run() -> Steps[T]:
            with closing(steps(resident)) as generator:
                while True:
                    try:
                        job.note(*next(generator))
                    except StopIteration as end:
                        result: T = end.value
                        return result
                    yield None

        resident = self._find(model)
        job = self._jobs.begin(kind, resident.name)
        return self._scheduler.add(job.handle, Rank.JOB, run())

    # Settings

    def preferences(self) -> Json:
        return self._status.preferences()

    def update_preferences(self, changes: object) -> Json:
        """Check, store and apply some settings. If they cannot be stored, none changes."""
        checked, before = parse_changes(changes), self._data.preferences
        has_token, token = "upstream_token" in checked, checked.pop("upstream_token", None)
        address = checked.get("upstream", before.upstream)
        if token and not address:
            message = "Setting 'upstream_token': give the upstream's address with it."
            raise RequestError(message, "upstream_token", "invalid_setting")
        self._data.change_preferences(checked)
        if has_token or address != before.upstream:
            self.upstream.secret.replace(address, token)
        waits = [self._residents.refresh()]
        if before.train_on_requests and not self._data.preferences.train_on_requests:
            waits.append(self._trainer.forget_household())
        with suppress(TimeoutError):
            for handle in waits:
                handle.result(5)
        return self.preferences()

    def report_apps(self, apps: Sequence[Mapping[str, Any]]) -> None:
        self._watcher.meter.apps.report(apps)

    # Models

    def resident_models(self) -> list[str]:
        return list(self._residents.models)

    def contexts(self) -> dict[str, int]:
        """The context length of each resident model."""
        return {name: resident.context for name, resident in self._residents.models.items()}

    def resident_name(self, model: str | None) -> str | None:
        """The resident model that a request for `model` would get, if there is one."""
        with suppress(RequestError):
            return self._find(model).name
        return None

    def list_models(self, language: str | None = None) -> Json:
        return self._inventory.describe(language)

    def load_model(self, model: str, default: bool = False) -> Json:
        """Start a job that downloads the model if need be, then loads it. It may be "none"."""
        return self._orders.load(model, default).describe()

    def download_model(self, model: str) -> Json:
        return self._orders.download(model).describe()

    def cancel_model(self, model: str) -> None:
        self._residents.cancel(self._library.resolve(model))

    def unload_model(self, model: str, temporary: bool = False) -> None:
        self._residents.unload(self._library.resolve(model), temporary)

    def delete_model(self, model: str) -> None:
        if model.startswith(LEFTOVER):
            self._inventory.delete_leftover(model)
            return
        self._inventory.delete(name := self._library.resolve(model))
        self._scheduler.call(partial(self._trainer.prompts.forget, name)).result()

    def pin_model(self, model: str, pinned: bool) -> None:
        name = self._library.resolve(model)
        if pinned and self._library.on_disk(name) is None:
            raise not_found(name, "is not on disk")
        self._residents.pin(name, pinned)

    def _find(self, model: str | None) -> Resident:
        name = None if model in (None, "", "default") else self._library.folders.get(model, model)
        return find_model(self._residents, self._jobs, name)
