"""Turns the records that release 40af980 stored into today's."""

from datetime import datetime

from ...client.api import Json

_KELVIN = {"warm": 2700.0, "warm white": 2700.0, "cool white": 5000.0, "daylight": 6500.0}
_LEVELS = {"level": "set", "higher": "raise", "lower": "lower"}
# A step never passes an entity's bounds, so one of this size ends at them.
_ALL_THE_WAY = {"maximum": "raise", "minimum": "lower"}
_FAR = 1e9
# The states that a job could wait for, by the goal that now stands for each.
_GOALS = {
    word: goal
    for goal, words in {
        "on": "on,running,cleaning,mowing,wet,detected,opening",
        "off": "off,idle,stopped,standby,dry,finished,done,complete,completed,clear",
        "open": "open",
        "close": "closed",
        "lock": "locked",
        "unlock": "unlocked",
        "resume": "playing",
        "pause": "paused",
        "dock": "docked",
        "home": "home,at home",
        "away": "away,not home",
    }.items()
    for word in words.split(",")
}
_NEGATED = {"on": "off", "open": "close", "lock": "unlock", "home": "away", "resume": "pause"}
_NEGATED |= {back: there for there, back in _NEGATED.items()}


def upgrade_job(job: Json) -> Json:
    kept = {key: job[key] for key in ("uid", "kind", "text", "caller", "due", "weekdays")}
    lasts = max((step["lasts"] for step in job["steps"]), default=0)
    steps, watch = list(map(_step, job["steps"])), job["watch"] and _watch(job["watch"])
    # It did not record whether a length was said. An alarm, or what repeats, is a clock time.
    is_clock = job["kind"] == "alarm" or job["weekdays"]
    wall = datetime.fromisoformat(job["due"]).replace(tzinfo=None)
    kept["wall"] = wall.isoformat() if is_clock else None
    return kept | {"steps": steps, "lasts": lasts, "spoken": job["when"], "watch": watch}


def upgrade_note(note: Json) -> Json:
    return note | {"steps": list(map(_step, note["steps"]))}


def _step(step: Json) -> Json:
    action, goal, value, data = step["action"]["name"], step["goal"], step["value"], step["data"]
    entity_id, name = step["entity"]
    if step["call"]:
        data = step["call"][1]
    elif action == "set":
        action, value = (_LEVELS[goal], value) if goal in _LEVELS else (_ALL_THE_WAY[goal], _FAR)
    elif action in ("mode", "option"):
        action, value, data = "option", value or goal, data or {"hvac_mode": goal}
    elif action == "color" and isinstance(value, str):
        value = _KELVIN.get(value.casefold(), value.casefold().replace(" ", ""))
    named = {"entity_id": entity_id, "name": name}
    return named | {"action": action, "value": value, "data": data or {}, "door": False}


def _watch(watch: Json) -> Json:
    word = watch["state"].casefold().replace("_", " ")
    goal, value = _GOALS.get(word) or _NEGATED.get(_GOALS.get(word.removeprefix("not "), "")), None
    if watch["above"] is not None or watch["below"] is not None:
        goal, value = ("down", watch["below"]) if watch["above"] is None else ("up", watch["above"])
    elif goal is None:
        goal, value = "is", watch["state"]
    return {
        "entity_ids": watch["entity_ids"],
        "goal": goal,
        "value": value,
        "aspect": "none",
        "all": False,
    }
