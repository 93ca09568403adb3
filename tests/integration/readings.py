"""Scripted readings, in the form that the engine's reader gives them.

A test says what the words are. They are linked by exact names and a few words for kinds, so that no
test depends on what the shipped reader has learned.
"""

from dataclasses import dataclass, field

_KINDS = {
    "light": "light", "door": "lock garage gate door", "window": "window", "music": "media_player",
    "speaker": "media_player", "blind": "blind", "curtain": "curtain", "vacuum": "vacuum",
    "list": "todo", "fan": "fan", "thermostat": "climate",
}  # fmt: skip
_DEVICES = {"it": "it", "them": "it", "everything": "everything", "other one": "other"}
_DEVICES |= {"light": "light", "vacuum": "vacuum", "thermostat": "climate"}
_SCOPES = {"here": "here", "everywhere": "everywhere"}
_MEASURED = ("value", "time", "end", "length", "repeat", "which")


@dataclass(frozen=True)
class Clause:
    goal: str
    aspect: str
    role: str
    spans: dict
    device: str | None
    links: dict | None
    unreadable: str | None


@dataclass(frozen=True)
class Reading:
    kind: str
    clauses: tuple = ()
    sure: float = 0.99
    rivals: dict = field(default_factory=dict)


def clause(goal="none", target=None, *, aspect="none", role="do", **spans):
    """Each span is its words, a list of them, or its fields. A value may be a bare number.

    `device` is the kind that the target's words name, and `links` are given in place of its own.
    """
    more = [spans.pop(key, None) for key in ("device", "links", "unreadable")]
    return Clause(goal, aspect, role, ({"target": target} if target else {}) | spans, *more)


def read(kind, *clauses, sure=0.99, rivals=None, **spans):
    """With `spans`, it has one clause of them."""
    return Reading(kind, (*clauses, *([clause(**spans)] if spans else [])), sure, rivals or {})


def order(*args, sure=0.99, **spans):
    kind = "later" if spans.keys() & {"time", "length", "end", "repeat"} else "device"
    return Reading(kind, (clause(*args, **spans),), sure)


def as_json(reading, text, home):
    clauses = [_clause(each, text, home) for each in reading.clauses]
    return {
        "kind": reading.kind,
        "confidence": reading.sure,
        "words_confidence": reading.sure,
        "sure": reading.sure > 0.9,
        "kinds": {reading.kind: reading.sure} | reading.rivals,
        "odds": {"kind": reading.sure},
        "clauses": clauses,
        "home": "home-1",
    }


def _clause(given, text, home):
    spans, fields = [], {}
    for name in sorted(given.spans, key=lambda name: "place" not in name):
        said = given.spans[name]
        if name in _MEASURED and not isinstance(said, str):
            numbered = {"seconds" if name == "length" else "number": said}
            fields[name] = said if isinstance(said, dict) else numbered
            said = " ".join(map(str, fields[name].values()))
        for words in said if isinstance(said, list) else [said]:
            span = {"name": name, "text": words, "meaning": {}, "links": [], "fits": {}}
            span["start"] = text.casefold().find(words.casefold())
            if "place" in name:
                span |= _place(words, home)
            elif "target" in name:
                places = [s for s in spans if s["name"] == name.replace("target", "place")]
                span |= _target(words, home, places, given if name == "target" else None)
            elif name == "quantity":
                span["meaning"] = {"quantifier": "any" if words == "any" else "all"}
            spans.append(span)
    labels = {"role": given.role, "goal": given.goal, "aspect": given.aspect}
    start, end = (0, text.index(",")) if given.role != "do" and "," in text else (0, len(text))
    parts = {"spans": spans, "fields": fields, "unreadable": given.unreadable}
    return labels | parts | {"start": start, "end": end}


def _is_named(item, words):
    return words.casefold() in [name.casefold() for name in (item["name"], *item["aliases"])]


def _links(ids):
    found = [{"id": each, "odds": 0.99 / len(ids)} for each in ids[:12]]
    return [*found, {"id": None, "odds": 0.01 if ids else 1}]


def _place(words, home):
    if (scope := "here" if words.startswith("my ") else words) in _SCOPES:
        return {"meaning": {"scope": scope}}
    ids = [each["id"] for each in (*home["areas"], *home["floors"]) if _is_named(each, words)]
    return {"meaning": {"scope": "area"}, "links": _links(ids)}


def _target(words, home, places, given):
    entities = home["entities"]
    fitting = [each for each in entities if _is_named(each, words)]
    word = words if fitting else words.removesuffix("s")
    kinds = [] if fitting else _KINDS.get(word, "").split()
    for each in entities:
        is_vague = each["id"].startswith("cover.") and word in each["name"].casefold()
        if {each["id"].partition(".")[0], each["device_class"]} & {*kinds} or (kinds and is_vague):
            fitting.append(each)
    device = (given and given.device) or _DEVICES.get(word, "appliance")
    meaning = {"device": device, "plural": "yes" if word != words else "no"}
    if device in ("it", "everything"):
        return {"meaning": meaning}
    said = {link["id"] for place in places for link in place["links"]}
    said |= {area["id"] for area in home["areas"] if area["floor"] in said - {None}}
    links = _links([each["id"] for each in fitting if not said or each["area"] in said - {None}])
    if given and given.links:
        links = [{"id": key, "odds": odds} for key, odds in given.links.items()]
    return {"meaning": meaning, "links": links, "fits": {each["id"]: 1.0 for each in fitting}}
