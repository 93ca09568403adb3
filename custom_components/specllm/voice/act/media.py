"""Searches a player, and plays the result that is most like what was said."""

from collections.abc import Sequence

from ...client.api import Json
from ..context import TurnContext
from ..home.entities import Entity
from ..link.text import is_said, joined
from ..types import Step
from .calls import ANSWER_SECONDS, ActError, async_ask_entity, async_call

MOST_SEARCHES = 5
_BY_CHANCE = 8
_IDS = ("media_content_id", "media_content_type")
_BROADEST_FIRST = ("artist", "genre", "playlist", "album")


async def async_play(context: TurnContext, step: Step) -> str:
    """Gives the title that plays. Raises ActError."""
    assert step.entity
    if not (best := await _find(context, step.entity, str(step.value), step.data["sentence"])):
        raise ActError(f"the search for {step.value} found nothing", "no_music")
    media = {key: best[key] for key in _IDS} | {"entity_id": step.entity.entity_id}
    await async_call(context, "media_player.play_media", media, ANSWER_SECONDS)
    return str(best["title"])


async def _find(context: TurnContext, player: Entity, wanted: str, sentence: str) -> Json | None:
    if results := await _search(context, player, wanted):
        return _best(results, wanted, sentence) or results[0]
    # Many libraries find a title alone, and not with its artist or a word such as "album".
    words = wanted.split()
    shorter = (
        part for cut in range(1, len(words)) for part in (words[: len(words) - cut], words[cut:])
    )
    for part in sorted(shorter, key=lambda part: part[0] != words[0])[:MOST_SEARCHES]:
        results = await _search(context, player, " ".join(part))
        if best := _best(results, wanted, sentence):
            return best
    return None


async def _search(context: TurnContext, player: Entity, query: str) -> list[Json]:
    data = {"search_query": query}
    found = await async_ask_entity(context, "media_player.search_media", player, data)
    results = [item.as_dict() for item in (found.result if found else ())]
    return [result for result in results if result["can_play"]]


def _best(results: Sequence[Json], wanted: str, sentence: str) -> Json | None:
    """Of those whose whole title was said. A song that is said with its artist wins over them."""
    artists = {joined(each["title"]) for each in results if each["media_class"] == "artist"}

    def rank(result: Json) -> tuple[bool, int, int]:
        title, kind = joined(result["title"]), result["media_class"]
        breadth = _BROADEST_FIRST.index(kind) if kind in _BROADEST_FIRST else len(_BROADEST_FIRST)
        return title in artists, -len(title), breadth

    def was_said(title: str) -> bool:
        # A short title may be one of the sentence's other words by chance.
        return is_said(title, sentence if len(joined(title)) > _BY_CHANCE else wanted)

    return min((each for each in results if was_said(each["title"])), key=rank, default=None)
