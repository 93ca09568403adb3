"""All that the reader can say about a sentence. docs/reader-labels.md gives the meanings."""

from itertools import accumulate


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


NONE = "none"
_DEVICES = "target place except_target except_place quantity"
_ORDER = f"{_DEVICES} value"
_TIMED = "time end length repeat"
_STATE = f"{_ORDER} person"

# The spans that each kind of request can have.
KINDS = {
    kind: _words(spans)
    for kinds, spans in {
        "device": _STATE,
        "device.list state.list": "target item",
        "later later.repeat": f"{_STATE} {_TIMED}",
        "timer": "length which quantity place",
        "remind": f"text time repeat {_STATE}",
        "wake": "time repeat title place which",
        "wake.snooze wake.move wake.skip": "length time which",
        "pending pending.pause pending.resume cancel": "which quantity",
        "cancel.event agenda": "title time end",
        "event": "title time end length repeat target",
        "play": f"title target place quantity {_TIMED}",
        "play.group play.move": "title target place quantity",
        "announce": "text place person",
        "state state.which state.count state.compare state.summary": _STATE,
        "state.people state.playing": "person place target quantity",
        "history history.last history.count history.duration history.energy": f"{_STATE} time end",
        "forecast chat.time chat.date": "time town",
        "chat.until": "time title",
        "remember forget chat.maths chat.convert chat.spell": "text",
        "teach teach.add teach.remove": f"phrase text title {_ORDER}",
        "teach.name": "phrase target place",
        "instead also": f"{_ORDER} time length",
        "answer": f"{_ORDER} time length text",
        "notes undo yes no stop chat chat.more chat.coin chat.die online ignore": "",
    }.items()
    for kind in kinds.split()
}
# Any other kind has one clause, with no goal.
WITH_GOALS = {
    kind
    for kind in KINDS
    if kind.startswith(("device", "later", "timer", "remind", "state", "history", "teach"))
} - {"teach.name", "state.list", "state.playing"}
SPANS = _words(f"{_STATE} {_TIMED} which item title text phrase town")
TARGETS = ("target", "except_target")
PLACES = ("place", "except_place")
MEASURED = _words(f"value which {_TIMED}")  # Spans whose tokens have parts.
ASKED = _words("none yes_or_no which time length value text")
WEEKDAYS = _words("mon tue wed thu fri sat sun")

# What a clause is.
CLAUSE_HEADS = {
    "role": _words("do if when whenever"),
    "goal": _words(
        "none on off toggle open close lock unlock set up down max min color mode start dock stop"
        " pause resume next previous mute unmute add complete remove clear say home away"
        " unavailable read"
    ),
    "aspect": _words(
        "none brightness volume temperature speed humidity white cleaning mowing battery power air"
        " alarm reminder order forecast rain snow wind sun"
    ),
}
# What the words of a target, a place or a quantity mean.
MEANING_HEADS = {
    "device": _words(
        "other it everything light switch fan cover garage gate door window lock valve climate"
        " water_heater humidifier player tv speaker vacuum mower appliance camera sensor scene list"
        " calendar"
    ),
    "plural": ("no", "yes"),
    "scope": _words("area here everywhere"),
    "quantifier": ("all", "any"),
}
# What one token of a value or a time stands for. The reader finds a number, and code reads it.
PART_HEADS = {
    "number": _words(
        "none amount late_amount decimal hour coming_hour minute minute_to date month"
    ),
    "fraction": _words("none half quarter third three_quarters one_and_half"),
    "unit": _words("none percent degree kelvin second minute hour day week"),
    "minutes": _words("none 15 30 45 -15 -30 -45"),
    "part": _words("none morning afternoon evening night noon midnight"),
    "day": _words("none -2 -1 0 1 2"),
    "weekday": (NONE, *WEEKDAYS, "workdays", "weekends", "daily", "through"),
    "period": _words("none week weekend month year"),
    "shift": _words("none -1 1"),
    "month": (NONE, *map(str, range(1, 13))),
    "sun": _words("none rise set"),
    "sign": _words("none before"),
    "size": _words("none little lot"),
    "color": _words(
        "none red orange yellow green turquoise blue purple pink brown gold white warm_white"
        " cool_white daylight"
    ),
    "mode": _words(
        "none heat cool auto dry fan_only eco comfort away sleep boost quiet low medium high"
    ),
}
# The output layer has one row for each label of each head, in this order.
HEADS = {
    "kind": tuple(KINDS),
    **CLAUSE_HEADS,
    "boundary": ("no", "yes"),  # Whether a clause after the first begins at this token.
    "tag": (NONE, *(f"{edge}-{span}" for span in SPANS for edge in ("begin", "inside"))),
    **MEANING_HEADS,
    **PART_HEADS,
}
_ENDS = list(accumulate(map(len, HEADS.values())))
ROWS = {head: slice(end - len(HEADS[head]), end) for head, end in zip(HEADS, _ENDS, strict=True)}
LABEL_COUNT = _ENDS[-1]
# After the labels come two vectors, for what words say of a thing and of a place.
VECTOR_SIZE = 96
VECTORS = {
    sort: slice(LABEL_COUNT + at * VECTOR_SIZE, LABEL_COUNT + (at + 1) * VECTOR_SIZE)
    for at, sort in enumerate(("thing", "place"))
}
OUTPUT_COUNT = LABEL_COUNT + 2 * VECTOR_SIZE
# The encoder is told what it reads: a sentence after one of the open questions, or a name.
CONTEXTS = (*ASKED, "name")

ROBOT_GOALS = {"on": "start", "off": "stop"}  # Of a vacuum or a mower, whatever the verb.
