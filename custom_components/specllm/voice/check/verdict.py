"""Weighs a Plan's risk against the model's certainty, and decides what may run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from homeassistant.core import HomeAssistant

from ..actions import GOALS, action_for
from ..home import Entity
from ..model.judge import Judge
from ..plan import Call, Change, Plan, Purpose, Target
from ..recall.text import contains
from ..situation import Situation
from ..step import Step
from ..toolbox import Toolbox
from .conditions import holds
from .doors import opens_door
from .doubts import (
    Doubt,
    doubts_of_call,
    doubts_of_change,
    doubts_of_plan,
    is_so_already,
)
from .proposals import Proposal, propose, propose_call, steps_for
from .targets import Found, TargetError, find_all
from .wording import in_english

# The second opinion's probability of a yes, from which a step runs and under which it is dropped.
AGREED, DENIED = 0.5, 0.08
CLEAR_YES = 0.6  # Its probability that a reply is a plain yes.
WORTH_ASKING = 0.25
LIKELY_ORDER, CLEAR_ORDER = 0.6, 0.9  # The planner's own odds that a sentence is an order.
MOST_CANDIDATES = 3


@dataclass
class Verdict:
    run: list[Step] = field(default_factory=list)
    confirm: list[Step] = field(default_factory=list)  # These wait for a yes.
    which: list[Entity] = field(default_factory=list)  # One of these is meant.
    either: list[Step] = field(default_factory=list)  # One of these levels is meant.
    question: str = ""  # Any other question, such as when.
    refusals: list[tuple[str, str]] = field(default_factory=list)  # A phrase's key, and a name.
    reasons: list[str] = field(default_factory=list)  # For the debug view.

    def refuse(self, key: str, reason: str, name: str = "") -> None:
        self.refusals.append((key, name))
        self.reasons.append(f"refused: {reason}")


@dataclass(frozen=True)
class Checker:
    """A matched sentence is checked with no `judge`."""

    hass: HomeAssistant
    at: Situation
    toolbox: Toolbox
    judge: Judge | None
    guards_doors: bool
    declined: Sequence[Step] = ()  # The speaker was just asked about these, and did not say yes.

    async def check(self, plan: Plan) -> Verdict:
        verdict = Verdict()
        answers = [holds(self.hass, condition, self.at) for condition in plan.conditions]
        if False in answers:
            verdict.refuse("condition_false", "the condition does not hold")
            return verdict
        proposals = await self._proposals(plan, verdict)
        try:
            grouped = any(each.is_group for each in proposals)
            kept = [entity for target in plan.kept if grouped for entity in self._kept(target)]
        except TargetError as err:
            verdict.refuse(err.key, "an exception was not found", err.name)
            return verdict
        proposals = _without_overlaps(proposals, kept)
        shared = [] if plan.matched else list(doubts_of_plan(plan, proposals, self.at))
        if None in answers:
            if any(opens_door(self.hass, step) for each in proposals for step in each.steps):
                verdict.refuse("condition_unknown", "a door waits on what cannot be checked")
                return verdict
            shared.append(Doubt("the condition cannot be checked", grave=True))
        for proposal in proposals:
            await self._weigh(plan, proposal, shared, verdict)
        if None in answers and verdict.confirm:
            verdict.refusals.append(("condition_unknown", ""))
        # One question at a time, and the answer to a choice brings a new plan.
        if verdict.which or verdict.either:
            verdict.confirm.clear()
        return verdict

    def _kept(self, target: Target) -> Sequence[Entity]:
        """An exception is read generously, since the cost of that is only a smaller change."""
        places = [p for p in self.at.home.places if p.casefold() == target.name.casefold()]
        there = [entity for entity in self.at.home.entities if set(places) & set(entity.places)]
        try:
            return there or find_all(target, self.at).entities
        except TargetError:
            if not self.at.recalled.named:
                raise
            return self.at.recalled.named

    async def _proposals(self, plan: Plan, verdict: Verdict) -> list[Proposal]:
        proposals = []
        orders: list[Change | Call] = [*plan.changes, *plan.tools]
        for order in orders:
            try:
                if isinstance(order, Change):
                    proposals.append(await self._propose(plan, order))
                else:
                    proposals.append(propose_call(self.hass, order, self.toolbox, self.at))
            except TargetError as err:
                if err.key == "which":
                    verdict.which = verdict.which or list(err.candidates)
                    verdict.reasons.append("asked: several devices fit")
                else:
                    verdict.refuse(err.key, f"{err.key.replace('_', ' ')}: {err.name}", err.name)
        return proposals

    async def _propose(self, plan: Plan, change: Change) -> Proposal:
        """If a name fits nothing, the model is asked about each thing that it may have meant."""
        at = _as_heard_by(change, plan, self.at)
        try:
            return propose(self.hass, change, at)
        except TargetError as err:
            judge, area = self.judge, change.target.area
            if judge and err.key == "no_area" and self.at.home.floors:
                if not (floor := await judge.floor_meant(area)):
                    raise
                moved = replace(change, target=replace(change.target, area=floor))
                return replace(propose(self.hass, moved, at), guessed=True)
            if not judge or err.key != "no_entity":
                raise
            guesses = self._guesses(change, at)
            rated = [(await judge.wants(in_english(plan, each)), each) for each in guesses]
            if not (agreed := [each for each in rated if each[0] >= AGREED]):
                raise
            return replace(max(agreed, key=lambda each: each[0])[1], guessed=True)

    def _guesses(self, change: Change, at: Situation) -> list[Proposal]:
        able = [entity for entity in at.home.entities if action_for(change.goal, entity)]
        likely = [entity for entity in (*at.recalled.named, *at.recent) if entity in able]
        few = [entity for entity in able if entity.domain in GOALS[change.goal].does]
        if not few[MOST_CANDIDATES:]:
            likely += [entity for entity in few if not entity.is_door]
        place = change.target.area if change.target.area in at.recalled.places else ""
        chosen = [e for e in dict.fromkeys(likely) if place in ("", *e.places)][:MOST_CANDIDATES]
        return [steps_for(self.hass, change, Found([entity], "name")) for entity in chosen]

    async def _weigh(
        self, plan: Plan, proposal: Proposal, shared: list[Doubt], verdict: Verdict
    ) -> None:
        if proposal.change and (goal := proposal.change.or_goal):
            verdict.either = [*proposal.steps, *(replace(s, goal=goal) for s in proposal.steps)]
            verdict.reasons.append("asked: the number may be a level or a step")
            return
        doubts = await self._doubts(plan, proposal, shared)
        if not doubts:
            verdict.run += proposal.steps
            return
        order, reasons = in_english(plan, proposal), "; ".join(each.reason for each in doubts)
        yes = await self.judge.wants(order) if self.judge else 1.0
        # What the model took for talk, or only guessed at, needs more to be worth a question.
        ordered = plan.odds.get(Purpose.ACT, 1)
        declined = any(step in self.declined for step in proposal.steps)
        weak = declined or plan.guessed or ordered < LIKELY_ORDER
        door = any(opens_door(self.hass, step) for step in proposal.steps)
        least = WORTH_ASKING if weak else 0 if door and ordered >= CLEAR_ORDER else DENIED
        pointless = (weak or bool(plan.changes[1:])) and not self.at.timeless
        pointless = pointless and is_so_already(self.hass, proposal)
        if yes < least or pointless:
            outcome = "dropped"
        elif any(doubt.grave for doubt in doubts) or weak or yes < AGREED:
            outcome = "asked"
            verdict.confirm += proposal.steps
        else:
            outcome = "passed"
            verdict.run += proposal.steps
        verdict.reasons.append(f"{outcome}: {order} ({reasons}; second opinion {yes:.2f})")

    async def _doubts(self, plan: Plan, proposal: Proposal, shared: list[Doubt]) -> list[Doubt]:
        first, doubts = proposal.steps[0], list(shared)
        if first.action.name == "read":
            return []
        if not plan.matched:
            doubts += doubts_of_call(first, self.toolbox, self.at, plan.expected)
            doubts += doubts_of_change(self.hass, proposal, self.at) if proposal.change else ()
        named = set(proposal.entities) <= set(self.at.recalled.named)
        if plan.guessed or (proposal.guessed and not named):
            doubts.append(Doubt("it is a guess", grave=True))
        if any(step in self.declined for step in proposal.steps):
            doubts.append(Doubt("it was not agreed to", grave=True))
        doors = [step for step in proposal.steps if opens_door(self.hass, step)]
        if doors and not _is_singled_out(plan, proposal):
            grave = self.guards_doors and not await self._was_agreed_to(proposal)
            doubts.append(Doubt("it may open a door", grave))
        return doubts

    async def _was_agreed_to(self, proposal: Proposal) -> bool:
        """Whether the sentence is a yes to an automation's question that names each door."""
        asked = self.at.asked.casefold()
        named = all(
            entity not in self.at.recent and any(name.casefold() in asked for name in entity.names)
            for entity in proposal.entities
        )
        return bool(named and self.judge and await self.judge.agrees() >= CLEAR_YES)


def _is_singled_out(plan: Plan, proposal: Proposal) -> bool:
    """Whether a template matched the one door by its name or its kind, and not by its room."""
    target = proposal.change.target if proposal.change else Target("")
    return plan.matched and bool(target.name or target.device_class) and not proposal.entities[1:]


def _as_heard_by(change: Change, plan: Plan, at: Situation) -> Situation:
    """Without the names and places that belong to the other parts of the sentence."""
    others = [each.target for each in plan.changes if each is not change]
    others += [each.target for each in plan.conditions]
    taken = " ".join(f"{target.name} {target.area}" for target in (*others, *plan.kept))
    own = f"{change.target.name} {change.target.area}"

    def is_free(name: str) -> bool:
        return contains(own, name) or not contains(taken, name)

    named = tuple(entity for entity in at.recalled.named if all(map(is_free, entity.names)))
    places = tuple(filter(is_free, at.recalled.places))
    return replace(at, recalled=replace(at.recalled, named=named, places=places))


def _without_overlaps(proposals: Sequence[Proposal], kept: Sequence[Entity]) -> list[Proposal]:
    """Each step once. An entity that is excepted, or has an order of its own, leaves its group."""
    single = [e for each in proposals if not each.is_group for e in each.entities]
    seen: list[tuple[object, ...]] = []
    result = []
    for each in proposals:
        out = [*kept, *single] if each.is_group else []
        steps = [
            step
            for step in each.steps
            if step.entity not in out
            and (step.action, step.entity, step.value, step.call) not in seen
        ]
        seen += [(step.action, step.entity, step.value, step.call) for step in steps]
        members = each.found.entities if each.found else ()
        result.append(replace(each, steps=steps, kept=[e for e in members if e in out]))
    return [each for each in result if each.steps]
