"""Weighs what kind of request a sentence is, from two of the model's opinions and from the facts.

Asked to choose among so many kinds, a small model is wrong about one time in five. Its plan, which
knows the home, errs in other ways, and some kinds are simply impossible at the moment.
"""

import re
from collections.abc import Mapping

from .actions import action_for
from .check.soundness import Soundness, soundness
from .kinds import kinds_of
from .model import calls
from .plan import QUESTIONS, Plan, Purpose, Topic
from .recall.text import contains, has_word, joined
from .turn import Turn

PLAIN = 0.9  # From these odds, a plan's order needs no closer look.
UNLIKELY = 0.08  # The weight of a kind that something speaks against.
_MAYBE_LATER = 0.05
_FAVOUR = 0.6  # Added to the odds of a kind that something speaks for.
_FEW_LETTERS = 20
_FLOOR = 0.004  # The odds of a kind that is not among the model's likeliest tokens.

_TIMED = {Topic.LATER, Topic.REMIND, Topic.WAKE, Topic.EVENT, Topic.CANCEL}
_MEMORY = {Topic.REMEMBER, Topic.TEACH, Topic.FORGET}
_SECOND_THOUGHTS = {Topic.UNDO, Topic.INSTEAD, Topic.CANCEL, Topic.FORGET}
# The kinds for which the planner is apt to write each call.
_FITTING = {
    calls.SET: {Topic.DEVICE, Topic.LATER, Topic.INSTEAD, Topic.TEACH},
    calls.ONLY_IF: {Topic.DEVICE, Topic.LATER, Topic.TEACH},
    calls.LATER: {*_TIMED, Topic.TEACH, Topic.FORECAST, Topic.AGENDA},
    calls.TIMER: {*_TIMED, Topic.TIMER, Topic.PENDING},
    calls.REMIND: {*_TIMED - {Topic.LATER}, *_MEMORY, Topic.PENDING, Topic.NOTES},
    calls.REMEMBER: {*_MEMORY, Topic.REMIND, Topic.NOTES, Topic.EVENT},
    calls.UNDO: _SECOND_THOUGHTS,
    calls.RUN: {Topic.DEVICE, Topic.LATER, Topic.PLAY, Topic.TEACH, Topic.REMIND, *QUESTIONS},
    calls.QUESTION: {*QUESTIONS, Topic.PENDING, Topic.TIMER},
    calls.CHAT: {*QUESTIONS, Topic.PENDING, Topic.REMEMBER, Topic.PLAY},
    calls.IGNORE: {Topic.IGNORE, *_SECOND_THOUGHTS, *_MEMORY},
}


def is_plain(turn: Turn, plan: Plan) -> bool:
    """Whether it is surely an order to devices for now, so that it can run without delay."""
    if plan.purpose is not Purpose.ACT or plan.hint or plan.tools or plan.conditions:
        return False
    # A title, an event, a correction or a time can hide behind these.
    if turn.deeds and turn.deeds[-1].is_fresh:
        return False
    if plan.plainness < PLAIN or _has_spare_number(turn, plan) or _also_fitting(turn, plan):
        return False
    return soundness(turn.hass, plan, turn.at) is Soundness.SOUND


def may_be_timed(turn: Turn, plan: Plan) -> bool:
    """Whether to look first for an order with a time, before the likeliest kind.

    The model takes "the lamp at seven" for an alarm or an event, or overlooks the time.
    """
    likeliest, recalled = turn.outcome.likeliest, turn.at.recalled
    if likeliest in (Topic.WAKE, Topic.EVENT) and plan.hint == calls.LATER:
        return any(action_for("on", entity) or entity.is_door for entity in recalled.likely)
    if plan.purpose is not Purpose.ACT or likeliest is not Topic.DEVICE:
        return False
    rival = turn.outcome.topics[Topic.LATER] >= _MAYBE_LATER
    return bool(rival or plan.hint or plan.conditions or plan.kept or _has_spare_number(turn, plan))


def is_to_player(turn: Turn, plan: Plan) -> bool:
    players = turn.at.home.of(("media_player",))
    words = [word for entity in players for word in (*entity.names, *kinds_of(entity))]
    return any(contains(word, change.target.name) for change in plan.changes for word in words)


def _has_spare_number(turn: Turn, plan: Plan) -> bool:
    written = str([call.arguments for call in plan.written])
    return any(number not in written for number in re.findall(r"\d+", turn.at.sentence))


def ranked(turn: Turn, plan: Plan, odds: Mapping[Topic, float]) -> dict[Topic, float]:
    """The share of each kind, the likeliest first."""
    favoured, impossible = _favoured(turn), _impossible(turn)
    fitting, against = _fitting(turn, plan) | favoured, _spoken_against(turn, plan) - favoured
    weights = {
        topic: (odds.get(topic, 0) + _FLOOR + _FAVOUR * (topic in favoured))
        * (1 if topic in fitting else UNLIKELY)
        * (UNLIKELY if topic in against else 1)
        for topic in Topic
        if topic not in impossible
    }
    total = sum(weights.values())
    return {topic: weights[topic] / total for topic in sorted(weights, key=lambda t: -weights[t])}


def _also_fitting(turn: Turn, plan: Plan) -> set[Topic]:
    goals = {change.goal for change in plan.changes}
    home = turn.at.home
    topics = _favoured(turn) & {Topic.TIMER}
    if "playing" in goals or (
        is_to_player(turn, plan) and goals & {"on", "started", "add", calls.OTHER}
    ):
        topics.add(Topic.PLAY)
    calendars = {name for entity in home.of(("calendar",)) for name in (*entity.names, "calendar")}
    if calendars and ("add" in goals or any(c.target.name in calendars for c in plan.changes)):
        topics.add(Topic.EVENT)
    jobs = turn.kept.jobs.records.values()
    if any(entity.name in job.text for job in jobs for entity in turn.at.recalled.named):
        topics.add(Topic.CANCEL)
    if "add" in goals:
        topics |= {Topic.REMIND, Topic.REMEMBER}
    return topics


def _fitting(turn: Turn, plan: Plan) -> set[Topic]:
    """An order that fits nothing in the home says only that something is to be done."""
    first = plan.hint or (calls.RUN if plan.tools else plan.written[0].name)
    fitting = _FITTING[first] | _also_fitting(turn, plan)
    if first == calls.SET:
        fit = soundness(turn.hass, plan, turn.at)
        fitting |= set(Topic) - QUESTIONS if fit is Soundness.BROKEN else set()
        if fit is Soundness.DOUBTFUL:
            fitting |= {Topic.UNDO, Topic.PLAY} if is_to_player(turn, plan) else {Topic.UNDO}
    if first in (calls.REMIND, calls.REMEMBER) and not turn.at.has_question_mark:
        fitting -= {Topic.NOTES}
    return fitting


def _favoured(turn: Turn) -> set[Topic]:
    """A few words may go on from the last question, as "and Sunday?" does."""
    at, past, topics = turn.at, turn.model.past, set()
    brief = at.has_question_mark and len(joined(at.sentence)) <= _FEW_LETTERS
    if brief and past and past[-1].topic in QUESTIONS:
        topics.add(Topic(past[-1].topic))
    word = turn.book.timer
    in_a_name = any(has_word(name, word) for entity in at.recalled.named for name in entity.names)
    if has_word(at.sentence, word) and not in_a_name:
        topics.add(Topic.TIMER)
    return topics


def _spoken_against(turn: Turn, plan: Plan) -> set[Topic]:
    at, topics = turn.at, set()
    if devices := [e for e in at.recalled.named if action_for("on", e) or e.is_door]:
        topics |= {Topic.WAKE, Topic.ONLINE, Topic.EVENT}
    if devices or at.recalled.places:
        topics |= {Topic.TIMER} if plan.hint != calls.TIMER else set()
    if any(entity.domain == "todo" for entity in at.recalled.named):
        topics |= {Topic.EVENT, Topic.PENDING, Topic.REMIND, Topic.REMEMBER}
    if Topic.TIMER in _favoured(turn) and not at.recalled.named:
        topics.add(Topic.DEVICE)
    if not turn.kept.jobs.records:
        topics.add(Topic.CANCEL)
    if not turn.kept.notes.records:
        topics |= {Topic.FORGET, Topic.NOTES}
    return topics


def _impossible(turn: Turn) -> set[Topic]:
    return set() if turn.model.past else {Topic.INSTEAD}
