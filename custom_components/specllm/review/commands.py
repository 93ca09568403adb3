"""The page's websocket commands, all for administrators only. docs/corrections.md lists them."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any

import voluptuous as vol
from homeassistant.components import websocket_api
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import HomeAssistant, callback

from ..client.api import Json
from ..const import DOMAIN
from ..voice.home.entities import Home, one_line
from ..voice.household import HOUSEHOLDS, Household
from ..voice.link.text import joined
from ..voice.pacing import paced
from ..voice.recent import MOST_TURNS
from ..voice.store.formats import LONGEST_NOTE, MOST_CORRECTIONS
from ..voice.store.records import StoreError
from ..voice.types import Correction
from .failures import async_failures
from .turns import describe_turn

type Handler = Callable[[HomeAssistant, Json], Awaitable[Json | None]]

# The page has its own wording for each code, in each of its languages.
ERRORS = {
    "not_loaded": "That engine is not loaded.",
    "no_words": "The words need at least one letter or digit.",
    "too_long": f"The words and the sentence may each have at most {LONGEST_NOTE} characters.",
    "no_meaning": "Give either the device or place that was meant, or a sentence.",
    "no_sentence": "The sentence that was meant needs at least one letter or digit.",
    "same_sentence": "The sentence that was meant is the one that was heard.",
    "not_exposed": "That is neither an entity that is exposed to Assist, nor an area or a floor.",
    "not_found": "There is no such correction.",
    "full": f"There are {MOST_CORRECTIONS} corrections already. Delete one first.",
    "not_saved": "The change could not be saved, so it was not made. The disk may be full.",
}


class _RefusedError(Exception):
    """`problem` is a key of `ERRORS`."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem = problem


@callback
def async_register_commands(hass: HomeAssistant) -> None:
    """To do so again changes nothing."""
    engine: dict[Any, Any] = {vol.Required("entry_id"): str}
    meaning = {vol.Optional("meant"): str, vol.Optional("sentence"): str}
    _register(hass, "review", _review, {vol.Optional("stamp"): str})
    _register(hass, "corrections/add", _add, engine | {vol.Required("words"): str} | meaning)
    _register(hass, "corrections/delete", _delete, engine | {vol.Required("uid"): str})
    _register(hass, "turns/keep", _keep, engine | {vol.Required("on"): bool})
    _register(hass, "turns/erase", _erase, engine)


def _register(hass: HomeAssistant, name: str, handler: Handler, fields: dict[Any, Any]) -> None:
    @websocket_api.require_admin
    @websocket_api.websocket_command({vol.Required("type"): f"{DOMAIN}/{name}", **fields})
    @websocket_api.async_response
    async def respond(
        hass: HomeAssistant, connection: websocket_api.ActiveConnection, message: Json
    ) -> None:
        try:
            connection.send_result(message["id"], await handler(hass, message))
        except (_RefusedError, StoreError) as err:
            connection.send_error(message["id"], err.problem, ERRORS[err.problem])

    websocket_api.async_register_command(hass, respond)


async def _review(hass: HomeAssistant, message: Json) -> Json:
    """An open page asks often, so it gets only its own `stamp` back while nothing has changed."""
    homes = {household: await household.async_home() for household in _loaded(hass).values()}
    stamp = str(hash(tuple(_version(*each) for each in homes.items())))
    if stamp == message.get("stamp"):
        return {"stamp": stamp}
    return {
        "stamp": stamp,
        "limits": {"turns": MOST_TURNS, "corrections": MOST_CORRECTIONS, "length": LONGEST_NOTE},
        "engines": [await _async_describe(*each) for each in homes.items()],
    }


async def _add(hass: HomeAssistant, message: Json) -> Json:
    household = _household(hass, message)
    new = _correction(message, await household.async_home())

    def replace(records: dict[str, Correction]) -> None:
        same = [uid for uid, each in records.items() if joined(each.words) == joined(new.words)]
        if not same and len(records) >= MOST_CORRECTIONS:
            raise _RefusedError("full")
        for uid in same:
            del records[uid]
        records[new.uid] = new

    await household.corrections.async_change(replace)
    return {"uid": new.uid}


async def _delete(hass: HomeAssistant, message: Json) -> None:
    corrections = _household(hass, message).corrections
    if message["uid"] not in corrections.records:
        raise _RefusedError("not_found")
    await corrections.async_remove([message["uid"]])


async def _keep(hass: HomeAssistant, message: Json) -> None:
    await _household(hass, message).turns.async_switch(message["on"])


async def _erase(hass: HomeAssistant, message: Json) -> None:
    _household(hass, message).turns.turns.clear()


def _loaded(hass: HomeAssistant) -> dict[str, Household]:
    """A household outlives its entry's unloading."""
    return {
        entry.entry_id: hass.data[HOUSEHOLDS][entry.entry_id]
        for entry in hass.config_entries.async_entries(DOMAIN)
        if entry.state is ConfigEntryState.LOADED
    }


def _household(hass: HomeAssistant, message: Json) -> Household:
    if (household := _loaded(hass).get(message["entry_id"])) is None:
        raise _RefusedError("not_loaded")
    return household


def _correction(message: Json, home: Home) -> Correction:
    """Words with no letter would be found in every sentence."""
    words, sentence = one_line(message["words"]), one_line(message.get("sentence", ""))
    meant = message.get("meant", "")
    if max(len(words), len(sentence)) > LONGEST_NOTE:
        raise _RefusedError("too_long")
    if not joined(words):
        raise _RefusedError("no_words")
    if (meant and sentence) or not (meant or "sentence" in message):
        raise _RefusedError("no_meaning")
    if meant and meant not in home.by_id and meant not in home.places:
        raise _RefusedError("not_exposed")
    if sentence and not joined(sentence):
        raise _RefusedError("no_sentence")
    if sentence.casefold() == words.casefold():
        raise _RefusedError("same_sentence")
    return Correction(words=words, meant=meant, sentence=sentence)


def _version(household: Household, home: Home) -> tuple[object, ...]:
    """All that the page's view of an engine depends on."""
    return (
        household.entry.entry_id,
        household.entry.title,
        household.turns.is_on,
        *(turn.uid for turn in household.turns.turns),
        *household.corrections.records,
        *household.notes.records,
        *home.places.values(),
        *((entity.entity_id, entity.names, entity.area) for entity in home.entities),
    )


async def _async_describe(household: Household, home: Home) -> Json:
    """Everything else names an entity or a place only by its ID. The newest come first."""
    turns = list(reversed(household.turns.turns))
    corrections = list(reversed(household.corrections.records.values()))
    return {
        "entry_id": household.entry.entry_id,
        "title": household.entry.title,
        "keeps_turns": household.turns.is_on,
        "places": [
            {"id": key, "name": place.name, "is_floor": key.startswith("floor.")}
            for key, place in home.places.items()
        ],
        "entities": [
            {"id": each.entity_id, "name": each.name, "aliases": each.names[1:], "area": each.area}
            for each in home.entities
        ],
        "turns": [describe_turn(household.hass, home, turn) async for turn in paced(turns)],
        "corrections": [asdict(each) | {"is_gone": _is_gone(each, home)} for each in corrections],
        **await async_failures(household, home, turns),
    }


def _is_gone(correction: Correction, home: Home) -> bool:
    meant = correction.meant
    return bool(meant) and meant not in home.by_id and meant not in home.places
