"""Decides what of a Plan may run. Every route to a change leads through `async_check`."""

from dataclasses import replace

from homeassistant.util import dt as dt_util

from ..act.announcing import OUTLETS
from ..act.reversal import reversal
from ..context import TurnContext
from ..home.controls import SHARING, can_take
from ..home.states import holds
from ..link.targets import is_at
from ..pacing import paced
from ..thresholds import SURE, SURE_ENOUGH, WORTH_ASKING
from ..types import Plan, Refusal, Step, Verdict
from .doors import Doors
from .policy import Policy

# These are read back, can be undone, and move nothing in the home.
_HARMLESS = ("add", "complete", "remind", "alarm", "remember", "play", "silence", "join")
_DELETING = ("cancel", "forget")
NO_CONTROL = Refusal("no_control", "this agent may not control the home")
_DOOR_LATER = Refusal("door_later", "it would open a door later")
_NOT_ALLOWED = Refusal("not_allowed", "this user may not")


async def async_check(context: TurnContext, policy: Policy, plan: Plan) -> Verdict:
    """It never puts another step in the place of one that it refuses."""
    doors = Doors(context.hass, context.kinds.shades)
    if barred := await _bar_to_plan(context, policy, plan, doors):
        return _verdict(Plan(confidence=plan.confidence), None, [barred])
    refusals, reasons = list(plan.refusals), _doubts(plan)
    allowed, held = list[Step](), list[Step]()
    async for step in paced((*plan.undoing, *plan.steps)):
        if barred := _bar_to_step(context, policy, step):
            refusals.append(barred)
        elif plan.confidence < SURE_ENOUGH and not plan.agreed and doors.opens(step):
            refusals.append(Refusal("unclear", "it may open a door, and the reading is unsure"))
        elif reasons or _needs_yes(policy, plan, step, doors):
            held.append(step)
        else:
            allowed.append(step)
    # What is kept for later is kept whole, or not at all.
    if (plan.when or plan.phrase) and len(refusals) > len(plan.refusals):
        return _verdict(Plan(), None, refusals)
    if held and not reasons:
        reasons = ["it may open a door"]
    waiting = replace(_with(plan, held), told="", question=None, offer=None) if held else None
    running = replace(_with(plan, allowed), question=None if held else plan.question)
    return _verdict(running, waiting, refusals, reasons if held else [])


def _with(plan: Plan, steps: list[Step]) -> Plan:
    undoing = tuple(step for step in plan.undoing if step in steps)
    rest = tuple(step for step in steps if step not in undoing)
    return replace(plan, steps=rest, undoing=undoing, refusals=())


def _verdict(
    allowed: Plan, held: Plan | None, refusals: list[Refusal], doubts: list[str] | None = None
) -> Verdict:
    refusals = list(dict.fromkeys(refusals))
    reasons = [f"refused: {each.reason}" for each in refusals]
    reasons += (f"asked: {doubt}" for doubt in doubts or ())
    return Verdict(allowed, held, tuple(refusals), tuple(reasons))


async def _bar_to_plan(
    context: TurnContext, policy: Policy, plan: Plan, doors: Doors
) -> Refusal | None:
    """Why nothing of it may be done or told."""
    watched = (plan.when.watch,) if plan.when and plan.when.watch else ()
    read = [entity.entity_id for entity in plan.subjects]
    read += (each for condition in (*plan.conditions, *watched) for each in condition.entity_ids)
    if read and not policy.has_control:
        return NO_CONTROL
    async for entity_id in paced(read):
        if entity_id not in context.home.by_id or not policy.may_read(entity_id):
            return _NOT_ALLOWED
    if any(doors.opens(step, timeless=True) for step in plan.untimed):
        return _DOOR_LATER
    if not plan.steps:
        return None
    if plan.confidence < WORTH_ASKING and not plan.agreed:
        return Refusal("unclear", f"the reading is too unsure: {plan.confidence:.2f}")
    if plan.conditions and plan.when:
        return Refusal("condition_unknown", "a condition cannot be kept for later")
    answers = {holds(context.hass, condition) for condition in plan.conditions}
    if False in answers:
        return Refusal("condition_false", "the condition does not hold")
    if None in answers:
        return Refusal("condition_unknown", "the condition cannot be checked")
    return await _bar_to_waiting(context, plan, doors) if plan.when or plan.lasts else None


async def _bar_to_waiting(context: TurnContext, plan: Plan, doors: Doors) -> Refusal | None:
    """What runs with nobody there opens no door."""
    when = plan.when
    if when and when.due <= dt_util.now():
        return Refusal("past", "its time has passed")
    watched = when.watch.entity_ids if when and when.watch and when.recurs else ()
    if plan.lasts and any(entity.entity_id in watched for entity in plan.entities):
        return Refusal("no_repeat", "its end would set it off again")
    async for step in paced(plan.steps):
        endings = reversal(context, step) if plan.lasts else ()
        if endings is None or step.action == "tool":
            return Refusal("unable", "it cannot be kept for later, or be taken back")
        if any(doors.opens(each, timeless=True) for each in (*endings, *[step] * bool(when))):
            return _DOOR_LATER
    return None


def _bar_to_step(context: TurnContext, policy: Policy, step: Step) -> Refusal | None:
    entity, only_reads = step.entity, step.action == "read"
    if not (policy.apis if step.action in ("tool", "read") and not entity else policy.has_control):
        return NO_CONTROL
    # What has no entity, such as the schedule, goes by the user's rights to the agent itself.
    ids = [entity.entity_id if entity else context.caller.agent_id]
    source = step.data["source"] if step.action in SHARING else None
    ids += [source] if source else []
    if not all(map(policy.may_read if only_reads and not entity else policy.may_control, ids)):
        return _NOT_ALLOWED
    if entity is None or step.action in (*OUTLETS, "alarm"):  # Its entity only says where.
        return None
    if source and source not in context.home.by_id:
        return _NOT_ALLOWED
    if entity.entity_id not in context.home.by_id:
        return Refusal("no_entity", f"{entity.entity_id} is not exposed", entity.name)
    if step.places and entity.place and not is_at(entity, step.places):
        return Refusal(
            "no_entity",
            "it is not in the place that was said",
            f"{entity.name} ({step.places[0].name})",
        )
    if not only_reads and not can_take(step):
        return Refusal("cannot", f"{entity.entity_id} cannot do that", entity.name)
    return None


def _doubts(plan: Plan) -> list[str]:
    """The reasons why all of it needs a yes."""
    steps = [step for step in plan.steps if step.action != "read"]
    if plan.agreed or not steps:
        return []
    doubts = list(plan.doubts)
    is_harmless = plan.phrase or all(
        s.action in _HARMLESS or s.action.endswith("_timer") for s in steps
    )
    if plan.confidence < (SURE_ENOUGH if is_harmless else SURE):
        doubts.append(f"the reading is unsure: {plan.confidence:.2f}")
    if sum(step.action in _DELETING for step in steps) > 1 and not plan.undoes:
        doubts.append("it deletes several things")
    return doubts


def _needs_yes(policy: Policy, plan: Plan, step: Step, doors: Doors) -> bool:
    """A taught phrase is only stored now, and is checked again each time that it is said."""
    if plan.agreed or (plan.phrase and step not in plan.undoing) or not doors.opens(step):
        return False
    is_named = plan.matched and step.entity is not None and step.entity.is_door
    return plan.indirect or (policy.confirms_doors and not is_named)
