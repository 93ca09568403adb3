"""One example of each kind of sentence. They teach a small model more than rules do.

The devices are made up, so a name that leaks into a Plan resolves to nothing. The prompt that words
the answers never sees them. Each costs about 35 tokens of a prompt that is kept under 1,300.
"""

from ...api import Json
from ..plan import EVERYWHERE, Call
from .calls import CHAT, IGNORE, LATER, ONLY_IF, QUESTION, REMIND, SET, TIMER
from .messages import calling, noted, user


def _call(function: str, /, **arguments: object) -> Call:
    return Call(function, arguments)


def _set(name: str, **arguments: object) -> Call:
    return _call(SET, name=name, **arguments)


_NOTHING = [_call(IGNORE)]
_EXAMPLES = (
    (
        "Shut the hatch and send Dobby back",
        [_set("Hatch", to="closed"), _set("Dobby", to="docked")],
    ),
    ("Please don't add nails to errands", _NOTHING),
    ("Did anyone leave a door open?", [_call(QUESTION, name="doors")]),
    (
        "All the lights out, but leave the aquarium",
        [_set("lights", area=EVERYWHERE, to="off", **{"except": ["Aquarium"]})],
    ),
    ("I can't see in the studio", [_set("lights", area="Studio", to="on")]),
    ("Mein Bruder hat vorhin das Tor geöffnet", _NOTHING),
    (
        "Kannst du die Lampen, die an sind, auf zwanzig dimmen?",
        [_set("lights that are on", to="20")],
    ),
    (
        "Boiler down 3 degrees, radio 5% louder",
        [_set("Boiler", to="lower by 3"), _set("Radio", to="5% higher")],
    ),
    ("Beacon all the way down", [_set("Beacon", to="minimum")]),
    ("Pump off at noon", [_call(LATER, when="at noon")]),
    ("Tea timer, 4 minutes", [_call(TIMER)]),
    ("Remind me to shut the hatch", [_call(REMIND)]),
    ("Quanta acqua c'è nella cisterna?", [_call(QUESTION, name="Cisterna")]),
    ("Who wrote Dracula?", [_call(CHAT)]),
    ("Allume le spot, euh non, la veilleuse", [_set("Veilleuse", to="on")]),
    ("She yelled, turn that radio off!", _NOTHING),
    (
        "If the attic is over 25, run the blower",
        [
            _call(ONLY_IF, name="Attic Temperature", **{"is": "above 25"}),
            _set("Blower", to="on"),
        ],
    ),
    ("We need rice and soap, put them on errands", [_set("Errands", add=["rice", "soap"])]),
    ("Enciende la radio, no, déjalo", _NOTHING),
    (noted("Skip three tracks", "Attic"), [_set("player", area="Attic", to="next by 3")]),
    ("Pumpe zehn Minuten lang an", [_call(LATER, when="zehn Minuten lang")]),
    ("Cross off soap", [_set("list", done=["soap"])]),
    ("If I had guests, I would open the hatch", _NOTHING),
    (
        "窓が開いていたら、ヒーターを消して",
        [_call(ONLY_IF, name="窓", **{"is": "open"}), _set("ヒーター", to="off")],
    ),
    ("Could we have the awning a quarter open?", [_set("Awning", to="25%")]),
)

EXAMPLES: list[Json] = [
    message for sentence, calls in _EXAMPLES for message in (user(sentence), calling(calls))
]
