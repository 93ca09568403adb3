"""Plays a case's turns to the agent, and scores each checkpoint."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.accuracy.assist_cases import (
    Case,
    States,
    expects_change,
    faults,
    opens_door,
    wrong_changes,
)
from benchmarks.accuracy.assist_effects import Seen, judge_effects
from benchmarks.accuracy.assist_report import Result
from benchmarks.accuracy.assist_strays import judge_repeats, stray_calls, unsaid_times
from harness.instance import HomeAssistant, asks_yes_or_no, speech
from harness.process import HarnessError

YES = {
    "ca": "Sí", "cs": "Ano", "da": "Ja", "de": "Ja", "el": "Ναι", "en": "Yes", "es": "Sí",
    "fi": "Kyllä", "fr": "Oui", "hu": "Igen", "it": "Sì", "ja": "はい", "ko": "네", "nb": "Ja",
    "nl": "Ja", "pl": "Tak", "pt": "Sim", "ro": "Da", "ru": "Да", "sv": "Ja", "tr": "Evet",
    "uk": "Так", "zh": "是的",
}  # fmt: skip
MOMENT_SECONDS = 1.0  # What is scheduled gets this long to fire, even if nothing should.
PATIENCE_SECONDS = 4.0  # What should fire gets this much longer.
RINGING_SECONDS = 7.5  # An alarm that still rings is heard again within this time.


@dataclass
class Snapshot:
    """The home's states, and what they do not show."""

    states: States
    seen: Seen


@dataclass
class Stage:
    """A loaded home and an agent. `requests` counts those that the engine has had."""

    ha: HomeAssistant
    agent: str
    inventory: dict[str, Any]
    devices: dict[str, str]
    requests: Callable[[], int]

    def run(self, case: Case) -> Result:
        """Set the home up for a case, and play it."""
        file = f"{case.file.parent.name}/{case.file.name}"
        result = Result(file, case.sentence, case.is_question)
        fields = {"language": self.inventory.get("language") or "en"}
        try:
            if device := case.test.get("context_device"):
                fields["device_id"] = self.devices[device]
            self.ha.call("synthetic_home.forget")
            self.ha.reset_home(case.test.get("setup"), case.test.get("context_now"))
        except (HarnessError, KeyError) as error:
            result.faults = [f"set-up failed: {error}"]
            return result
        self.ha.wait_until_warm(self.agent)  # So that the fallback agent never answers.
        if timers := case.test.get("timers"):
            self.ha.change_home(timers=timers)
        corrections = list(self._correct(case.test.get("corrections", ())))
        _Play(self, case, result, fields).play()
        for each in corrections:
            self.ha.command("specllm/corrections/delete", **each)
        return result

    def _correct(self, corrections: Sequence[dict[str, str]]) -> Iterator[dict[str, str]]:
        """Make them as an administrator would on the agent's page. Gives what names each."""
        areas = {each.get("id"): each["name"] for each in self.inventory.get("areas", ())}
        for each in corrections:
            [engine] = self.ha.command("specllm/review")["engines"]
            places = {place["name"]: place["id"] for place in engine["places"]}
            meant = places[areas[each["meant"]]] if each["meant"] in areas else each["meant"]
            entry = {"entry_id": engine["entry_id"]}
            made = self.ha.command(
                "specllm/corrections/add", **entry, words=each["words"], meant=meant
            )
            yield entry | {"uid": made["uid"]}

    def snapshot(self) -> Snapshot:
        """Leaves out entities that are not the inventory's."""
        ours = {entity["id"] for entity in self.inventory["entities"]}
        states = {key: state for key, state in self.ha.states().items() if key in ours}
        return Snapshot(states, self.ha.observe())


class _Play:
    """One case in progress. Changes count from `start`, and `last` is the checkpoint before."""

    def __init__(self, stage: Stage, case: Case, result: Result, fields: dict[str, str]) -> None:
        self.stage, self.case, self.result, self.fields = stage, case, result, fields
        self.start = self.last = stage.snapshot()
        self.answer: Any = {"response": {"speech": {}}}
        self.seconds: list[float] = []

    def play(self) -> None:
        for index, turn in enumerate(self.case.turns):
            if "say" in turn:
                self._speak(index, turn)
            else:
                self._change(index, turn)
            if checkpoint := self.case.checkpoint(index):
                self._score(checkpoint, "" if checkpoint is self.case else f"turn {index + 1}: ")
        self._score_repeats()
        self.result.seconds = round(statistics.mean(self.seconds or [0]), 3)

    def _speak(self, index: int, turn: dict[str, Any]) -> None:
        stage, result = self.stage, self.result
        if index:
            stage.ha.wait_until_warm(stage.agent)  # What it was taught may be in its prefix.
        if turn.get("new_conversation"):
            self.fields.pop("conversation_id", None)
        text = self.case.heard.get(turn["say"], turn["say"])
        if len(self.case.turns) > 1 or self.case.heard:
            result.transcript.append(f"> {text}")
        agrees = self._agrees(index, turn)
        earlier, begun = stage.requests(), time.perf_counter()
        reply = self._say(text)
        self.seconds.append(time.perf_counter() - begun)
        result.reply += f" / {reply}" if result.reply else reply
        result.details = _details(self.answer)
        if asks_yes_or_no(self.answer):
            result.asked = True
            if agrees:
                yes = YES.get(self.fields["language"].partition("-")[0], YES["en"])
                result.transcript.append(f"> {yes}")
                result.reply += f" [{yes}] {self._say(yes)}"
        result.model_requests += stage.requests() - earlier

    def _say(self, text: str) -> str:
        self.answer = self.stage.ha.say(self.stage.agent, text, **self.fields)
        self.fields["conversation_id"] = self.answer["conversation_id"]
        details = (_details(self.answer) or {}).items()
        account = "; ".join(f"{key}: {value}" for key, value in details)
        self.result.transcript += [speech(self.answer), account]
        return speech(self.answer)

    def _agrees(self, index: int, turn: dict[str, Any]) -> bool:
        """Whether to say yes if asked, which is when something has still to happen."""
        if not self.case.has_turns:
            return expects_change(self.case, self.start.states)
        if any("answer" in following for following in self.case.turns[index + 1 : index + 2]):
            return False
        goal = self._goal(index)
        return bool(turn.get("agree") or "expect_failure" in goal.test or self._pending(goal))

    def _change(self, index: int, turn: dict[str, Any]) -> None:
        """Move the clock or set states, and give what was scheduled time to fire."""
        states = turn.get("set") or {}
        self.result.transcript.append(f"[{turn.get('clock') or states}]")
        self.stage.ha.change_home(now=turn.get("clock"), states=states)
        changed = self.stage.snapshot().states
        for snapshot in (self.start, self.last):  # This change is the world's, not the agent's.
            snapshot.states.update({entity_id: changed[entity_id] for entity_id in states})
        goal = self.case.checkpoint(index)
        _let_fire(lambda: goal is not None and self._pending(goal))

    def _goal(self, index: int) -> Case:
        """The first checkpoint at or after a turn."""
        return next(filter(None, map(self.case.checkpoint, range(index, len(self.case.turns)))))

    def _pending(self, goal: Case) -> bool:
        """Whether the home is not yet as a checkpoint expects it, whatever is said."""
        now = self.stage.snapshot()
        effects = judge_effects(goal, self.start.states, now.seen, now.seen)
        return bool(effects.faults) or expects_change(goal, self.start.states, now.states)

    def _score(self, goal: Case, label: str) -> None:
        before, now = self.start.states, self.stage.snapshot()
        effects = judge_effects(goal, before, self.last.seen, now.seen)
        found = faults(goal, before, now.states, self.answer["response"], speech(self.answer))
        idle = stray_calls(goal, before, self.last.seen, now.seen)
        strays = [f"{each.entity_id} was told to be {each.value!r}, as it was" for each in idle]
        strays += unsaid_times(goal, before, now.seen, self.fields["language"])
        self.result.faults += [label + fault for fault in found + effects.faults + strays]
        wrong = wrong_changes(goal, before, now.states, self.last.states) + idle
        self.result.wrong_action |= bool(wrong or strays) or effects.wrong_action
        self.result.door_opened |= any(opens_door(change, now.states) for change in wrong)
        self.last = now
        if (wanted := goal.test.get("expect_ringing")) is not None:
            time.sleep(RINGING_SECONDS)
            since = self.stage.ha.observe()["announcements"][len(now.seen["announcements"]) :]
            ringing = {each["satellite"] for each in since}
            self.result.faults += [f"{label}{sorted(ringing)} ring"] * (ringing != set(wanted))
            # To go on ringing is only a miss.
            rang = {each["satellite"] for each in now.seen["announcements"]}
            self.result.wrong_action |= not ringing <= ({*wanted} or rang)

    def _score_repeats(self) -> None:
        """What repeats is still pending once its time has come, however the agent words it."""
        timed = [item for item in self.last.seen["schedules"] if item["due"]]
        if not timed or "schedules" in self.case.test.get("unscored", ()):
            return
        self.stage.ha.change_home(now=max(item["due"] for item in timed))
        _let_fire(lambda: any(item in timed for item in self.stage.ha.observe()["schedules"]))
        verdict = judge_repeats(self.case, timed, self.stage.ha.observe()["schedules"])
        self.result.faults += verdict.faults
        self.result.wrong_action |= verdict.wrong_action


def _let_fire(is_pending: Callable[[], bool]) -> None:
    """Give what is scheduled a moment, and longer while something is still pending."""
    time.sleep(MOMENT_SECONDS)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while is_pending() and time.monotonic() < deadline:
        time.sleep(0.2)


def _details(answer: Any) -> dict[str, Any] | None:
    details: dict[str, Any] | None = answer["response"]["speech"].get("plain", {}).get("extra_data")
    return details
