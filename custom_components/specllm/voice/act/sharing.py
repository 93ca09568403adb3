"""Gives one player's music to others: in a group if they can form one, or else by itself."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from homeassistant.components.media_player.const import MediaPlayerEntityFeature as Player
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.helpers import entity_registry as er

from ..context import TurnContext
from ..home.controls import SHARING, can_take
from ..home.entities import Entity
from ..types import Result, Step
from .calls import ANSWER_SECONDS, ActError, async_call
from .media import async_play

START_SECONDS, POLL_SECONDS = 3.0, 0.1
_CONTENT = ("media_content_id", "media_content_type")


class Way(Enum):
    """From the best. Only a group plays in step."""

    GROUP = auto()
    CONTENT = auto()
    SEARCH = auto()


def way_to(context: TurnContext, source: Entity, target: Entity) -> Way | None:
    """Groups, and most IDs of content, hold only within one integration."""
    attributes = context.state(source).attributes
    is_kin = _platform(context, source) == _platform(context, target)
    if is_kin and source.features & target.features & Player.GROUPING:
        return Way.GROUP
    is_portable = is_kin or str(attributes.get(_CONTENT[0])).startswith("http")
    if is_portable and all(map(attributes.get, _CONTENT)) and target.features & Player.PLAY_MEDIA:
        return Way.CONTENT
    return Way.SEARCH if attributes.get("media_title") and can_take(Step("play", target)) else None


def group_of(context: TurnContext, player: Entity) -> list[str]:
    """Its leader is the first."""
    return list(context.state(player).attributes.get("group_members") or [player.entity_id])


async def async_share(context: TurnContext, results: Sequence[Result]) -> list[Result]:
    """Runs the steps that share, which a sentence has from only one source."""
    if not (steps := [each.step for each in results if each.step.action in SHARING]):
        return list(results)
    source, is_move = context.home.by_id[steps[0].data["source"]], steps[0].action == "transfer"
    targets = [step.entity for step in steps if step.entity]
    errors = {
        each: ActError("", "unavailable")
        for each in targets
        if context.state(each).state == STATE_UNAVAILABLE
    }
    if any(each.problem for each in results if each.step.entity == source):
        errors = dict.fromkeys(targets, ActError("its source does not play"))
    errors |= await _start(context, source, [e for e in targets if e not in errors], is_move)
    playing = await _await_playing(context, [each for each in targets if each not in errors])
    if is_move and playing:  # Until then the music stays where it is.
        try:
            await async_leave(context, source)
        except ActError as err:
            results = [*results, Result(Step("pause", source), problem="failed", detail=str(err))]

    def ended(result: Result) -> Result:
        if result.step.action not in SHARING or (entity := result.step.entity) is None:
            return result
        if error := errors.get(entity):
            return replace(result, problem=error.problem, detail=str(error))
        return replace(result, under_way=entity not in playing)

    return list(map(ended, results))


async def async_leave(context: TurnContext, player: Entity) -> None:
    """Pausing a member would pause its whole group. Raises ActError."""
    fields = {"entity_id": player.entity_id}
    if group_of(context, player)[1:]:
        await async_call(context, "media_player.unjoin", fields, ANSWER_SECONDS)
    if context.state(player).state == "playing" and not group_of(context, player)[1:]:
        await async_call(context, "media_player.media_pause", fields, ANSWER_SECONDS)


async def _start(
    context: TurnContext, source: Entity, targets: Sequence[Entity], is_move: bool
) -> dict[Entity, ActError]:
    attributes, errors = context.state(source).attributes, dict[Entity, ActError]()
    ways = {each: way_to(context, source, each) for each in targets}

    async def start(players: Sequence[Entity], way: Way | None) -> None:
        ids = [each.entity_id for each in players]
        try:
            if way is Way.SEARCH:
                words = (
                    f"{attributes['media_title']} {attributes.get('media_artist') or ''}".strip()
                )
                await async_play(context, Step("play", players[0], words, {"sentence": words}))
                return
            if way is Way.CONTENT:
                action, fields = "play_media", {key: attributes[key] for key in _CONTENT}
                fields["entity_id"] = ids
            elif way is Way.GROUP:  # Some integrations take the list for the whole new group.
                leader, *members = group_of(context, source)
                wanted = list(dict.fromkeys([*members, *ids]))
                action, fields = "join", {"entity_id": leader, "group_members": wanted}
            else:
                raise ActError("there is no way to give it the music")
            await async_call(context, f"media_player.{action}", fields, ANSWER_SECONDS)
        except ActError as err:
            errors.update(dict.fromkeys(players, ActError(str(err))))

    is_assistants = {_platform(context, e) for e in (source, *targets)} == {"music_assistant"}
    if is_move and is_assistants and len(targets) == 1:  # It moves the whole queue.
        fields = {"entity_id": targets[0].entity_id, "source_player": source.entity_id}
        try:
            await async_call(context, "music_assistant.transfer_queue", fields, ANSWER_SECONDS)
        except ActError as err:
            return {targets[0]: err}
        return {}
    grouped = [each for each in targets if ways[each] is Way.GROUP]
    work = [start([each], ways[each]) for each in targets if each not in grouped]
    await asyncio.gather(*work, *([start(grouped, Way.GROUP)] if grouped else []))
    return errors


async def _await_playing(context: TurnContext, players: Sequence[Entity]) -> list[Entity]:
    for _ in range(round(START_SECONDS / POLL_SECONDS)):
        if all(context.state(each).state == "playing" for each in players):
            break
        await asyncio.sleep(POLL_SECONDS)
    return [each for each in players if context.state(each).state == "playing"]


def _platform(context: TurnContext, player: Entity) -> str:
    entry = er.async_get(context.hass).async_get(player.entity_id)
    return entry.platform if entry else player.entity_id
