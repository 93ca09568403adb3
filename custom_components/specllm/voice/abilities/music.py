"""Playing something by name, and taking what plays to other rooms."""

from collections.abc import Sequence
from dataclasses import replace

from ..act.sharing import Way, group_of, way_to
from ..context import TurnContext
from ..home.controls import can_take
from ..home.entities import Entity, Place
from ..link.targets import Search, find, require_plain_places, which
from ..link.text import is_most_of
from ..say.facts import Teller
from ..types import Clause, Plan, Reading, Refusal, Step, UnplannedError, refusing
from . import devices
from .times import timed


async def play(context: TurnContext, reading: Reading) -> Plan:
    clause = reading.clause
    if not clause.words("title"):  # The player is to go on with what it has.
        kind = "later" if clause.all("time", "end", "length", "repeat") else "device"
        resuming = replace(reading, kind=kind, clauses=(replace(clause, goal="resume"),))
        return await devices.order(context, resuming)
    plan = Plan(await playing(context, clause, reading.sentence))
    is_timed = clause.all("time", "end", "length", "repeat")
    return await timed(context, replace(reading, kind="later"), plan) if is_timed else plan


async def playing(context: TurnContext, clause: Clause, sentence: str) -> tuple[Step, ...]:
    """Of several players, those that can form a group do. Raises UnplannedError."""
    require_plain_places(clause)
    is_wide = clause.means("place", "scope") == "everywhere" or bool(clause.all("place")[1:])
    preferred = [lambda e: e.is_in([context.room]), lambda e: _plays(context, e)]
    players = context.home.of("media_player")
    search = Search(
        lambda e: can_take(Step("play", e)), players, [_is_speaker] if is_wide else preferred
    )
    found = await find(context, clause, search)
    leader, *others = sorted(found.settled(context), key=lambda e: not e.is_in([context.room]))
    title, data = clause.words("title"), {"sentence": sentence}
    return tuple(
        Step("join", each, data={"source": leader.entity_id}, places=found.places)
        if each != leader and way_to(context, leader, each) is Way.GROUP
        else Step("play", each, title, data, places=found.places)
        for each in (leader, *others)
    )


def for_waking(context: TurnContext, title: str, places: Sequence[Place | None]) -> list[Step]:
    """A device of that name is turned on. Otherwise a player there searches for it."""
    there = [each for each in context.home.of("media_player") if each.is_in(places)]
    there.sort(key=lambda each: not _is_speaker(each))
    named = [each for each in there if any(is_most_of(title, name) for name in each.names)]
    steps = [Step(action, each) for each in named for action in ("turn_on", "resume")]
    steps += (Step("play", each, title, {"sentence": title}) for each in there)
    return list(filter(can_take, steps))[:1]


async def share(context: TurnContext, reading: Reading) -> Plan:
    """Plays it elsewhere too, or for `play.move` instead."""
    clause, is_move = reading.clause, reading.kind == "play.move"
    if not any(_plays(context, each) for each in context.home.of("media_player")):
        if clause.first("title"):
            return await play(context, reading)
        raise refusing("nothing_playing", "no player plays")
    targets = await _targets(context, clause)
    source = _source(context, clause, targets)
    sharing = [each for each in targets if each.entity_id in group_of(context, source)]
    if not (new := [each for each in targets if each not in sharing]):
        if is_move and source not in targets:
            return Plan((Step("leave", source),))
        return Plan(told=Teller(context).describe(targets), subjects=tuple(targets))
    able = [each for each in new if way_to(context, source, each)]
    action, data = "transfer" if is_move else "join", {"source": source.entity_id}
    refusals = (
        Refusal("cannot", "it cannot be given the music", e.name) for e in new if e not in able
    )
    return Plan(tuple(Step(action, each, data=data) for each in able), refusals=tuple(refusals))


async def _targets(context: TurnContext, clause: Clause) -> Sequence[Entity]:
    """A room's speakers go before its television. "The music" is what moves, and no target."""
    require_plain_places(clause)
    players = context.home.of("media_player")
    if clause.first("place") or clause.means("target", "device") in ("it", "player"):
        clause = clause.without("target")
    if not clause.all("place", "target"):
        if here := [each for each in players if each.is_in([context.room])]:
            return [each for each in here if _is_speaker(each)] or here
        raise refusing("unclear", "it does not say where")
    search = Search(
        players.__contains__, players, [_is_speaker], is_plural=not clause.first("target")
    )
    found = await find(replace(context, recent=()), replace(clause, chosen=()), search)
    return found.settled(context)


def _source(context: TurnContext, clause: Clause, targets: Sequence[Entity]) -> Entity:
    """Raises UnplannedError, to ask which. Players with the same music count as one."""
    sources = [each for each in context.home.of("media_player") if _plays(context, each)]
    for test in (
        lambda e: e.entity_id in clause.chosen,
        _is_speaker,
        lambda e: e in context.recent,
        lambda e: e not in targets,
        lambda e: e.is_in([context.room]),
    ):
        sources = list(filter(test, sources)) or sources
    titles = {
        context.state(e).attributes.get("media_title") or group_of(context, e)[0] for e in sources
    }
    if len(titles) > 1:
        raise UnplannedError(which(context, sources))
    return sources[0]


def _plays(context: TurnContext, player: Entity) -> bool:
    return context.state(player).state == "playing"


def _is_speaker(player: Entity) -> bool:
    return player.device_class != "tv"
