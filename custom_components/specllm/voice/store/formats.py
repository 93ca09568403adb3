"""The schedule and the memory as they are stored. docs/architecture.md has the formats."""

from datetime import datetime

from homeassistant.util import dt as dt_util

from ...api import Json
from ..home.entities import Entity
from ..types import Caller, Condition, Job, Note, Step, When
from .records import Format
from .version_1 import upgrade_job, upgrade_note

MOST_JOBS, MOST_NOTES = 50, 100
LONGEST_NOTE = 255
ACTION, REMINDER, ALARM = "action", "reminder", "alarm"
_CALLER = ("agent_id", "subentry_id", "language", "user_id", "device_id", "satellite_id")


def _write_step(step: Step) -> Json:
    entity = {"entity_id": step.entity.entity_id, "name": step.entity.name} if step.entity else {}
    return entity | {
        "action": step.action,
        "value": step.value,
        "data": step.data,
        "door": step.as_door,
    }


def _read_step(data: Json) -> Step:
    """Its entity has only a name, until it is looked up in the home as it is by then."""
    entity = Entity(data["entity_id"], (data["name"],)) if "entity_id" in data else None
    return Step(data["action"], entity, data["value"], data["data"], as_door=data["door"])


def _write_job(job: Job) -> Json:
    when, watch = job.when, job.when.watch
    return {
        "uid": job.uid,
        "kind": job.kind,
        "text": job.text,
        "caller": {key: getattr(job.caller, key) for key in _CALLER},
        "steps": list(map(_write_step, job.steps)),
        "lasts": job.lasts,
        "due": when.due.isoformat(),
        "spoken": when.spoken,
        "weekdays": list(when.weekdays),
        "watch": watch
        and {
            "entity_ids": list(watch.entity_ids),
            "goal": watch.goal,
            "value": watch.value,
            "aspect": watch.aspect,
            "all": watch.of_all,
        },
    }


def _read_job(data: Json) -> Job:
    watch = (given := data["watch"]) and Condition(
        tuple(given["entity_ids"]), given["goal"], given["value"], given["aspect"], given["all"]
    )
    due = dt_util.as_local(datetime.fromisoformat(data["due"]))
    return Job(
        uid=data["uid"],
        kind=data["kind"],
        text=data["text"],
        caller=Caller(*(data["caller"][key] for key in _CALLER)),
        steps=tuple(map(_read_step, data["steps"])),
        lasts=data["lasts"],
        when=When(due, data["spoken"], tuple(data["weekdays"]), watch),
    )


def _write_note(note: Note) -> Json:
    texts = {key: getattr(note, key) for key in ("uid", "text", "words", "entity_id")}
    return texts | {"steps": list(map(_write_step, note.steps))}


def _read_note(data: Json) -> Note:
    texts = {key: data[key] for key in ("uid", "text", "words", "entity_id")}
    return Note(**texts, steps=tuple(map(_read_step, data["steps"])))


SCHEDULE = Format("schedule", MOST_JOBS, _write_job, _read_job, upgrade_job)
MEMORY = Format("memory", MOST_NOTES, _write_note, _read_note, upgrade_note)
