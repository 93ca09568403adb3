"""Questions about the home as it is now."""

from collections.abc import Sequence
from dataclasses import replace

from homeassistant.components.sensor import UNIT_CONVERTERS

from ..context import TurnContext
from ..home.entities import Entity
from ..home.states import UNKNOWN, is_in, number_of
from ..link.targets import Search, find
from ..pacing import paced
from ..say.facts import Teller
from ..thresholds import SURE
from ..types import Clause, Plan, Reading, Route, UnplannedError, refusing
from .subjects import asks_state, find_subjects, outdoor_sensors, people, value_of


async def read(context: TurnContext, reading: Reading) -> Plan:
    """Each clause is answered from its own entities."""
    told, subjects = [], list[Entity]()
    for clause in reading.clauses or (Clause(),):
        found = await find_subjects(context, clause, is_survey=reading.kind != "state")
        subjects += found.entities
        # A yes or a no would pass for an answer about what the home lacks.
        if found.is_guess or (reading.route is Route.MODEL and clause.first("target")):
            told.append(context.phrasebook.statement("no_entity", name=clause.words("target")))
            told.append(Teller(context).describe(found.entities, clause.aspect))
        elif asks_state(clause):
            told.append(await _survey(context, reading, clause, found.entities, found.group))
        else:
            teller, count = Teller(context), len(found.entities)
            told += [teller.count(count)] * (reading.kind == "state.count")
            told.append(teller.describe(found.entities, clause.aspect))
    return Plan(told=" ".join(told), subjects=tuple(subjects))


async def compare(context: TurnContext, reading: Reading) -> Plan:
    first, entities = reading.clause, list[Entity]()
    aspect = next((each.aspect for each in reading.clauses if each.aspect != "none"), "none")
    for clause in reading.clauses:
        clause = replace(clause, aspect=aspect, goal="read")
        is_survey = len(reading.clauses) == 1 and len(clause.all("place")) < 2
        for place in clause.all("place") if not is_survey else ():
            there = replace(clause, spans=(*clause.without("place").spans, place))
            entities += (await find_subjects(context, there)).entities
        if is_survey or not clause.first("place"):
            found = (await find_subjects(context, clause, is_survey)).entities
            # A question about rooms is not about the weather.
            outside = outdoor_sensors(context, aspect)
            indoors = [
                e
                for e in found
                if e.domain != "weather" and e not in outside and not clause.first("target")
            ]
            entities += (indoors if aspect in ("temperature", "humidity") else []) or found
    numbers, teller = _comparable(context, entities, aspect), Teller(context)
    if len(numbers) < 2:
        return Plan(told=teller.describe(entities, aspect), subjects=tuple(entities))
    low, *_, high = sorted(numbers, key=numbers.__getitem__)
    if first.goal in ("max", "min") and (len(numbers) > 2 or not first.all("place", "target")):
        told = teller.extreme(high if first.goal == "max" else low, aspect, first.goal == "max")
    else:
        alike = _comparable(context, [high, low], aspect)  # In the unit of the higher one.
        told = teller.difference(high, low, alike[high] - alike[low], aspect)
    unread = [entity for entity in entities if context.state(entity).state in UNKNOWN]
    return Plan(told=f"{told} {teller.by_state(unread)}".strip(), subjects=(*numbers, *unread))


def _comparable(
    context: TurnContext, entities: Sequence[Entity], aspect: str
) -> dict[Entity, float]:
    """Their readings in the unit of the first. None at all if they measure different things."""
    numbers = {e: n for e in entities if (n := number_of(context.state(e), aspect)) is not None}
    units = list(dict.fromkeys(entity.unit for entity in numbers if entity.unit))
    if not units[1:]:
        return numbers
    for converter in UNIT_CONVERTERS.values():
        if {*units} <= converter.VALID_UNITS:
            return {
                e: converter.convert(n, e.unit or units[0], units[0]) for e, n in numbers.items()
            }
    return {}


async def summarise(context: TurnContext, reading: Reading) -> Plan:
    """Names what is unlocked, open or on, and what could not be read."""
    clause, teller = reading.clause.without("target", "quantity"), Teller(context)
    goals = {"on": ["on"], "off": ["on"], "read": ["unlock", "open", "on"]}
    subjects, amiss, unread = list[Entity](), list[Entity](), list[Entity]()
    for goal in goals.get(clause.goal, ["unlock", "open"]):
        try:
            found = await find_subjects(context, replace(clause, goal=goal, aspect="none"), True)
        except UnplannedError:
            continue
        answers = {e: is_in(context.state(e), goal) async for e in paced(found.entities)}
        subjects += answers
        answers = {e: is_so for e, is_so in answers.items() if not _is_resting(context, e)}
        amiss += (entity for entity, answer in answers.items() if answer)
        unread += (entity for entity, answer in answers.items() if answer is None)
    if not subjects:
        raise refusing("unable", "nothing of that kind is exposed")
    key = "nothing_on" if clause.goal in ("on", "off") else "all_shut"
    domains = {entity.domain for entity in subjects}
    # "Shut and locked" is said only of a home that can tell both.
    is_telling = key == "nothing_on" or ("lock" in domains and len(domains) > 1)
    told = teller.by_state([*amiss, *unread] or ([] if is_telling else subjects))
    told = told or context.phrasebook.statement(key)
    is_whole = key == "all_shut" and clause.means("place", "scope") in ("", "everywhere")
    alarms = context.home.of("alarm_control_panel") if is_whole else []
    told = f"{told} {teller.by_state(alarms)}".strip()
    return Plan(told=told, subjects=(*([*amiss, *unread] or subjects), *alarms))


async def locate(context: TurnContext, reading: Reading) -> Plan:
    clause, teller = reading.clause, Teller(context)
    if not (meant := people(context, clause)):
        raise refusing("unable", "no person is exposed")
    if clause.goal not in ("home", "away"):
        return Plan(told=teller.by_state(meant), subjects=tuple(meant))
    is_open = not clause.all("person", "quantity")
    asked = replace(reading, kind="state.which" if is_open else "state")
    return Plan(told=await _survey(context, asked, clause, meant, True), subjects=tuple(meant))


async def name_music(context: TurnContext, reading: Reading) -> Plan:
    def plays(entity: Entity) -> bool:
        return context.state(entity).state == "playing"

    players = context.home.of("media_player")
    found = await find(context, reading.clause, Search(players.__contains__, players, [plays]))
    if any(map(plays, found.entities)) or reading.clause.first("target"):
        return Plan(told=Teller(context).describe(found.entities), subjects=tuple(found.entities))
    return Plan(
        told=context.phrasebook.statement("nothing_playing"), subjects=tuple(found.entities)
    )


def _is_resting(context: TurnContext, entity: Entity) -> bool:
    """Most speakers are never off."""
    is_speaker = entity.domain == "media_player" and entity.device_class != "tv"
    return is_speaker and context.state(entity).state == "idle"


async def _survey(
    context: TurnContext, reading: Reading, clause: Clause, entities: Sequence[Entity], group: bool
) -> str:
    """Which of them are in the state that is asked about. The facts follow every yes or no."""
    teller, value = Teller(context), value_of(context, clause)
    answers = {
        entity: is_in(context.state(entity), clause.goal, value, clause.aspect)
        async for entity in paced(entities)
    }
    so, not_so = ([e for e in entities if answers[e] is each] for each in (True, False))
    unread = [e for e in entities if answers[e] is None and context.state(e).state in UNKNOWN]
    quantifier = clause.means("quantity", "quantifier")
    is_any = reading.kind != "state" or quantifier == "any"
    is_any |= clause.means("target", "device") == "everything" and clause.goal in ("on", "open")
    is_plural = clause.means("target", "plural") == "yes" or not clause.first("target")
    group &= is_plural or bool(quantifier)  # Else it is not said whether all or any are meant.
    verdict: bool | None = None
    if None not in answers.values() or (so if is_any else not_so):
        is_split = so and not_so and not (group or is_any)
        verdict = None if is_split else bool(so) if is_any else not not_so
    shown = so if is_any and so else not_so if group and not is_any and not_so else entities
    if reading.kind == "state.count":
        lead = teller.count(len(so))
    elif verdict is None or reading.kind == "state.which" or reading.confidence < SURE:
        lead = ""
    else:
        lead = context.phrasebook.statement("yes" if verdict else "no")
    if is_any and not so and (clause.goal in ("up", "down", "unavailable")) and len(entities) > 1:
        facts = f"{context.phrasebook.statement('none')} {teller.by_state(unread)}"
    elif clause.goal in ("up", "down", "set") or len(shown) == 1:
        facts = teller.describe(list(dict.fromkeys([*shown, *unread])), clause.aspect, brief=True)
    else:
        facts = teller.by_state(list(dict.fromkeys([*shown, *unread])))
    return f"{lead} {facts}".strip()
