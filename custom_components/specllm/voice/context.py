"""All that the stages may know about a turn, before any has decided what its sentence means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from babel.core import get_global
from homeassistant.core import Context, HomeAssistant, State
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from .act.ringer import Ringer
from .home.entities import Entity, Home, Place
from .link.reader import Kinds, Reader
from .say.chat_log import PastTurn
from .say.phrasebook import Phrasebook
from .store.records import RecordStore
from .types import Caller, Job, Note, Outcome, Plan, Step, UndoRecord

MOST_UNDOS = 5
_TRACELESS = ("read", "silence")


@dataclass(frozen=True)
class Dialogue:
    """What a conversation's earlier turns left behind."""

    turn_id: str = ""  # That of the last turn in the chat log.
    last: Outcome | None = None
    undoable: tuple[UndoRecord, ...] = ()  # The latest is last.
    notes: str = ""  # What the automation that began the conversation has to add.
    anothers_question: str = ""  # One that an automation or another agent has just asked.

    @property
    def asked(self) -> str | None:
        """The open question, as the reader names it."""
        if self.last and (question := self.last.verdict.allowed.question):
            return question.span
        return "yes_or_no" if self.anothers_question or (self.last and self.last.offered) else None

    def after(self, turn_id: str, outcome: Outcome) -> Dialogue:
        """An undoing leaves no record, so that to undo again goes further back."""
        undone, records = outcome.verdict.allowed.undoes, list(self.undoable)
        done = [
            each
            for each in outcome.results
            if not each.problem and each.step.action not in _TRACELESS
        ]
        if undone and records:
            keys, held = {step.key for step in undone.steps}, outcome.verdict.held or Plan()
            done = [each for each in done if each.step.key not in keys]
            # What waits for a yes stays, and so does what this user may not undo.
            ran = {each.step.key for each in outcome.results}
            is_whole = bool(ran or not undone.steps) and not held.steps and not held.undoing
            left = tuple(step for step in records.pop().steps if step.key not in ran)
            records += [] if is_whole else [UndoRecord(left)]
        if done:
            steps = tuple(step for each in reversed(done) for step in each.undo or ())
            lost = (each.step for each in done if each.undo is None)
            names = (s.entity.name if s.entity and not s.when else str(s.value or "") for s in lost)
            records.append(UndoRecord(steps, tuple(names)))
        return Dialogue(turn_id, outcome, tuple(records[-MOST_UNDOS:]), self.notes)


@dataclass(frozen=True)
class TurnContext:
    hass: HomeAssistant
    origin: Context  # Home Assistant's record of who caused a change.
    caller: Caller
    home: Home
    kinds: Kinds
    phrasebook: Phrasebook
    jobs: RecordStore[Job]
    notes: RecordStore[Note]
    room: Place | None = None  # Where the speaker stands.
    recent: tuple[Entity, ...] = ()  # What the last turn acted on, read or offered.
    dialogue: Dialogue = field(default_factory=Dialogue)
    ringer: Ringer = field(default_factory=Ringer)
    reader: Reader | None = None
    is_admin: bool = False  # The speaker is a user, and an administrator.

    def resuming(
        self, dialogue: Dialogue, past: Sequence[PastTurn], notes: str | None
    ) -> TurnContext:
        """What the last turn left open counts only if no other has come between."""
        before = past[-1] if past else PastTurn()
        last = dialogue.last if dialogue.turn_id == before.turn_id else None
        question = "" if last else before.question
        dialogue = replace(
            dialogue, last=last, notes=notes or dialogue.notes, anothers_question=question
        )
        ids = [entity.entity_id for entity in last.entities] if last else []
        return replace(
            self, recent=tuple(self.home.find(ids or before.entity_ids)), dialogue=dialogue
        )

    @property
    def country(self) -> str:
        """The home's, or else the one that its language and units suggest. This reads a file."""
        config, (code, _, region) = self.hass.config, self.caller.language.partition("-")
        if config.country or len(region) == 2:
            return config.country or region.upper()
        if code == "en":
            return "US" if config.units is US_CUSTOMARY_SYSTEM else "GB"
        return str(get_global("likely_subtags").get(code, "")).rpartition("_")[2]

    def state(self, entity: Entity) -> State:
        return self.hass.states.get(entity.entity_id) or State(entity.entity_id, "unavailable")

    def revived(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        """Kept steps, with their entities as they are now. The gate stops one that is gone."""
        known = self.home.by_id
        return tuple(
            replace(s, entity=s.entity and known.get(s.entity.entity_id, s.entity)) for s in steps
        )

    def may_be_door(self, entity: Entity) -> bool:
        """A cover with no device class may be one, unless the reader takes it for a blind."""
        is_unknown = entity.domain == "cover" and not entity.device_class
        return entity.is_door or (is_unknown and entity.entity_id not in self.kinds.shades)

    def is_light(self, entity: Entity) -> bool:
        """A switch is one if the reader takes it for a lamp."""
        is_lamp = entity.domain == "switch" and entity.entity_id in self.kinds.lights
        return is_lamp or entity.domain == "light"
