"""Has the language model choose a script or another integration's tool, and fill in its fields."""

from collections.abc import Sequence
from dataclasses import replace

from homeassistant.util import slugify

from ...agents.schemas import to_json_schema
from ...client.api import Json
from ...const import LOGGER
from ..abilities.times import said_time
from ..context import TurnContext
from ..home.entities import Entity
from ..home.scripts import changes_nothing, description_of
from ..home.tools import Tool, Toolbox
from ..link.reader import Reader
from ..link.scripts import resembles
from ..link.text import contains
from ..match.readings import may_be_question
from ..types import Plan, Reading, Step, UnplannedError
from .engine import Engine, function, message, noted
from .fields import WHEN, arguments_of, fields_of, schema_of

RULES = (
    "Someone at home speaks, in any language. Call the tool that is made for what they ask, in "
    "their own words, and leave out every optional argument that they did not mention."
)
NONE = "no_tool"
_LONGEST_NAME = 48


def tools_prefix(
    toolbox: Toolbox, instructions: Sequence[str], scripts: Sequence[Json] = ()
) -> Json:
    """Scripts come with the sentence, so they are listed last."""
    tools = [function(NONE, "no tool is made for this"), *map(_described, toolbox.tools.values())]
    last = [each | {"function": each["function"] | {"x-list-last": True}} for each in scripts]
    messages = [message("system", RULES, *instructions)]
    return {"messages": messages, "tools": [*tools, *last], "tool_choice": "required"}


async def async_tool_plan(
    engine: Engine,
    context: TurnContext,
    reading: Reading,
    reader: Reader,
    offered: tuple[Toolbox, Sequence[Entity]],
    instructions: tuple[Sequence[str], Sequence[str]],
) -> Plan | None:
    """None if the model calls none of those that are `offered`. Raises SpecLLMError."""
    (toolbox, scripts), (steady, notes), hass = offered, instructions, context.hass
    named = {
        f"run_{slugify(each.name)[:_LONGEST_NAME]}" + "_" * at: each
        for at, each in enumerate(scripts)
    }
    fields = {e: await hass.async_add_executor_job(fields_of, context, reading, e) for e in scripts}
    described = [
        function(key, _about(context, e), schema_of(fields[e])) for key, e in named.items()
    ]
    seconds = reading.clause.fields.get("length", {}).get("seconds", 0)
    notes = [*notes, *[f"The length is {seconds / 60:g} minutes"] * bool(seconds)]
    request = tools_prefix(toolbox, steady, described)
    request["messages"].append(
        noted(reading.sentence, context.room.name if context.room else "", notes)
    )
    steps, doubts = list[Step](), list[str]()
    names: tuple[str, ...]
    for call in await engine.decide(request):
        if tool := toolbox.tools.get(call.name):
            data = {"api": tool.api.api.id, "name": call.name, "arguments": call.arguments}
            step, names = (
                Step("read" if tool.only_reads else "tool", None, tool.title, data),
                (tool.title,),
            )
        elif script := named.get(call.name):
            only_reads = changes_nothing(hass, script.entity_id)
            timed = await _with_time(context, reading, reader, str(call.arguments.get(WHEN) or ""))
            try:
                said = said_time(context, timed)
                data, unheard = arguments_of(
                    fields[script], call.arguments, reading.sentence, said, only_reads
                )
            except UnplannedError as err:
                return err.plan
            step, names = Step("read" if only_reads else "run", script, data=data), script.names
            doubts += (f"nothing that was said is its {key}" for key in unheard)
            lengths = (seconds, seconds / 60, seconds / 3600) if seconds else ()
            is_kept = WHEN in call.arguments or any(each in lengths for each in data.values())
            doubts += ["its time is not kept"] * (reading.topic == "later" and not is_kept)
        else:
            continue
        steps += [step] * (step not in steps)
        if (
            step.action != "read"
            and reading.topic in ("chat", "online")
            and may_be_question(context, reading.sentence)
        ):
            doubts.append("it may be only a question")
        if reading.topic != "play" and not resembles(names, reading.sentence):
            doubts.append(f"the sentence is not like “{names[0]}”")
    return Plan(tuple(steps), doubts=tuple(doubts)) if steps else None


async def _with_time(context: TurnContext, reading: Reading, reader: Reader, words: str) -> Reading:
    """Some kinds of reading have no span for a time."""
    has_time = any(clause.all("time", "length") for clause in reading.clauses)
    if has_time or not words or not contains(reading.sentence, words) or not reader.is_up:
        return reading
    return replace(
        reading, clauses=(await reader.async_read(words, context.caller.language, "time")).clauses
    )


def _about(context: TurnContext, script: Entity) -> str:
    text = (
        description_of(context.hass, script.entity_id)["description"]
        if script.domain == "script"
        else "a scene"
    )
    return f"{' or '.join(script.names)}: {' '.join(text.split())}"


def _described(tool: Tool) -> Json:
    try:
        parameters = to_json_schema(tool.tool.parameters, tool.api.custom_serializer)
    except Exception:
        LOGGER.debug("%s has a schema that cannot be converted, so it takes any", tool.name)
        parameters = {"type": "object", "additionalProperties": True}
    return function(tool.name, tool.tool.description or "", parameters)
