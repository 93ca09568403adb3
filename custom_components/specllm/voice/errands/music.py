"""Playing something by name: on a player that can search, or else through a script."""

from dataclasses import replace

from ..actions import PLAY
from ..check.scripts import plays_media
from ..check.verdict import Verdict
from ..home import Entity
from ..kinds import kinds_of
from ..model.details import Part
from ..plan import Call, Plan, Purpose
from ..recall.index import NAMED
from ..recall.text import covered
from ..routing import is_to_player
from ..step import Step
from ..turn import Turn
from . import fields, later, orders

_CAN_SEARCH_AND_PLAY = 4194304 | 512


async def play(turn: Turn, plan: Plan) -> bool:
    at = turn.at
    wanted = await turn.model.details.words(at.sentence, Part.MUSIC)
    players = at.home.of(("media_player",))
    names = [name for e in players for name in (*e.names, *e.places, *kinds_of(e))]
    if not wanted or any(covered(wanted, name) >= NAMED for name in names):
        return False  # It names only the player, which is to go on playing.
    # Any order that fits nothing in the home could pass for a title.
    expected = is_to_player(turn, plan) or not plan.changes
    if not expected and any(entity not in players for entity in at.recalled.named):
        return False
    turn.sure &= expected or bool(at.recalled.places)
    meant = _players(turn, players, wanted)
    if meant[1:]:
        turn.outcome.verdict.which = meant
        return True
    steps = [Step(PLAY, each, "play", wanted, data={"sentence": at.sentence}) for each in meant]
    if verdict := Verdict(run=steps) if steps else await _through_script(turn, plan):
        # Titles have times in them, so only the other words are looked at.
        rest = await turn.hearing(at.sentence.casefold().replace(wanted.casefold(), "…"))
        await later.abide_at(turn, verdict, await rest.when())
    return True


def _players(turn: Turn, players: list[Entity], wanted: str) -> list[Entity]:
    """Those that may be meant, if they can search."""
    at, states = turn.at, turn.hass.states
    able = [e for e in players if e.features & _CAN_SEARCH_AND_PLAY == _CAN_SEARCH_AND_PLAY]
    places = {place for place in at.recalled.places if covered(place, wanted) < NAMED}
    if named := [entity for entity in at.recalled.named if entity in players]:
        return [entity for entity in named if entity in able]
    if places:
        return [entity for entity in able if places & set(entity.places)]
    here = [entity for entity in able if entity.area == at.room != ""]
    likely = [entity for entity in at.recalled.likely if entity in able]
    playing = [entity for entity in able if states.is_state(entity.entity_id, "playing")]
    return here or likely or playing or able


async def _through_script(turn: Turn, plan: Plan) -> Verdict | None:
    """None after refusing or asking. One that plays media needs no likeness to the sentence."""
    scripts = turn.at.home.of(("script",))
    playing = [script for script in scripts if plays_media(turn.hass, script.entity_id)]
    calls = [Call(turn.toolbox.name_of(script.entity_id), {}) for script in playing]
    calls = [
        call for call in calls if fields.takes(turn, Plan(Purpose.ACT, tools=(call,)), ("text",))
    ]
    if len(calls) == 1:
        scripted = Plan(Purpose.ACT, tools=tuple(calls), written=tuple(calls), expected=True)
    else:
        scripted = await orders.with_routine(turn, replace(plan, changes=()))
    if not scripted.tools:
        turn.refuse("unable", "no player there can search, and no script plays music")
        return None
    medium = await turn.model.details.medium(turn.at.sentence)
    filled = await fields.fill(turn, replace(scripted, hint=""), [f"Media type: {medium}"])
    turn.outcome.plan = filled or plan
    return await turn.check(filled) if filled else None
