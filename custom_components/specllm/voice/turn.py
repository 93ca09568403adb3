"""One sentence's state on its way through the stages, and the moves that every route shares."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import Any

from homeassistant.const import SUN_EVENT_SUNRISE, SUN_EVENT_SUNSET
from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm
from homeassistant.helpers.sun import get_astral_event_date
from homeassistant.util import dt as dt_util

from ..api import Json
from . import history
from .act.steps import async_run
from .check.verdict import Checker, Verdict
from .keep.kept import Kept
from .keep.schedule import async_put_back
from .model.session import Session
from .outcome import Deed, Outcome
from .plan import Plan
from .recall.index import index_of
from .say.phrasebook import Phrasebook
from .say.reply import speech
from .say.report import Reporter
from .situation import Situation
from .step import Step
from .times import When
from .toolbox import Toolbox

type Delta = Any


@dataclass
class Turn:
    """Once something has decided and acted through it, `deltas` has what to say.

    `deeds` are the conversation's earlier changes, the latest last.
    """

    hass: HomeAssistant
    at: Situation
    book: Phrasebook
    toolbox: Toolbox
    kept: Kept
    caller: Json
    guards_doors: bool
    quick: bool = True
    session: Session | None = None
    deeds: list[Deed] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)
    declined: Sequence[Step] = ()  # The last turn asked about these, and got no yes.
    sure: bool = True  # If not, whatever would run is asked about instead.
    rehearsed: list[Step] | None = None  # If it is a list, steps go there and do not run.
    spoken: str = ""

    def __post_init__(self) -> None:
        # The chat log must not run this call itself, so it is marked as external.
        self.record = llm.ToolInput(history.RECORD, {"sentence": self.at.sentence}, external=True)
        self.reporter = Reporter(self.hass, self.at.home, self.book)
        self._times: dict[str, When] = {}

    @property
    def model(self) -> Session:
        assert self.session
        return self.session

    async def hearing(self, sentence: str, timeless: bool = False) -> Turn:
        """The same turn, as if these had been the words."""
        home = self.at.home
        recalled = await self.hass.async_add_executor_job(lambda: index_of(home).recall(sentence))
        at = replace(self.at, sentence=sentence, asked="", recalled=recalled, timeless=timeless)
        return replace(self, at=at, session=self.session and replace(self.session, at=at))

    async def when(self) -> When:
        """The time that the sentence names."""
        if (sentence := self.at.sentence) not in self._times:
            text, sure = await self.model.details.time(sentence, self.book.phrases["time_examples"])
            now = dt_util.now()
            events = (SUN_EVENT_SUNRISE, SUN_EVENT_SUNSET)
            sun = [get_astral_event_date(self.hass, event, now) for event in events]
            rise, fall = (dt_util.as_local(each).time() if each else None for each in sun)
            self._times[sentence] = When(text, now, rise, fall, sure)
            self.outcome.verdict.reasons.append(f"the time: {text}")
        return self._times[sentence]

    @property
    def has_heard_a_time(self) -> bool:
        """As far as has been asked."""
        when = self._times.get(self.at.sentence)
        return when is not None and when.is_given

    async def check(self, plan: Plan) -> Verdict:
        judge = self.session.judge if self.session else None
        checker = Checker(self.hass, self.at, self.toolbox, judge, self.guards_doors, self.declined)
        return await checker.check(plan)

    async def follow(self, plan: Plan) -> None:
        """Check a Plan, and run what may run."""
        self.outcome.plan = plan
        await self.abide(await self.check(plan))

    async def abide(self, verdict: Verdict) -> None:
        verdict.reasons[:0] = self.outcome.verdict.reasons
        self.outcome.verdict = verdict
        await self.offer(verdict.run)

    async def offer(self, steps: Sequence[Step], sure: bool = True) -> None:
        """Run steps, or ask for a yes to them."""
        if sure and self.sure and not any(step in self.declined for step in steps):
            await self.run(steps)
        else:
            reading = [step for step in steps if step.action.name == "read"]
            self.outcome.verdict.confirm += (step for step in steps if step not in reading)
            await self.run(reading)

    async def run(self, steps: Sequence[Step]) -> None:
        if self.rehearsed is not None:
            self.rehearsed += steps
            return
        done = [result.step for result in self.outcome.results]
        results = await async_run(self.hass, self.toolbox, [s for s in steps if s not in done])
        self.outcome.results += results
        jobs = self.kept.jobs
        self.outcome.results += await async_put_back(jobs, self.caller, self.reporter, results)

    def refuse(self, key: str, reason: str, name: str = "") -> None:
        self.outcome.verdict.refuse(key, reason, name)

    def ask(self, key: str, **values: object) -> None:
        """Ask for a missing detail. The reply is then taken together with this sentence."""
        self.outcome.verdict.question = self.book.statement(key, **values)

    async def deltas(self) -> AsyncGenerator[Delta]:
        """The rest of the turn as the chat log takes it. Raises SpecLLMError."""
        for delta in history.record(self.record, self.account, self.outcome.failed):
            yield delta
        yield {"role": "assistant"}
        async with aclosing(speech(self.outcome, self.reporter, self.session, self.quick)) as words:
            async for text in words:
                self.spoken += text
                yield {"content": text}

    @property
    def report(self) -> str:
        """What changed and what failed."""
        return self.reporter.results(self.outcome.results)

    @property
    def account(self) -> Json:
        return self.outcome.account("model" if self.session else "match", self.at.recalled.likely)
