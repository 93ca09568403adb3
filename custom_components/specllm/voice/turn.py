"""One sentence on its way through the stages: match, or recall and model; check; act; say."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from ..api import Json
from . import history
from .act.steps import async_run
from .check.subjects import subjects
from .check.verdict import CLEAR_YES, Checker, Verdict
from .model.messages import calling, user
from .model.planner import Planner
from .model.session import Session
from .outcome import Outcome, tool_answers
from .plan import Plan, Purpose
from .say.phrasebook import Phrasebook
from .say.reply import speech
from .say.report import Reporter
from .situation import Situation
from .step import Step
from .toolbox import Toolbox

MOST_ROUNDS = 3  # Of a tool that answers, and another call that uses the answer.
MAYBE_AN_ORDER = 0.25  # From these odds, a sentence that was taken for talk gets a second look.
MAYBE_YES = 0.3
NEEDS_LOOKUP = 0.6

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
    outcome: Outcome = field(default_factory=Outcome)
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
        self.outcome.plan, self.outcome.verdict = plan, await checker.check(plan)
        await self._run(self.outcome.verdict.run)

    async def interpret(self, waiting: Sequence[Step]) -> None:
        """Ask the model. `waiting` are the steps that the last turn asked about."""
        assert self.session
        if waiting and await self._is_answer(waiting):
            return
        self._declined = waiting
        if not self.session.can_plan:
            self.outcome.plan = Plan(Purpose.CHAT)
            return
        planner = self.session.planner()
        if (plan := await planner.plan()) is None:
            return
        self.outcome.plan = plan
        if plan.purpose is Purpose.ACT and await self._is_stray_yes(self.session):
            self.outcome.verdict.refuse("nothing", "it is a yes, and nothing was asked")
        elif plan.purpose is Purpose.ACT:
            await self._pursue(planner, plan)
        elif self.at.asked and not waiting and await self.session.judge.agrees() >= CLEAR_YES:
            # Someone else's question, such as an automation's, holds the order.
            if order := await planner.plan_as_order(replace(plan, odds={})):
                await self.follow(order)
        elif plan.odds.get(Purpose.ACT, 0) >= MAYBE_AN_ORDER and not waiting and not plan.changes:
            await self._offer(await planner.plan_as_order(plan))
        if self.outcome.plan.purpose in (Purpose.QUESTION, Purpose.CHAT) and self.toolbox.sees_home:
            await self._choose_readings(self.session, self.outcome.plan)

    async def deltas(self) -> AsyncGenerator[Delta]:
        """The rest of the turn as the chat log takes it. Raises SpecLLMError."""
        for delta in history.record(self.record, self.account, self.outcome.failed):
            yield delta
        yield {"role": "assistant"}
        async with aclosing(
            speech(self.outcome, self._reporter, self.session, self.quick)
        ) as words:
            async for text in words:
                self.spoken += text
                yield {"content": text}

    @property
    def report(self) -> str:
        """What changed and what failed."""
        return self._reporter.results(self.outcome.results)

    @property
    def account(self) -> Json:
        return self.outcome.account("model" if self.session else "match", self.at.recalled.likely)

    async def _is_answer(self, waiting: Sequence[Step]) -> bool:
        """Whether the sentence is a yes to the waiting steps, or too near one to mean much else."""
        assert self.session
        yes = await self.session.judge.agrees()
        self.outcome.verdict.reasons.append(f"the reply is a yes: {yes:.2f}")
        if yes >= CLEAR_YES:
            exposed = self.at.home.by_id
            await self._run(
                [s for s in waiting if s.call or (s.entity and s.entity.entity_id in exposed)]
            )
        elif yes >= MAYBE_YES:
            self.outcome.verdict.confirm = list(waiting)
        return yes >= MAYBE_YES

    async def _is_stray_yes(self, session: Session) -> bool:
        """Given a yes to no question, the model makes an order out of the earlier turns."""
        at = self.at
        if not session.past or at.asked or at.recalled.likely or at.recalled.places:
            return False
        return await session.judge.agrees() >= CLEAR_YES

    async def _run(self, steps: Sequence[Step]) -> None:
        done = [result.step for result in self.outcome.results]
        self.outcome.results += await async_run(
            self.hass, self.toolbox, [s for s in steps if s not in done]
        )

    async def _choose_readings(self, session: Session, plan: Plan) -> None:
        self.outcome.read, pointed_to = subjects(plan, self.at)
        # The household's instructions may hold what the model would otherwise have to look up.
        if pointed_to or any(astuple(session.instructions)):
            return
        will_speak = self.outcome.read or plan.purpose is Purpose.CHAT
        if will_speak and await session.judge.needs_lookup() >= NEEDS_LOOKUP:
            self.outcome.read = []
            self.outcome.verdict.refuse("unable", "the answer would have to be made up")

    async def _pursue(self, planner: Planner, plan: Plan) -> None:
        """Follow a plan, and the next one for as long as a tool's answer may lead to another."""
        sequel: list[Json] = []
        for rounds_left in reversed(range(MOST_ROUNDS)):
            earlier = len(self.outcome.results)
            await self.follow(plan)
            answers = tool_answers(self.outcome.results[earlier:])
            if not answers or self.outcome.asks or not rounds_left:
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
            first = self.outcome.plan
            await self.follow(replace(guess, guessed=True))
            if not self.outcome.verdict.confirm and not self.outcome.results:
                self.outcome.plan, self.outcome.verdict = (
                    first,
                    Verdict(reasons=self.outcome.verdict.reasons),
                )
