"""Orders for now: to devices, scripts and other integrations' tools."""

from dataclasses import replace

from ...api import Json
from ..check.conditions import holds
from ..check.scripts import changes_nothing
from ..check.soundness import Soundness, soundness
from ..check.verdict import Verdict
from ..model import calls
from ..model.messages import calling, user
from ..model.routines import async_choose, routines
from ..outcome import tool_answers
from ..plan import ABOUT_THE_HOME, Call, Change, Plan, Purpose, Target, Topic
from ..toolbox import script_of
from ..turn import Turn
from . import fields

MOST_ROUNDS = 3  # Of a tool that answers, and another call that uses the answer.
MAYBE_AN_ORDER = 0.25  # From these odds, a sentence that was taken for talk gets a second look.
SURELY_AN_ORDER = 0.7
MAYBE_A_QUESTION = 0.3
LIKELY_ROUTINE, SURE_ROUTINE = 0.5, 0.8


async def act(turn: Turn, plan: Plan) -> bool:
    if plan.purpose is not Purpose.ACT:
        return await reconsider(turn, plan)
    plan = await with_routine(turn, plan)
    if (
        plan.hint
    ):  # The planner saw something other than a plain order, and the closer look did not.
        return not (await turn.when()).is_given and await _offer(turn, plan)
    asking = sum(turn.outcome.topics.get(topic, 0) for topic in ABOUT_THE_HOME)
    named = {name for entity in turn.at.home.of(("script", "scene")) for name in entity.names}
    runs = plan.tools or any(change.target.name in named for change in plan.changes)
    turn.sure &= not runs or asking < MAYBE_A_QUESTION
    # A time was found, and could not be kept to. A script may have a field for it.
    turn.sure &= not (plan.changes and turn.has_heard_a_time)
    await pursue(turn, plan)
    return True


async def with_routine(turn: Turn, plan: Plan) -> Plan:
    """The plan, or in place of one that fits badly, the script or scene that is made for this."""
    if not turn.toolbox.sees_home or not routines(turn.toolbox) or plan.written[1:]:
        return plan
    fit = soundness(turn.hass, plan, turn.at) if plan.changes else Soundness.BROKEN
    if plan.conditions or fit is Soundness.SOUND:
        return plan
    tools = filter(None, (turn.toolbox.others.get(call.name) for call in plan.tools))
    if not all(map(script_of, tools)):
        return plan
    entity, odds = await async_choose(turn.model.engine, turn.toolbox, turn.at.sentence)
    if entity is None:
        return plan
    turn.outcome.verdict.reasons.append(f"the routine: {entity.name} {odds:.2f}")
    if odds < (LIKELY_ROUTINE if fit is Soundness.BROKEN else SURE_ROUTINE):
        return plan
    if name := turn.toolbox.name_of(entity.entity_id):
        call = Call(name, {})
        scripted = Plan(Purpose.ACT, tools=(call,), written=(call,))
        return plan if only_reads(turn, scripted) else scripted
    change = Change(Target(entity.name, entity.area, entity.domain), "on")
    return Plan(Purpose.ACT, (change,), written=(calls.write(change),))


async def reading_routine(turn: Turn) -> Plan | None:
    """For a question that nothing else answers, a script that does so and changes nothing."""
    if not any(changes_nothing(turn.hass, tool) for tool in turn.toolbox.others.values()):
        return None
    entity, odds = await async_choose(turn.model.engine, turn.toolbox, turn.at.sentence)
    call = Call(turn.toolbox.name_of(entity.entity_id) if entity else "", {})
    plan = Plan(Purpose.ACT, tools=(call,), written=(call,))
    is_local = turn.outcome.topic is not Topic.FORECAST  # It would give our weather for any town.
    return plan if is_local and odds >= SURE_ROUTINE and only_reads(turn, plan) else None


async def refrain(turn: Turn, plan: Plan) -> bool:
    """The planner has more examples of what is no order, so it has the last word."""
    if plan.purpose is Purpose.NOTHING:
        await reconsider(turn, plan)
    elif plan.hint:
        turn.refuse("nothing", "nothing is wanted")
    return plan.purpose is Purpose.NOTHING or bool(plan.hint)


async def reconsider(turn: Turn, plan: Plan) -> bool:
    """For what the planner took for talk or a question. Whether something came of it."""
    likely = turn.outcome.topics.get(Topic.DEVICE, 0) >= SURELY_AN_ORDER
    maybe = likely or plan.odds.get(Purpose.ACT, 0) >= MAYBE_AN_ORDER
    offered = maybe and not turn.declined and not plan.changes and await _offer(turn, plan)
    return offered or plan.purpose is Purpose.NOTHING


async def act_on_question(turn: Turn, plan: Plan) -> None:
    if plan.purpose is Purpose.ACT and not plan.hint:
        await pursue(turn, plan)
    elif order := await turn.model.planner().plan_as_order(replace(plan, odds={})):
        await pursue(turn, order)


async def pursue(turn: Turn, plan: Plan) -> None:
    """Follow a plan, and the next one for as long as a tool's answer may lead to another."""
    sequel: list[Json] = []
    notes: list[str] = []
    outcome = turn.outcome
    for rounds_left in reversed(range(MOST_ROUNDS)):
        earlier = len(outcome.results)
        if not (filled := await fields.fill(turn, plan, notes)):
            return
        await turn.follow(filled)
        answers = tool_answers(outcome.results[earlier:])
        # A script's answer is for the speaker. Only other tools come in chains.
        chained = any(r.step.entity and r.step.entity.domain == "tool" for r in outcome.results)
        if not (answers and chained and rounds_left) or outcome.asks:
            return
        sequel += (calling(plan.written), user(answers))
        notes.append(answers)
        following = await turn.model.planner().plan(sequel)
        if not following or not (following.tools or following.changes):
            return
        done = {call.name for call in plan.tools}
        tools = tuple(call for call in following.tools if call.name not in done)
        if following.written == plan.written or not (tools or following.changes):
            return
        plan = replace(following, tools=tools)


def only_reads(turn: Turn, plan: Plan) -> bool:
    """Whether all that a plan calls is tools that change nothing."""
    tools = [turn.toolbox.others.get(call.name) for call in plan.tools]
    reading = [tool and changes_nothing(turn.hass, tool) for tool in tools]
    return bool(tools) and all(reading) and not plan.changes


def conditions_hold(turn: Turn, plan: Plan) -> bool:
    conditions = [holds(turn.hass, c, turn.at) for c in plan.conditions]
    return bool(conditions) and all(conditions)


async def _offer(turn: Turn, first: Plan) -> bool:
    """Put the model's second attempt to the speaker, if it gets through the check."""
    outcome = turn.outcome
    guess = await turn.model.planner().plan_as_order(first)
    if guess and (guess := await fields.fill(turn, guess)):
        await turn.follow(replace(guess, guessed=True))
    if outcome.verdict.confirm or outcome.results:
        return True
    outcome.plan, outcome.verdict = first, Verdict(reasons=outcome.verdict.reasons)
    return False
