"""The work of a job that fetches, tests and loads a model, and then hands it to `Residents`."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial

from specllm.chat.codec import Codec
from specllm.errors import LostWeightsError, ModelError, RequestError
from specllm.governor.policy import Level
from specllm.governor.watcher import Watcher
from specllm.models.base import Model
from specllm.reader.reader import MEMORY_BYTES as READER_BYTES
from specllm.registry import loading
from specllm.registry.advice import Advice
from specllm.registry.catalogue import catalogue
from specllm.registry.data_folder import DataFolder
from specllm.registry.library import Library
from specllm.registry.memory import return_memory
from specllm.registry.verdicts import Verdicts
from specllm.runtime.jobs import Job, Jobs, Queued
from specllm.runtime.residents import Residents
from specllm.runtime.scheduler import Scheduler
from specllm.settings import Settings
from specllm.storage import try_saving

_LOGGER = logging.getLogger(__name__)


class Loader:
    """`load` and `download` run on a job's own thread, while the worker keeps answering."""

    def __init__(
        self,
        settings: Settings,
        data: DataFolder,
        library: Library,
        advice: Advice,
        verdicts: Verdicts,
        jobs: Jobs,
        scheduler: Scheduler,
        watcher: Watcher,
        residents: Residents,
    ) -> None:
        self._settings, self._data, self._library, self._advice = settings, data, library, advice
        self._verdicts, self._jobs, self._scheduler = verdicts, jobs, scheduler
        self._watcher, self._residents = watcher, residents
        self._loading = threading.Lock()  # Or two models could both count on the same room.
        advice.refused |= verdicts.failures.keys() & catalogue()

    def check_load(self, name: str, default: bool) -> None:
        """Refuse before anything is downloaded. Other faults are for the job to report."""
        residents = self._residents
        others = set(residents.models) - {default and residents.replaceable}
        hint = " Unloading another model would make room." * bool(others)
        self._check(name, residents.room(as_default=default), hint)

    def check_download(self, name: str) -> None:
        self._check(name, self._watcher.reading.host.tightest.total)

    def download(self, job: Job) -> None:
        """The self-test waits for the first load, unless there is memory to spare now."""
        residents, total = self._residents, self._watcher.reading.host.tightest.total
        target = self._fetch(job, total)
        if draft := self._library.draft_of(job.model):
            loading.fetch_draft(self._library, draft, job.report)
        with self._loading:
            spare = self._room(keep_reserve=True) - residents.holdings.at(*Level)
            if job.model not in residents.models and target.footprint.memory <= spare:
                model, codec = loading.open_model(self._settings, target, job.report)
                self._test(job, model, codec)
                del model, codec
                return_memory()

    def begin_unasked(self, name: str) -> Queued:
        """Such a load need not leave the reserve free: plain answers are better than none."""
        return self._jobs.begin("load", name), partial(self.load, asked=False)

    def load(self, job: Job, asked: bool) -> None:
        try:
            self._load(job, asked)
        except LostWeightsError:  # They have been removed, so they are now made afresh.
            self._load(job, asked)

    def _load(self, job: Job, asked: bool) -> None:
        name, library, residents = job.model, self._library, self._residents
        # The reader is small and serves alone, so it gets the network first.
        while self._jobs.running(None, "reader") and library.on_disk(name) is None:
            job.report("queued", 0)
            time.sleep(0.05)
        target = self._fetch(job, self._room(asked, name in residents.successors))
        draft = loading.try_draft(library, name, job.report)
        with self._loading:
            room = self._room(asked, name in residents.successors)
            self._advice.check_fit(name, target.footprint, room)
            job.report("loading", 0)
            tight = target.footprint.memory > residents.room(asked)
            with self._in_place_of_the_default(job) if tight else nullcontext() as displaced:
                residents.refresh(incoming=target.footprint.weights).result()
                resident = loading.load(
                    self._settings, self._data, target, library.draft_of(name), draft, job.report
                )
                error = self._test(job, resident.model, resident.codec)
                # The user's own model may be meant to be odd. One that we offer never is.
                if error and name in catalogue() and name != self._settings.model:
                    raise ModelError(f"{error} {self._advice.alternative(name, room)}")
                residents.refresh()
                if (source := resident.drafters.waiting) and residents.has_room_for(source):
                    resident.drafters.offer_draft(source.try_load())
                residents.admit(job, resident, asked, displaced)
        _LOGGER.info("Loaded %s at %s in %.1f s.", name, resident.quant, resident.load_seconds)

    @contextmanager
    def _in_place_of_the_default(self, job: Job) -> Iterator[str | None]:
        old = self._residents.make_way_for(job.model)
        try:
            while old and self._scheduler.has_work_for(old):
                job.report("loading", 0)
                time.sleep(0.05)
            return_memory()
            yield old
        except BaseException:
            with self._residents.lock, suppress(RequestError):
                if old and self._residents.reinstate(old):
                    self._jobs.spawn([self.begin_unasked(old)])
            raise

    def _test(self, job: Job, model: Model, codec: Codec) -> str | None:
        """A model that fails is no longer recommended."""
        if error := self._verdicts.test(job.model, model, codec, job.report):
            self._advice.refused |= {job.model} & catalogue().keys()
        return error

    def _room(self, keep_reserve: bool, as_default: bool = False) -> int:
        """A model must not count on what the reader is about to take."""
        awaited = READER_BYTES if self._jobs.running(None, "reader") else 0
        return self._residents.room(keep_reserve, as_default) - awaited

    def _check(self, name: str, room: int, hint: str = "") -> None:
        with suppress(ModelError):
            footprint = self._library.footprint(name)
            self._advice.check_fit(name, footprint, room, hint)
            self._library.check_disk(name, footprint)

    def _fetch(self, job: Job, room: int) -> loading.Fetched:
        name, data = job.model, self._data
        fetched = loading.fetch(self._library, self._advice, name, room, job.report)
        if name not in (*catalogue(), *self._library.folders):
            try_saving(partial(data.change, lambda choices: choices.adding(name)))
        return fetched
