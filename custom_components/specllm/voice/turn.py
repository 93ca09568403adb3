"""One sentence on its way through the stages: match, or recall and model; check; act; say."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from ..api import Json
from . import history
from .act.facts import AGENDA, async_describe
from .act.steps import async_run
from .check.subjects import subjects
from .check.verdict import CLEAR_YES, Checker, Verdict
from .home import Entity
from .model.messages import calling, user
from .model.planner import Planner
from .model.session import Session
from .plan import Plan, Purpose
from .say.phrasebook import Phrasebook
from .say.report import Reporter
from .situation import Situation
from .step import Result, Step
from .toolbox import Toolbox, to_text

MOST_ROUNDS = 3  # Of a tool that answers, and another call that uses the answer.
RESULT_CHARACTERS = 4000
MAYBE_AN_ORDER = 0.25  # From these odds, a sentence that was taken for talk gets a second look.
MAYBE_YES = 0.3
NEEDS_LOOKUP = 0.6
_ON_CALENDARS = "\n\n(First name the entries that bear on the question.)"
_ACKNOWLEDGEMENTS = {"success", "response_type", "data"}  # Keys of a result that say no more.

type Delta = Any


@dataclass
class Turn:
    """Call `follow` or `interpret` to decide and act, and then `deltas` for what to say."""

    hass: HomeAssistant
    at: Situation
    book: Phrasebook
    toolbox: Toolbox
    guards_doors: bool
    quick: bool = True
    session: Session | None = None
    plan: Plan | None = None
    verdict: Verdict = field(default_factory=Verdict)
    results: list[Result] = field(default_factory=list)
    read: list[Entity] = field(default_factory=list)
    spoken: str = ""

    def __post_init__(self) -> None:
        # The chat log must not run this call itself, so it is marked as external.
        self.record = llm.ToolInput(history.RECORD, {"sentence": self.at.sentence}, external=True)
        self._reporter = Reporter(self.hass, self.at.home, self.book)
        self._declined: Sequence[Step] = ()

    async def follow(self, plan: Plan) -> None:
        """Check a Plan, and run what may run."""
        judge = self.session.judge if self.session else None
        checker = Checker(
            self.hass, self.at, self.toolbox, judge, self.guards_doors, self._declined
        )
        self.plan, self.verdict = plan, await checker.check(plan)
        await self._run(self.verdict.run)

    async def interpret(self, waiting: Sequence[Step]) -> None:
        """Ask the model. `waiting` are the steps that the last turn asked about."""
        assert self.session
        if waiting and await self._answers(waiting):
            return
        self._declined = waiting
        if not self.session.can_plan:
            self.plan = Plan(Purpose.CHAT)
            return
        planner = self.session.planner()
        if (plan := await planner.plan()) is None:
            return
        self.plan = plan
        if plan.purpose is Purpose.ACT:
            await self._pursue(planner, plan)
        elif self.at.asked and not waiting and await self.session.judge.agrees() >= CLEAR_YES:
            # Someone else's question, such as an automation's, holds the order.
            if order := await planner.plan_as_order(replace(plan, odds={})):
                await self.follow(order)
        elif plan.odds.get(Purpose.ACT, 0) >= MAYBE_AN_ORDER and not waiting and not plan.changes:
            await self._offer(await planner.plan_as_order(plan))
        if self.plan.purpose in (Purpose.QUESTION, Purpose.CHAT) and self.toolbox.sees_home:
            await self._choose_readings(self.session, self.plan)

    async def deltas(self) -> AsyncGenerator[Delta]:
        """The rest of the turn as the chat log takes it. Raises SpecLLMError."""
        failed = any(result.problem for result in self.results)
        for delta in history.record(self.record, self.account, failed):
            yield delta
        yield {"role": "assistant"}
        async with aclosing(self._speech()) as speech:
            async for text in speech:
                self.spoken += text
                yield {"content": text}

    @property
    def report(self) -> str:
        """What changed and what failed."""
        return " ".join(self._reporter.results(self.results))

    @property
    def asks(self) -> str | None:
        if self.verdict.confirm:
            return "yes_or_no"
        return "which" if self.verdict.which or self.verdict.either else None

    @property
    def account(self) -> Json:
        """How the turn went, for Assist's debug view and for the next turn."""
        plan, verdict = self.plan, self.verdict
        steps = [*(result.step for result in self.results), *verdict.confirm, *verdict.either]
        entities = [*(step.entity for step in steps if step.entity), *verdict.which, *self.read]
        problems = [f"{r.problem}: {r.detail}" for r in self.results if r.detail]
        account = {
            "route": "model" if self.session else "match",
            "candidates": [entity.name for entity in self.at.recalled.likely],
            "plan": [[call.name, call.arguments] for call in plan.written] if plan else [],
            "certainty": {key.value: round(p, 2) for key, p in plan.odds.items()} if plan else {},
            "check": verdict.reasons + problems,
            "asks": self.asks,
            "entities": list(dict.fromkeys(entity.entity_id for entity in entities)),
            "read": bool(self.read),
        }
        return {key: value for key, value in account.items() if value}

    async def _answers(self, waiting: Sequence[Step]) -> bool:
        """Whether the sentence is a yes to the waiting steps, or too near one to mean much else."""
        assert self.session
        yes = await self.session.judge.agrees()
        self.verdict.reasons.append(f"the reply is a yes: {yes:.2f}")
        if yes >= CLEAR_YES:
            exposed = self.at.home.by_id
            await self._run(
                [s for s in waiting if s.call or (s.entity and s.entity.entity_id in exposed)]
            )
        elif yes >= MAYBE_YES:
            self.verdict.confirm = list(waiting)
        return yes >= MAYBE_YES

    async def _run(self, steps: Sequence[Step]) -> None:
        done = [result.step for result in self.results]
        self.results += await async_run(
            self.hass, self.toolbox, [s for s in steps if s not in done]
        )

    async def _choose_readings(self, session: Session, plan: Plan) -> None:
        self.read, pointed_to = subjects(plan, self.at)
        # The household's instructions may hold what the model would otherwise have to look up.
        if pointed_to or any(astuple(session.instructions)):
            return
        will_speak = self.read or plan.purpose is Purpose.CHAT
        if will_speak and await session.judge.needs_lookup() >= NEEDS_LOOKUP:
            self.read = []
            self.verdict.refuse("unable", "the answer would have to be made up")

    async def _pursue(self, planner: Planner, plan: Plan) -> None:
        """Follow a plan, and the next one for as long as a tool's answer may lead to another."""
        sequel: list[Json] = []
        for rounds_left in reversed(range(MOST_ROUNDS)):
            earlier = len(self.results)
            await self.follow(plan)
            answers = _answers(self.results[earlier:])
            if not answers or self.asks or not rounds_left:
                return
            sequel += (calling(plan.written), user(answers))
            following = await planner.plan(sequel)
            if not following or following.purpose is not Purpose.ACT:
                return
            if following.written == plan.written:
                return
            plan = following

    async def _offer(self, guess: Plan | None) -> None:
        """Put the model's second attempt to the speaker, if it gets through the check."""
        if guess:
            first = self.plan
            await self.follow(replace(guess, guessed=True))
            if not self.verdict.confirm and not self.results:
                self.plan, self.verdict = first, Verdict(reasons=self.verdict.reasons)

    async def _speech(self) -> AsyncGenerator[str]:
        verdict, book, plan = self.verdict, self.book, self.plan
        answers = _answers(self.results)
        all_well = not (self.asks or verdict.refusals or any(r.problem for r in self.results))
        if self.session and all_well and (facts := await self._facts(answers)) is not None:
            with_time = not self.read or any(entity.domain in AGENDA for entity in self.read)
            speaker = self.session.speaker(book.text("answer_in"), with_time and not self.results)
            if self.quick and self.report:  # The model adds what a tool answered.
                yield self.report + " "
            async with aclosing(speaker.speak(facts)) as speech:
                async for text in speech:
                    yield text
            if self.spoken:
                return
        parts = [self.report]
        parts += dict.fromkeys(book.statement(key, name=name) for key, name in verdict.refusals)
        if verdict.confirm:
            parts.append(self._reporter.confirmation(verdict.confirm))
        elif verdict.which:
            parts.append(self._reporter.choice(verdict.which))
        elif verdict.either:
            parts.append(self._reporter.confirmation(verdict.either, "or"))
        if text := " ".join(filter(None, parts)):
            yield text
        elif plan and plan.purpose is Purpose.QUESTION and plan.subjects and not self.read:
            yield book.statement("no_entity", name=plan.subjects[0].name)
        elif not plan or plan.purpose in (Purpose.ACT, Purpose.NOTHING):
            yield book.statement("nothing" if plan else "silent")

    async def _facts(self, answers: str) -> str | None:
        """What the model is given to word a reply from. None if the reply needs no model."""
        if self.read:
            readings = await async_describe(self.hass, self.toolbox, self.read)
            # Unprompted, a small model says yes or no without reading a calendar's entries.
            has_calendar = any(entity.domain == "calendar" for entity in self.read)
            return f"Readings:\n{readings}" + _ON_CALENDARS * has_calendar
        if self.results and (answers or not self.quick):
            done = f"Done just now: {self.report}" if self.report and not self.quick else ""
            return "\n".join(filter(None, (done, answers)))
        return "" if self.plan and self.plan.purpose is Purpose.CHAT else None


def _answers(results: Sequence[Result]) -> str:
    """What scripts and other tools gave back, beyond that they ran."""
    given = [
        to_text(result.data)
        for result in results
        if result.step.call and result.step.entity and not result.problem
        if any(result.data.get(key) for key in result.data.keys() - _ACKNOWLEDGEMENTS)
    ]
    text = "\n".join(f"Result: {each}" for each in given)
    cut = "\n(The rest is too long to show.)" if text[RESULT_CHARACTERS:] else ""
    return text[:RESULT_CHARACTERS] + cut
