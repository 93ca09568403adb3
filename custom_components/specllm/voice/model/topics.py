"""Has the model say what kind of request a sentence is, in one token.

The planning prompt has no room for examples of all these kinds. This one lists no home, so it is
read only once, and a plain order to a device never needs it.
"""

from collections.abc import Mapping

from ...api import Json
from ..plan import Topic
from .messages import assistant, system, user

# No label may begin like another, since only its first token is read.
LABELS = {
    Topic.DEVICE: ("Control now", "change a device or a list now, or only if something is so"),
    Topic.LATER: ("Scheduled device", "change a device at a time, for a while or after an event"),
    Topic.TIMER: ("Timer", "start, change, cancel or check a countdown"),
    Topic.REMIND: ("Notify me", "be reminded of something"),
    Topic.WAKE: ("Alarm clock", "be woken"),
    Topic.PENDING: ("List alarms", "hear which alarms, reminders or scheduled orders are set"),
    Topic.CANCEL: ("Cancel alarm", "drop an alarm, a reminder or a scheduled order"),
    Topic.PLAY: ("Music search", "hear an artist, song, album, genre or station"),
    Topic.EVENT: ("Add event", "put something in the calendar"),
    Topic.AGENDA: ("Calendar question", ""),
    Topic.UNDO: ("Undo", ""),
    Topic.INSTEAD: ("Wrong device", "another one was meant"),
    Topic.REMEMBER: ("Remember fact", ""),
    Topic.TEACH: ("Define phrase", "give words a meaning for the future"),
    Topic.FORGET: ("Forget fact", ""),
    Topic.NOTES: ("Memory question", "hear a remembered fact"),
    Topic.STATE: ("Status question", "how things, lists or people at home are now"),
    Topic.HISTORY: ("Past question", "what happened at home, or when"),
    Topic.FORECAST: ("Weather question", "the forecast, or how warm it will be"),
    Topic.ONLINE: ("Internet needed", "news, traffic, messages, shops"),
    Topic.CHAT: ("General talk", "small talk, knowledge, the time"),
    Topic.IGNORE: ("Ignore", "a story, a prohibition or a retraction"),
}
_EXAMPLES = (
    ("Get the blower going", Topic.DEVICE),
    ("Mach morgen um elf die Pumpe aus", Topic.LATER),
    ("Four minutes for the tea", Topic.TIMER),
    ("Is the hatch shut?", Topic.STATE),
    ("Don't let me forget to shut the hatch", Topic.REMIND),
    ("¿Hará falta paraguas el lunes?", Topic.FORECAST),
    ("Put some Miles Davis on in the studio", Topic.PLAY),
    ("Who wrote Dracula?", Topic.CHAT),
    ("Non, l'autre", Topic.INSTEAD),
    ("Keep in mind that the ladder is in the loft", Topic.REMEMBER),
    ("Wann lief die Pumpe zuletzt?", Topic.HISTORY),
    ("Stop the pump once the tank is full", Topic.LATER),
    ("If the tank is full, stop the pump", Topic.DEVICE),
    ("Has my parcel been sent?", Topic.ONLINE),
    ("Despiértame a las seis", Topic.WAKE),
    ("Trag für Montag Chorprobe ein", Topic.EVENT),
    ("Scrap the reminder about the vet", Topic.CANCEL),
    ("Oops, put it back how it was", Topic.UNDO),
    ("Wie lange brauchen die Eier noch?", Topic.TIMER),
    ("Cuando diga a dormir, apaga la radio", Topic.TEACH),
    ("Am I free on Sunday?", Topic.AGENDA),
    ("Deja la bomba encendida diez minutos", Topic.LATER),
    ("Qui a gagné hier soir ?", Topic.ONLINE),
    ("Which alarms are set?", Topic.PENDING),
    ("Vergiss das mit der Leiter", Topic.FORGET),
    ("My brother set an alarm yesterday", Topic.IGNORE),
    ("Carry on with the music", Topic.DEVICE),
    ("Where did we put the ladder?", Topic.NOTES),
    ("How warm did the attic get yesterday?", Topic.HISTORY),
    ("Not that, the lantern", Topic.INSTEAD),
    ("Sag mir in zwei Stunden, dass ich los muss", Topic.REMIND),
    ("À neuf heures, ferme la trappe", Topic.LATER),
    ("Setz Nägel auf die Liste", Topic.DEVICE),
    ("Quita el temporizador del té", Topic.TIMER),
    ("¿Hay alguien en casa?", Topic.STATE),
    ("Ricorda che il gatto mangia alle sei", Topic.REMEMBER),
    ("Metti una sveglia per domani alle nove", Topic.WAKE),
    ("Die Pumpe soll nachher doch nicht angehen", Topic.CANCEL),
    ("Pon algo de salsa", Topic.PLAY),
    ("Wann ist die Chorprobe?", Topic.AGENDA),
    ("Lass die Luke bloß zu", Topic.IGNORE),
    ("Book a table", Topic.ONLINE),
    ("Was hast du für später geplant?", Topic.PENDING),
    ("Wird es morgen windig?", Topic.FORECAST),
    ("Shut the hatch at 10 pm", Topic.LATER),
    ("Gracias", Topic.CHAT),
    ("Y el del ático también", Topic.DEVICE),
)
_RULES = "Someone at home speaks to a voice assistant, in any language. Name the kind of request."
TOPIC_PREFIX: Json = {
    "messages": [
        system(_RULES, *(": ".join(filter(None, each)) for each in LABELS.values())),
        *(
            message
            for sentence, topic in _EXAMPLES
            for message in (user(f'"{sentence}"'), assistant(LABELS[topic][0]))
        ),
    ]
}


def topic_odds(beginnings: Mapping[str, float]) -> dict[Topic, float]:
    """From the likeliest first tokens of the model's answer."""
    odds: dict[Topic, float] = {}
    for text, probability in beginnings.items():
        typed = text.strip().casefold()
        meant = [t for t, (label, _) in LABELS.items() if label.casefold().startswith(typed)]
        if len(meant) == 1:
            odds[meant[0]] = odds.get(meant[0], 0) + probability
    return odds
