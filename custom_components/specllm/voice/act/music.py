"""Searches a player, and plays the result that is most like what was said."""

from collections.abc import Sequence

from ...api import Json
from ..recall.index import NAMED
from ..recall.text import covered, joined
from ..step import Step
from ..toolbox import PLAY_MEDIA, SEARCH_MEDIA, Toolbox, ToolError

MOST_SEARCHES = 5
_BY_CHANCE = 8
_IDS = ("media_content_id", "media_content_type")
_BROADEST_FIRST = ("artist", "genre", "playlist", "album")


async def async_play(toolbox: Toolbox, step: Step) -> str:
    """Gives the title that plays. Raises ToolError."""
    assert step.entity
    player, wanted = step.entity.entity_id, str(step.value)
    if not (best := await _find(toolbox, player, wanted, (step.data or {})["sentence"])):
        raise ToolError(f"the search for {wanted} found nothing", "no_music")
    media = {key: best[key] for key in _IDS}
    if toolbox.has(PLAY_MEDIA):
        await toolbox.call(PLAY_MEDIA, media | {"player_name": player})
    else:
        await toolbox.call_action(step.action.intent, player, media)
    return str(best["title"])


async def _find(toolbox: Toolbox, player: str, wanted: str, sentence: str) -> Json | None:
    if results := await _search(toolbox, player, wanted):
        return _best(results, wanted, sentence) or results[0]
    # Many libraries find a title alone, and not with its artist or a word such as "album".
    words = wanted.split()
    shorter = (
        part for cut in range(1, len(words)) for part in (words[: len(words) - cut], words[cut:])
    )
    for part in sorted(shorter, key=lambda part: part[0] != words[0])[:MOST_SEARCHES]:
        results = await _search(toolbox, player, " ".join(part))
        if best := _best(results, wanted, sentence):
            return best
    return None


async def _search(toolbox: Toolbox, player: str, query: str) -> list[Json]:
    """Before Home Assistant 2026.12, Assist's one tool plays the first result unseen."""
    data = {"search_query": query}
    if toolbox.has(SEARCH_MEDIA):
        results = (await toolbox.call(SEARCH_MEDIA, data | {"player_name": player}))["results"]
    else:
        found = await toolbox.call_action("media_player.search_media", player, data, answers=True)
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
        return covered(title, sentence if len(joined(title)) > _BY_CHANCE else wanted) >= NAMED

    return min((each for each in results if was_said(each["title"])), key=rank, default=None)
