"""Orders for later, or for a while. They are resolved, checked and read back now."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ...api import Json
from ..act.reversal import reversal
from ..check.doors import opens_door
from ..check.verdict import Verdict
from ..keep.jobs import ACTION, Job
from ..keep.schedule import keeping
from ..keep.shelf import stored
from ..model import calls
from ..model.details import Part
from ..model.grammar import left_out
from ..plan import Plan, Purpose, Topic
from ..recall.text import contains, joined
from ..say.moments import spoken_moment
from ..step import Step
from ..times import When
from ..turn import Turn
from . import fields, orders
from .watching import watch_for

LONGEST_WATCH = timedelta(hours=24)
_WATCHED = ("person", "device_tracker", "sensor", "binary_sensor")


async def schedule(turn: Turn, plan: Plan) -> bool:
    if plan.purpose is Purpose.NOTHING:
        return False
    when, sentence = await turn.when(), turn.at.sentence
    said_so = when.is_given or when.waits or plan.hint == calls.LATER
    if not (said_so or _unplaced(turn, plan)):
        return False
    if not when.is_given and not plan.hint and orders.conditions_hold(turn, plan):
        return False
    # Asked for a time, the model may make one out of another number.
    if not (when.sure or plan.hint or turn.outcome.likeliest is Topic.LATER):
        return False
    order = await turn.model.details.words(sentence, Part.ORDER)
    polite = set(map(joined, turn.book.skip_words))
    dropped = [words for words in left_out(sentence, order) if joined(words) not in polite]
    rest = " ".join(dropped)
    if not when.is_given and not (order and rest):
        return False
    if not said_so and not any(contains(rest, name) for name in _unplaced(turn, plan)):
        return False
    # Words that were lost along with the time may be a target or an exception.
    lost = when.is_given and any(contains(rest, name) for name in _names_in(turn))
    heard = await turn.hearing(sentence if lost or not order else order, timeless=True)
    inner = plan if _takes_the_time(turn, plan, when) else await _planned(heard)
    if inner and _takes_the_time(turn, inner, when):
        await orders.pursue(turn, replace(inner, hint=""))
        return True
    if not inner or not (verdict := await _checked(heard, inner)):
        return bool(turn.outcome.asks)
    # It was only tried first, and the closer look took the sentence for something else.
    is_first = turn.outcome.likeliest in (Topic.LATER, Topic.DEVICE)
    if not is_first and not (verdict.run or verdict.which or _names_in(turn)):
        return False
    # Words that were dropped from a second place may have been a "not".
    turn.sure &= said_so and not (lost or dropped[1:] or plan.conditions[1:])
    if when.is_given:
        await abide_at(turn, verdict, when)
    elif _can_wait(turn, verdict) and (watch := await watch_for(turn, plan, rest)):
        said = rest[0].lower() + rest[1:]
        await _postpone(turn, verdict, when.now + LONGEST_WATCH, said, watch)
    return True


async def abide_at(turn: Turn, verdict: Verdict, when: When) -> None:
    """Abide by a verdict from the time that was said and for as long, or else now."""
    turn.sure &= when.sure
    if not when.names_start:
        await turn.abide(_limited(turn, verdict, when.now, when))
    elif when.repeats:
        turn.refuse("no_repeat", "an action runs once")
    elif _can_wait(turn, verdict) and (due := due_time(turn, when)):
        await _postpone(
            turn, _limited(turn, verdict, due, when), due, spoken_moment(turn.book, due)
        )


async def resolve(turn: Turn, order: str) -> Verdict | None:
    """Check the words of an order that is not for now. None if they are no order."""
    heard = await turn.hearing(order, timeless=True)
    return await _checked(heard, plan) if (plan := await _planned(heard)) else None


async def _planned(heard: Turn) -> Plan | None:
    planner = heard.model.planner()
    plan = await planner.plan()
    if plan and plan.purpose is Purpose.ACT and not (plan.changes or plan.tools):
        plan = await planner.plan_among(calls.SET, calls.RUN)
        plan = plan and replace(plan, guessed=True)
    if not plan or plan.purpose is not Purpose.ACT:
        return None
    plan = await orders.with_routine(heard, plan)
    return None if orders.only_reads(heard, plan) else plan


async def _checked(heard: Turn, plan: Plan) -> Verdict | None:
    heard.outcome.verdict.reasons.append(f"the order: {[call.arguments for call in plan.written]}")
    if plan.conditions:
        verdict = Verdict()
        verdict.refuse("condition_unknown", "a condition cannot be kept for later")
        return verdict
    return await heard.check(filled) if (filled := await fields.fill(heard, plan)) else None


def _takes_the_time(turn: Turn, plan: Plan, when: When) -> bool:
    """Whether it is for a field of the plan's script, which is then to run now."""
    kinds = fields.TIMED if when.names_start else (*fields.TIMED, "number")
    return when.is_given and fields.takes(turn, plan, kinds) and not orders.only_reads(turn, plan)


def due_time(turn: Turn, when: When, waking: bool = False) -> datetime | None:
    """None after asking for the time, or refusing it."""
    if not when.names_start:
        turn.ask("when")
    elif when.repeats and not when.weekdays:
        turn.refuse("no_time", "it repeats by something other than the day")
    elif (moment := when.moment(waking)) is None:
        if when.has_hour:
            turn.refuse("no_time", "there is no such date")
        else:
            turn.ask("what_time")
    elif moment <= when.now:
        turn.refuse("past", "its time has passed")
    else:
        return moment
    return None


def _can_wait(turn: Turn, verdict: Verdict) -> bool:
    """If not, this has refused or asked."""
    steps = [*verdict.run, *verdict.confirm]
    if any(opens_door(turn.hass, step, timeless=True) for step in steps):
        turn.refuse("door_later", "a door is never opened later")
    elif any(step.entity and step.entity.domain == "tool" for step in steps) or verdict.either:
        turn.refuse("unable", "it cannot be kept for later")
    elif verdict.which or not steps:
        reasons = turn.outcome.verdict.reasons + verdict.reasons
        turn.outcome.verdict = replace(verdict, run=[], reasons=reasons)
    else:
        return True
    return False


async def _postpone(
    turn: Turn, verdict: Verdict, due: datetime, said: str, watch: Json | None = None
) -> None:
    verdict.run, verdict.confirm = (
        [_job(turn, part, due, said, watch)] if part else []
        for part in (verdict.run, verdict.confirm)
    )
    await turn.abide(verdict)


def _job(turn: Turn, steps: Sequence[Step], due: datetime, said: str, watch: Json | None) -> Step:
    text = replace(turn.reporter, timeless=True).order(steps)
    job = Job(
        text=text,
        steps=list(map(stored, steps)),
        kind=ACTION,
        caller=turn.caller,
        due=due.isoformat(),
        watch=watch,
        when=said,
    )
    return keeping(turn.kept.jobs, job, "schedule", text, said)


def _limited(turn: Turn, verdict: Verdict, start: datetime, when: When) -> Verdict:
    """With each step set to be undone at the end of its while, if one was said."""
    if (end := when.end(start)) is None and when.names_start == when.is_given:
        return verdict
    steps, refusal = [*verdict.run, *verdict.confirm], Verdict(reasons=verdict.reasons)
    backs = [reversal(turn.hass, turn.at.home, step) for step in steps]
    if end is None or end <= start:
        refusal.refuse("no_time", "its end is not known")
    elif None in backs or verdict.either:
        refusal.refuse("unable", "it could not be taken back")
    elif any(opens_door(turn.hass, step, timeless=True) for back in backs for step in back or ()):
        refusal.refuse("door_later", "to take it back would open a door")
    else:
        lasts = end.timestamp() - start.timestamp()
        run, confirm = (
            [replace(step, lasts=lasts) for step in part] for part in (verdict.run, verdict.confirm)
        )
        return replace(verdict, run=run, confirm=confirm)
    return refusal


def _unplaced(turn: Turn, plan: Plan) -> list[str]:
    """The people and sensors that were named beside an order. It may be meant to wait for one."""
    passive = [e for e in turn.at.recalled.named if e.domain in _WATCHED and not plan.conditions]
    return [name for entity in passive for name in entity.names] if plan.changes else []


def _names_in(turn: Turn) -> list[str]:
    recalled = turn.at.recalled
    return [*recalled.places, *(name for entity in recalled.named for name in entity.names)]
