"""Asks the engine's reader what a sentence means, and keeps it told of the home."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import sumprod

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...client.api import READING_SECONDS, Json
from ...client.exceptions import SpecLLMBusyError, SpecLLMError
from ...const import DOMAIN
from ...coordinator import SpecLLMConfigEntry
from ..home.entities import Home
from ..thresholds import FITS
from ..types import Clause, Reading, Span

LONGEST_SENTENCE = 500
PATIENCE_SECONDS = 4.0
_LONGEST_NAME, _MOST_NAMES = 255, 33  # The engine takes no more.
# Home Assistant does not know that a switch is a lamp, or that a cover with no class is a blind.
# What the reader links these sentences to tells, in whatever language the entities are named.
_PROBES = {
    "lights": ("Turn off the lights",),
    "shades": tuple(f"Close the {each}" for each in ("blinds", "curtains", "shutters", "awnings")),
}


@dataclass(frozen=True)
class Kinds:
    """The IDs of the entities that the reader takes for each."""

    lights: frozenset[str] = frozenset()
    shades: frozenset[str] = frozenset()


class Reader:
    """Every method that asks the engine raises SpecLLMError."""

    def __init__(self, hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
        self._hass, self._entry = hass, entry
        self._store = Store[dict[str, list[str]]](hass, 1, f"{DOMAIN}.{entry.entry_id}.kinds")
        self._vectors: LimitedSizeDict[str, list[float]] = LimitedSizeDict(size_limit=512)
        self._wanted: tuple[Home, Mapping[str, Sequence[str]]] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._described: Json = {}
        self._home_id, self._is_known = "", False
        self.kinds = Kinds()  # They are stored, since a job may come due with the engine down.

    @property
    def is_up(self) -> bool:
        coordinator = self._entry.runtime_data
        return coordinator.compatible and coordinator.data.get("reader", {}).get("state") == "ready"

    async def async_load(self) -> None:
        with suppress(AttributeError, TypeError):  # It is a cache, and is made again.
            stored = await self._store.async_load() or {}
            self.kinds = Kinds(**{key: frozenset(ids) for key, ids in stored.items()})

    async def async_erase(self) -> None:
        await self._store.async_remove()

    def forget(self) -> None:
        """The engine may have lost the home."""
        self._wanted, self._is_known = None, False

    async def async_tell(
        self, home: Home, nicknames: Mapping[str, Sequence[str]], patience: float | None
    ) -> None:
        """Have the reader know this home. If that takes too long, it goes by the last one."""
        if self._wanted != (home, nicknames) or self._sending is None:
            self._wanted = home, nicknames
            work = self._async_send(self._sending, home, nicknames)
            self._sending = self._entry.async_create_background_task(
                self._hass, work, "specllm home"
            )
            self._sending.add_done_callback(lambda task: task.cancelled() or task.exception())
        sending = self._sending
        await asyncio.wait([sending], timeout=patience)
        if sending.done() and (error := sending.cancelled() or sending.exception()):
            self._wanted = None
            raise error if isinstance(error, BaseException) else SpecLLMBusyError
        if not self._home_id:
            raise SpecLLMBusyError("the reader is still reading the home", "reading_home")

    async def async_read(self, text: str, language: str, asked: str | None = None) -> Reading:
        """`asked` is the open question that the text may answer."""
        body = {"text": text, "language": language, "asked": asked, "fits": True}
        try:
            answer = await self._async_ask(body | {"home": self._home_id})
        except SpecLLMError as err:
            if err.code != "home_not_found":
                raise
            answer = await self._async_ask(body | {"home": self._described})
        clauses = tuple(_clause(text, each) for each in answer["clauses"])
        reading = Reading(
            text, answer["kind"], clauses, answer["confidence"], answer["words_confidence"]
        )
        return replace(reading, kinds=answer["kinds"], odds=answer["odds"])

    async def async_likeness(self, sentence: str, texts: Sequence[str]) -> list[float]:
        """From 0 to 1, how near each text is to a sentence in meaning."""
        coordinator = self._entry.runtime_data
        vectors = {text: self._vectors[text] for text in texts if text in self._vectors}
        new = [sentence, *(text for text in texts if text not in vectors)]
        body = {"model": coordinator.data["reader"]["base_model"], "input": new}
        answer = await coordinator.client.request("POST", "/v1/embeddings", body)
        said, *others = (each["embedding"] for each in answer["data"])
        vectors |= dict(zip(new[1:], others, strict=True))
        self._vectors.update(vectors)
        return [sumprod(said, vectors[text]) for text in texts]

    async def _async_ask(self, body: Json, patience: float | None = None) -> Json:
        client = self._entry.runtime_data.client
        return await client.request("POST", "/api/read", body, patience or PATIENCE_SECONDS)

    async def _async_send(
        self, earlier: asyncio.Task[None] | None, home: Home, nicknames: Mapping[str, Sequence[str]]
    ) -> None:
        if earlier:
            await asyncio.wait([earlier])
        if self._wanted != (home, nicknames):
            return
        described = await self._hass.async_add_executor_job(_describe, home, nicknames)
        if described == self._described and self._is_known:
            return
        home_id = (await self._async_ask({"text": "", "home": described}, READING_SECONDS))["home"]
        found: dict[str, set[str]] = {key: set() for key in _PROBES}
        for key, sentence in ((kind, each) for kind, said in _PROBES.items() for each in said):
            answer = await self._async_ask({"text": sentence, "home": home_id, "fits": True})
            for span in (span for clause in answer["clauses"] for span in clause["spans"]):
                found[key].update(each for each, fit in span["fits"].items() if fit >= FITS)
        self._described, self._home_id, self._is_known = described, home_id, True
        if (kinds := Kinds(**{key: frozenset(ids) for key, ids in found.items()})) != self.kinds:
            self.kinds = kinds
            await self._store.async_save({key: sorted(ids) for key, ids in found.items()})


def _describe(home: Home, nicknames: Mapping[str, Sequence[str]]) -> Json:
    def named(key: str, names: Sequence[str]) -> Json:
        name, *aliases = (each[:_LONGEST_NAME] for each in names[:_MOST_NAMES])
        return {"id": key, "name": name, "aliases": aliases}

    floors = {key for key in home.places if key.startswith("floor.")}
    return {
        "floors": [named(key, home.places[key].names) for key in sorted(floors)],
        "areas": [
            named(key, place.names) | {"floor": place.floor and place.floor.id}
            for key, place in sorted(home.places.items())
            if key not in floors
        ],
        "entities": [
            named(each.entity_id, (*each.names, *nicknames.get(each.entity_id, ())))
            | {"area": each.place and each.place.id, "device_class": each.device_class}
            | {"manufacturer": each.product[0][:_LONGEST_NAME]}
            | {"model": each.product[1][:_LONGEST_NAME]}
            for each in home.entities
        ],
    }


def _clause(sentence: str, given: Json) -> Clause:
    spans = tuple(
        Span(
            span["name"],
            span["text"],
            span["meaning"],
            {link["id"]: link["odds"] for link in span["links"]},
            span["fits"],
            span["start"],
        )
        for span in given["spans"]
    )
    text, unreadable = sentence[given["start"] : given["end"]], given["unreadable"] or ""
    labels = given["aspect"], given["role"]
    return Clause(given["goal"], spans, given["fields"], *labels, text, unreadable)
