"""The schedule, the memory and the corrections on disk. docs/architecture.md has the formats."""

from dataclasses import asdict
from datetime import date, datetime

import voluptuous as vol
from homeassistant.helpers import config_validation as cv

from ...client.api import Json
from ..home.entities import Entity
from ..types import Caller, Condition, Correction, Job, Note, Step, When
from .records import Format
from .version_1 import upgrade_job, upgrade_note

MOST_JOBS, MOST_NOTES, MOST_CORRECTIONS = 50, 100, 200
MOST_STEPS, MOST_SKIPPED = 500, 31  # Of a routine, and of a repeat.
SHORTEST_REPEAT = 300  # In seconds.
LONGEST_NOTE = 255
ACTION, REMINDER, ALARM = "action", "reminder", "alarm"
SNOOZED = "-snoozed"  # Ends the ID of a snooze, for which there is always room.
_CALLER = ("agent_id", "subentry_id", "language", "user_id", "device_id", "satellite_id")

_VALUE = vol.Any(None, str, int, float)
_STEPS = [
    {
        vol.Inclusive("entity_id", "entity"): cv.entity_id,
        vol.Inclusive("name", "entity"): str,
        "action": str,
        "value": _VALUE,
        "data": dict,
        "door": bool,
    }
]
_WATCH = {"entity_ids": [cv.entity_id], "goal": str, "value": _VALUE, "aspect": str, "all": bool}
_JOB = vol.Schema(
    dict.fromkeys(("uid", "text", "due", "spoken"), str)
    | {
        "kind": vol.In((ACTION, REMINDER, ALARM)),
        "caller": dict.fromkeys(_CALLER[:3], str) | dict.fromkeys(_CALLER[3:], vol.Maybe(str)),
        "steps": _STEPS,
        "lasts": vol.All(vol.Any(int, float), vol.Range(0, 1e9)),
        "wall": vol.Maybe(str),
        "weekdays": [vol.In(range(7))],
        "watch": vol.Maybe(_WATCH),
        **dict.fromkeys(("missed", "paused", "recurs"), bool),
        "every": vol.Any(0, vol.All(vol.Any(int, float), vol.Range(SHORTEST_REPEAT, 4e9))),
        "sun": vol.Maybe(vol.ExactSequence([vol.In(("rise", "set")), vol.Range(-86400, 86400)])),
        "skipped": [str],
    },
    extra=vol.ALLOW_EXTRA,
)
_TEXTS = ("uid", "text", "words", "entity_id")
_NOTE = vol.Schema(
    dict.fromkeys(_TEXTS, str) | {"steps": _STEPS, "alias": bool}, extra=vol.ALLOW_EXTRA
)
_CORRECTION = vol.Schema(dict.fromkeys(("uid", "words", "meant", "sentence"), str), required=True)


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
        "wall": when.wall and when.wall.isoformat(),
        "missed": job.is_missed,
        "paused": job.is_paused,
        "every": when.every,
        "recurs": when.recurs,
        "sun": when.sun and list(when.sun),
        "skipped": [day.isoformat() for day in when.skipped],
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
    data = _JOB(data)
    watch = (given := data["watch"]) and Condition(
        tuple(given["entity_ids"]), given["goal"], given["value"], given["aspect"], given["all"]
    )
    due, wall = _moment(data["due"]), _moment(data["wall"]) if data.get("wall") else None
    return Job(
        uid=data["uid"],
        kind=data["kind"],
        text=data["text"],
        caller=Caller(*(data["caller"][key] for key in _CALLER)),
        steps=tuple(map(_read_step, data["steps"])),
        lasts=data["lasts"],
        when=When(
            due,
            data["spoken"],
            tuple(data["weekdays"]),
            watch or None,
            wall,
            every=data.get("every", 0),
            recurs=data.get("recurs", False),
            sun=(sun[0], sun[1]) if (sun := data.get("sun")) else None,
            skipped=tuple(map(date.fromisoformat, data.get("skipped", ()))),
        ),
        is_missed=data.get("missed", False),
        is_paused=data.get("paused", False),
    )


def _moment(text: str) -> datetime:
    """One at the very end of the calendar could not be reckoned with."""
    moment = datetime.fromisoformat(text)
    vol.Range(1900, 9000)(moment.year)
    return moment


def _write_note(note: Note) -> Json:
    texts = {key: getattr(note, key) for key in _TEXTS}
    return texts | {"steps": list(map(_write_step, note.steps)), "alias": note.is_alias}


def _read_note(data: Json) -> Note:
    texts = {key: _NOTE(data)[key] for key in _TEXTS}
    return Note(
        **texts, steps=tuple(map(_read_step, data["steps"])), is_alias=data.get("alias", False)
    )


SCHEDULE = Format(
    "schedule",
    2,
    MOST_JOBS,
    _write_job,
    _read_job,
    upgrade_job,
    lambda job: not (job.is_missed or job.uid.endswith(SNOOZED)),
)
MEMORY = Format("memory", 2, MOST_NOTES, _write_note, _read_note, upgrade_note)
CORRECTIONS = Format[Correction](
    "corrections", 1, MOST_CORRECTIONS, asdict, lambda data: Correction(**_CORRECTION(data))
)
