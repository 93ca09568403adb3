"""A sentence that no template matched: has the model plan it, and sends it the way it must go."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from .check.verdict import CLEAR_YES, Verdict
from .errands import agenda, later, music, notes, orders, questions, timers, undo
from .outcome import Outcome
from .plan import QUESTIONS, Plan, Purpose, Topic
from .recall.text import joined
from .routing import is_plain, may_be_timed, ranked
from .step import Step
from .turn import Turn

MAYBE_YES = 0.3
SURE_TOPIC = 0.55  # Under this share of the kinds that remain, an errand waits for a yes.
WORTH_TRYING = 0.03
BRIEF_REPLY = 32  # In letters. A longer reply to a question is a request of its own.

# Each gives False if the sentence turns out not to be of its kind, having changed nothing.
type Errand = Callable[[Turn, Plan], Awaitable[bool]]

_ERRANDS: dict[Topic, Errand] = {
    Topic.DEVICE: orders.act,
    Topic.IGNORE: orders.refrain,
    Topic.LATER: later.schedule,
    Topic.TIMER: timers.attend,
    Topic.REMIND: agenda.remind,
    Topic.WAKE: agenda.wake,
    Topic.PENDING: agenda.list_pending,
    Topic.CANCEL: agenda.cancel,
    Topic.EVENT: agenda.add_event,
    Topic.PLAY: music.play,
    Topic.UNDO: undo.undo,
    Topic.INSTEAD: undo.correct,
    Topic.REMEMBER: notes.remember,
    Topic.TEACH: notes.teach,
    Topic.FORGET: notes.forget,
    **dict.fromkeys(QUESTIONS, questions.answer),
}
_STARTING = (Topic.LATER, Topic.TIMER, Topic.REMIND, Topic.WAKE, Topic.EVENT, Topic.PLAY)
_RESUMED = (Topic.LATER, Topic.TEACH, Topic.PLAY, Topic.EVENT)


@dataclass(frozen=True)
class Waiting:
    """What the last turn left open: steps that need a yes, or a sentence that lacks a detail."""

    steps: Sequence[Step] = ()
    sentence: str = ""
    outcome: Outcome | None = None


def left_open(turn: Turn) -> Waiting:
    outcome = turn.outcome
    # The planner takes up its own questions about plain orders, from the conversation.
    resumes = outcome.verdict.question or (outcome.verdict.which and outcome.topic in _RESUMED)
    return Waiting(outcome.verdict.confirm, outcome.sentence, outcome if resumes else None)


async def interpret(turn: Turn, waiting: Waiting) -> None:
    """Decide, and act. Raises SpecLLMError."""
    if waiting.steps and await _is_answer(turn, waiting.steps):
        turn.outcome.sentence = waiting.sentence
        return
    turn.declined, turn.outcome.sentence = waiting.steps, turn.at.sentence
    if not turn.model.can_plan:
        turn.outcome.plan = Plan(Purpose.CHAT)
        return
    if waiting.outcome and await _completes(turn, waiting.sentence, waiting.outcome):
        return
    if (plan := await turn.model.planner().plan()) is None:
        return
    turn.outcome.plan = plan
    if plan.purpose is Purpose.ACT and await _is_stray_yes(turn):
        turn.refuse("nothing", "it is a yes, and nothing was asked")
    elif not waiting.steps and await _is_anothers_yes(turn):
        await orders.act_on_question(turn, plan)
    elif not turn.toolbox.sees_home or is_plain(turn, plan):
        await orders.act(turn, plan)
    else:
        await _route(turn, plan)


async def _route(turn: Turn, plan: Plan) -> None:
    outcome, left, was_sure = turn.outcome, 1.0, turn.sure
    outcome.topics = ranked(turn, plan, await turn.model.judge.topics())
    tried = [topic for topic, share in outcome.topics.items() if share >= WORTH_TRYING]
    if may_be_timed(turn, plan):
        tried = list(dict.fromkeys([Topic.LATER, *tried]))
    for topic in tried:
        share = outcome.topics[topic]
        # Orders to devices have doubts of their own.
        clear = share >= SURE_TOPIC * left or topic in (Topic.DEVICE, Topic.LATER)
        # What the planner took for a story or a question starts nothing unasked.
        clear &= plan.purpose is Purpose.ACT or topic not in _STARTING
        outcome.topic, turn.sure = topic, was_sure and clear
        if await _ERRANDS[topic](turn, plan):
            return
        outcome.verdict = Verdict(reasons=outcome.verdict.reasons)
        # An order that could not be made out is no reason to take it for an alarm.
        left -= share * (topic not in (Topic.DEVICE, Topic.LATER))
    outcome.topic, turn.sure = None, was_sure
    if plan.hint:
        turn.refuse("unable", "it is no request that the agent knows")
    elif not await orders.act(turn, plan):
        await questions.answer(turn, plan)


async def _completes(turn: Turn, earlier: str, asked: Outcome) -> bool:
    """Take the sentence as the detail that the last one lacked, if it supplies that."""
    assert asked.plan
    topic = asked.topic or Topic.DEVICE
    offered = asked.verdict.which
    foreign = [entity for entity in turn.at.recalled.named if offered and entity not in offered]
    if not foreign and len(joined(turn.at.sentence)) <= BRIEF_REPLY:
        whole = await turn.hearing(f"{earlier.rstrip('.!。')} {turn.at.sentence}")
        outcome = turn.outcome
        outcome.plan, outcome.topic, outcome.topics = asked.plan, topic, asked.topics
        await _ERRANDS[topic](whole, asked.plan)
        if outcome.results or outcome.verdict.confirm:
            return True
        if outcome.verdict.question not in ("", asked.verdict.question):
            outcome.sentence = whole.at.sentence
            return True
        turn.outcome = Outcome(sentence=turn.at.sentence)
    # It may still be a choice of device, which the planner would take for an order for now.
    turn.sure = not offered or bool(foreign)
    return False


async def _is_answer(turn: Turn, waiting: Sequence[Step]) -> bool:
    """Whether the sentence is a yes to the waiting steps, or too near one to mean much else."""
    yes = await turn.model.judge.agrees()
    turn.outcome.verdict.reasons.append(f"the reply is a yes: {yes:.2f}")
    if yes >= CLEAR_YES:
        await turn.run(waiting)
    elif yes >= MAYBE_YES:
        turn.outcome.verdict.confirm = list(waiting)
    return yes >= MAYBE_YES


async def _is_stray_yes(turn: Turn) -> bool:
    """Given a yes to no question, the model makes an order out of the earlier turns."""
    at = turn.at
    if not turn.model.past or at.asked or at.recalled.likely or at.recalled.places:
        return False
    return await turn.model.judge.agrees() >= CLEAR_YES


async def _is_anothers_yes(turn: Turn) -> bool:
    """Someone else's question, such as an automation's, holds the order."""
    return bool(turn.at.asked) and await turn.model.judge.agrees() >= CLEAR_YES
