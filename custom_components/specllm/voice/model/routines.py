"""Has the model choose among the home's scripts and scenes alone, by what they are for.

Among devices and their examples, a small model overlooks a script that the sentence does not name.
"""

import textwrap

from ...api import Json
from ..home import Entity
from ..plan import Call
from ..times import NONE
from ..toolbox import Toolbox, script_of
from .engine import Engine
from .grammar import one_of
from .messages import calling, system, user
from .planner import Spelling, whole_calls
from .schemas import TEXT, function

MOST_ROUTINES = 40
ABOUT_CHARACTERS = 140
_CHOOSE = "choose"
RULES = (
    "Someone at home speaks, in any language. Choose the routine that does what they ask for, "
    f"or {NONE} if no routine is made for that. The routines:\n"
    "Stoke Kiln: fires the kiln for a while\nStargazing (scene)"
)
_EXAMPLES = (
    ("Heiz den Brennofen morgen zwei Stunden lang an", "Stoke Kiln"),
    ("Turn on the beacon", NONE),
    ("Make it nice and dark so that we can see the comet", "Stargazing"),
    ("Hace frío en el ático", NONE),
)


def routines(toolbox: Toolbox) -> dict[str, Entity]:
    """By name. Those beyond the limit are still found when they are named."""
    return {e.name: e for e in toolbox.home.of(("script", "scene"))[:MOST_ROUTINES]}


def routines_prefix(toolbox: Toolbox) -> Json:
    about = {script_of(tool): tool.description or "" for tool in toolbox.others.values()}
    lines = [
        _line(entity, about.get(entity.entity_id, "")) for entity in routines(toolbox).values()
    ]
    turns = ((user(said), calling([Call(_CHOOSE, {"name": name})])) for said, name in _EXAMPLES)
    messages = [system(RULES, *lines), *(message for turn in turns for message in turn)]
    return {"messages": messages, "tools": [function(_CHOOSE, "", {"name": TEXT})]}


async def async_choose(engine: Engine, toolbox: Toolbox, said: str) -> tuple[Entity | None, float]:
    """The routine, and the odds of its name's beginning."""
    known = routines(toolbox)
    name = TEXT | {"pattern": one_of([NONE, *known], "", 0)}
    request = {
        "messages": [*routines_prefix(toolbox)["messages"], user(said)],
        "tools": [function(_CHOOSE, "", {"name": name})],
        "tool_choice": "required",
        "parallel_tool_calls": False,
    }
    answer = await engine.decide(request)
    if not (calls := whole_calls(answer)):
        return None, 0
    chosen = known.get(str(calls[0].arguments.get("name")))
    return chosen, Spelling(answer.tokens, calls).of_value(0, "name")


def _line(entity: Entity, description: str) -> str:
    about = textwrap.shorten(
        description.partition("Aliases: ")[0], ABOUT_CHARACTERS, placeholder=""
    )
    notes = [*(["scene"] if entity.domain == "scene" else []), *entity.names[1:], entity.area]
    listed = ", ".join(filter(None, notes))
    return entity.name + (f" ({listed})" if listed else "") + (f": {about}" if about else "")
