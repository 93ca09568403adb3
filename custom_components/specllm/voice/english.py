"""What we know of English. Other languages rely on names, and lean more on the model."""

import re

from .words import stems

# What people call each domain and device class, besides its own name.
KINDS = {
    "light": "lighting lamp bulb brightness brighter dimmer",
    "switch": "plug",
    "outlet": "socket",
    "fan": "speed ventilation",
    "lock": "door deadbolt locked unlocked",
    "blind": "shade curtain window",
    "curtain": "drape blind shade window",
    "shade": "blind curtain window",
    "shutter": "blind window",
    "garage": "door",
    "valve": "water tap watering",
    "climate": "thermostat temperature heating heat heater cooling ac warm cold warmer cooler",
    "humidifier": "humidity",
    "media_player": "music song track audio sound volume playback playing louder quieter",
    "tv": "television telly show movie",
    "vacuum": "robot cleaner hoover roomba vacuuming cleaning",
    "lawn_mower": "robot grass mowing",
    "temperature": "warm cold hot",
    "humidity": "humid",
    "battery": "charge",
    "energy": "electricity",
    "power": "electricity",
    "motion": "movement",
    "weather": "outside outdoor temperature warm cold hot humidity wind windy rain raining snow "
    "snowing sunny cloudy forecast umbrella",
    "todo": "list",
    "calendar": "event schedule agenda appointment meeting plan",
    "alarm_control_panel": "security armed",
    "device_tracker": "phone",
}
KIND_WORDS = stems(" ".join([*KINDS, *KINDS.values()])) - {"garage", "outside", "outdoor"}
# Kind words that single out the things that are named with them.
NARROW = stems("lamp")
# What a word in the name of a thing or a place also answers to.
SYNONYMS = {
    word: stems(group)
    for group in (
        "front entry entrance entryway",
        "back rear",
        "living lounge",
        "garden yard",
        "shopping grocery",
        "task chore todo",
        "sprinkler irrigation",
        "washer washing",
    )
    for word in stems(group)
}

# An order can mean a verb only if it has one of the verb's words. A number cues every `set_` verb.
_LEVEL = "set change adjust make dim half halfway full fully max maximum minimum low medium high"
CUES = {
    verb: stems(words)
    for verb, words in {
        "turn_on": "on activate enable start press",
        "turn_off": "off out deactivate disable kill",
        "open": "open raise up draw",
        "close": "close shut lower down draw",
        "lock": "lock secure",
        "unlock": "unlock",
        "start": "start clean vacuum mow send",
        "dock": "dock stop cancel home base back return",
        "stop_moving": "stop",
        "set_brightness": _LEVEL,
        "set_volume": _LEVEL,
        "set_speed": _LEVEL,
        "set_position": _LEVEL,
        "set_humidity": _LEVEL,
        "set_temperature": _LEVEL,
        "set_color": "set change make turn color colour",
        "increase": "up raise increase brighten brighter louder warmer faster higher more",
        "decrease": "down lower decrease dim dimmer darker quieter cooler colder slower less",
        "pause": "pause stop",
        "resume": "resume unpause play playing continue start",
        "next_track": "next skip change",
        "previous_track": "previous back last",
        "mute": "mute silence sound",
        "unmute": "unmute sound",
        "add_to_list": "add put",
        "check_off": "check complete completed mark tick done off",
        "remove_from_list": "remove delete take",
    }.items()
}

PARTLY = re.compile(r"%|\b(?:percent|half|halfway)\b", re.IGNORECASE)
ARTICLES = stems("the a an my our of in on at to and for")
EVERY = stems("all every both everything everywhere whole")
EVERYTHING = stems("everything device")
CLOCK = stems("time date day month year")
DURATION = stems("second minute hour timer later countdown")
MUSIC = stems("music song track")
# An order with one of these may be about anything: "make up a story".
VAGUE = stems("make put play change add send return complete draw start remove")
PERSONAL = stems("i we im anyone anybody someone when")
_COMMANDS = (
    "turn switch shut power set put make change adjust dim brighten raise lower increase decrease "
    "open close draw lock unlock start stop pause resume unpause play skip mute unmute add remove "
    "delete complete mark activate deactivate enable disable send return dock clean cancel "
    "next previous vacuum mow"
)
FILLER = (
    ARTICLES
    | EVERY
    | EVERYTHING
    | stems(_COMMANDS)
    | stems(
        "please can could would will you me i it its them this that these those here there then "
        "also too now just up down off out is are be with from by next previous last current one "
        "again back percent degree half halfway bit little some more less room floor house home "
        "smart about what how continue go get tell run level position item"
    )
)

_POLITE = r"(?:(?:please|and|then|now|also|just|so|hey|ok|(?:can|could|would|will) you)\W+)*"
_VERB = f"(?:{_COMMANDS.replace(' ', '|')})"
_START = r"(?:^|[,.;:?!]|\b(?:and|then)\b)\W*"
COMMAND = re.compile(rf"{_START}{_POLITE}{_VERB}\b", re.IGNORECASE)
ORDER = re.compile(rf"\W*{_POLITE}{_VERB}\b", re.IGNORECASE)
QUESTION = re.compile(
    rf"{_START}{_POLITE}(?:(?:what|how)s?(?! about)|which|whos?|when|wheres?|is|are|am|was|were|did"
    r"|does|has|will(?! you)|(?:do|have) (?:i|we|any)|tell me|read|check (?:if|whether))\b",
    re.IGNORECASE,
)
ABOUT_A_THING = re.compile(r"\W*(?:is|are|has|did|was) (?:the|my|our)\b", re.IGNORECASE)
TERSE_ORDER = re.compile(r"\b(?:on|off)(?:\W+please)?[.! ]*$", re.IGNORECASE)  # "Lights off"
WISHED = {  # The verbs that bring a state about.
    state: verbs.split()
    for states, verbs in {
        "on": "turn_on",
        "off": "turn_off",
        "open opened": "open",
        "closed shut": "close",
        "locked": "lock",
        "unlocked": "unlock",
        "started running": "start turn_on",
    }.items()
    for state in states.split()
}
WISH = re.compile(  # "Can you get the door open"
    rf"\W*{_POLITE}(?:get|i (?:want|need)|i(?: would|['’]d) like) (?:the|my|our|all) .+ "
    rf"(?:{'|'.join(WISHED)})(?:\W+please)?\W*$",
    re.IGNORECASE,
)
CHORES = {
    domain: re.compile(rf"\W*{_POLITE}(?:start )?(?:{verbs})(?:ing)?\b", re.IGNORECASE)
    for domain, verbs in (("vacuum", "clean|vacuum"), ("lawn_mower", "mow"))
}
DELAY = re.compile(r"\b(?:in|after) (?:\w+ ){1,3}(?:second|minute|hour)s?\b", re.IGNORECASE)
FOLLOW_UP = re.compile(r"\W*(?:and|(?:what|how) about)\b", re.IGNORECASE)
NEXT_CLAUSE = re.compile(rf"(?:[,.;]|\b(?:and|then|but)\b)\W*(?={_POLITE}{_VERB}\b)", re.IGNORECASE)
EXCEPT = re.compile(r"\b(?:except|but|apart from|other than|besides|not)\b", re.IGNORECASE)
