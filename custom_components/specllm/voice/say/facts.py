"""Words the facts about the home, from the states as they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from homeassistant.components.sensor import async_rounded_state
from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ..context import TurnContext
from ..home.controls import LEVELS, level_of
from ..home.entities import Entity
from ..home.states import UNKNOWN, number_of
from ..link.text import contains
from .moments import spoken_moment
from .phrasebook import Phrasebook

MOST_NAMED, MOST_DESCRIBED = 8, 4
_HEATED = ("climate", "water_heater")
_SETTINGS = ("preset_mode", "source")
# The hue up to which each colour's name holds, and the kelvins for each white's.
_HUES = {15: "red", 45: "orange", 70: "yellow", 160: "green", 195: "turquoise", 255: "blue"}
_HUES |= {295: "purple", 345: "pink", 361: "red"}
_WHITES = {3300: "warm_white", 4800: "white", 100_000: "cool_white"}
_LEAST_SATURATION = 20
_WORDED_AS = {"device_tracker": "person"}


@dataclass(frozen=True)
class Teller:
    context: TurnContext

    @property
    def _book(self) -> Phrasebook:
        return self.context.phrasebook

    def describe(
        self, entities: Sequence[Entity], aspect: str = "none", brief: bool = False
    ) -> str:
        """A sentence for each of a few. If `brief`, a device's level is left out."""
        if entities[MOST_DESCRIBED:] and not any(each.unit for each in entities[:MOST_NAMED]):
            return self.by_state(entities)
        told = [self._one(entity, aspect, brief) for entity in entities[:MOST_NAMED]]
        more = len(entities) - MOST_NAMED
        return " ".join([*told, *([self._book.statement("more", count=more)] if more > 0 else [])])

    def by_state(self, entities: Sequence[Entity]) -> str:
        """A sentence for each state, with those that are in it."""
        book, groups = self._book, defaultdict(list)
        for entity in entities:
            state = self.context.state(entity)
            groups["" if state.state in UNKNOWN else self.word(entity, state)].append(entity)
        told = []
        for word, group in sorted(groups.items(), key=lambda each: not each[0]):
            shown = [self.name(entity) for entity in group[: MOST_NAMED + 1]]
            names = book.shortened([*shown, *[""] * (len(group) - len(shown))], MOST_NAMED)
            key = ("are" if group[1:] else "is") if word else "unavailable"
            told.append(book.statement(key, names=names, state=word))
        return " ".join(told)

    def count(self, count: int) -> str:
        return self._book.statement("count", count=count)

    def extreme(self, entity: Entity, aspect: str, is_highest: bool) -> str:
        value = self.amount(entity, number_of(self.context.state(entity), aspect) or 0, aspect)
        key = "highest" if is_highest else "lowest"
        return self._book.statement(key, name=self.placed(entity), value=value)

    def difference(self, high: Entity, low: Entity, gap: float, aspect: str) -> str:
        book, value = self._book, self.amount(high, gap, aspect)
        by_area = high.area and low.area and high.area != low.area and aspect != "battery"
        top, bottom = (each.area if by_area else each.name for each in (high, low))
        key = "warmer" if "°" in self._unit(high, aspect) else "higher"
        first = book.statement(key if round(gap, 2) else "same", high=top, low=bottom, value=value)
        return f"{first} {self.describe([high, low], aspect, brief=True)}"

    def name(self, entity: Entity) -> str:
        return self.placed(entity) if self.context.home.has_twin(entity) else entity.name

    def placed(self, entity: Entity) -> str:
        """The name, with the area unless the name already tells."""
        if not entity.area or contains(entity.name, entity.area):
            return entity.name
        return self._book.text("label", name=entity.name, area=entity.area)

    def amount(self, entity: Entity, number: float, aspect: str = "none") -> str:
        unit, value = self._unit(entity, aspect), self._book.number(number)
        if unit in ("°", "°C", "°F"):
            return self._book.text("degrees", value=value)
        return f"{value}%" if unit == "%" else f"{value} {unit}".strip()

    def word(self, entity: Entity, state: State) -> str:
        """A state in Home Assistant's own words for the language, or else as it stands."""
        if entity.domain in ("sensor", "number", "input_number", "counter"):
            if entity.device_class == "timestamp" and (
                moment := dt_util.parse_datetime(state.state)
            ):
                return spoken_moment(self._book, moment)
            if number_of(state) is not None:
                return self.amount(entity, self._rounded(entity, state))
        known = self._book.states
        texts = known.get(_WORDED_AS.get(entity.domain, entity.domain)) or known["light"]
        for kind in (entity.device_class, "_"):
            if word := texts.get(kind, {}).get("state", {}).get(state.state):
                return str(word[:1].lower() + word[1:])
        return state.state.replace("_", " ")

    def _one(self, entity: Entity, aspect: str, brief: bool) -> str:
        book, state, name = self._book, self.context.state(entity), self.name(entity)
        if state.state in UNKNOWN:
            return book.statement("unavailable", names=name)
        word, level, number = self.word(entity, state), level_of(state), number_of(state, aspect)
        is_measured = aspect in ("temperature", "humidity", "wind") or (
            "battery_level" in state.attributes and aspect == "battery"
        )
        if entity.domain == "weather" and number is not None:
            word = f"{word}{book.phrases['comma']}{self.amount(entity, number, aspect)}"
        elif entity.domain in _HEATED and aspect != "humidity" and (is_measured or not brief):
            target = (
                self.amount(entity, level) if level is not None and state.state != "off" else word
            )
            if aspect == "none" and level and (settings := self._settings(entity, state)):
                target += f" ({settings})"
            if number is not None:
                return book.statement(
                    "thermostat", name=name, value=self.amount(entity, number), target=target
                )
            word = word if target == word else book.text("at_level", state=word, value=target)
        elif is_measured and number is not None and entity.domain not in ("sensor", "humidifier"):
            return book.statement("measures", name=name, value=self.amount(entity, number, aspect))
        elif (
            state.state == "playing" and aspect != "volume" and state.attributes.get("media_title")
        ):
            title, artist = (state.attributes.get(f"media_{key}") for key in ("title", "artist"))
            value = book.text("by", title=title, artist=artist) if artist else title
            return book.statement("playing", name=name, value=value)
        elif level is not None and _tells_level(entity, state, aspect, brief):
            word = book.text("at_level", state=word, value=self.amount(entity, level))
        if not brief and aspect in ("none", "white") and entity.domain not in _HEATED:
            word = book.phrases["comma"].join(filter(None, (word, self._settings(entity, state))))
        return book.statement("is", names=name, state=word)

    def _settings(self, entity: Entity, state: State) -> str:
        """Its mode, source or colour."""
        book, attributes = self._book, state.attributes
        known = book.states.get(entity.domain, {}).get("_", {}).get("state_attributes", {})
        words = [self.word(entity, state)] if entity.domain == "climate" else []
        for key in _SETTINGS:
            if isinstance(value := attributes.get(key), str) and value.lower() not in (
                "none",
                "off",
            ):
                words.append(known.get(key, {}).get("state", {}).get(value, value))
        words.append(book.phrases["colors"].get(_color(state), ""))
        is_on = state.state not in ("off", "standby")
        return str(book.phrases["comma"].join(word for word in words if word and is_on))

    def _unit(self, entity: Entity, aspect: str) -> str:
        if entity.unit or entity.domain in ("sensor", "counter"):
            return entity.unit
        if aspect == "wind":
            return str(self.context.state(entity).attributes.get("wind_speed_unit", ""))
        if aspect in ("humidity", "battery"):
            return "%"
        return LEVELS[entity.domain].unit if entity.domain in LEVELS else "°"

    def _rounded(self, entity: Entity, state: State) -> float:
        """To the digits that the household sees."""
        return float(async_rounded_state(self.context.hass, entity.entity_id, state))


def _tells_level(entity: Entity, state: State, aspect: str, brief: bool) -> bool:
    has_one = LEVELS[entity.domain].attribute and state.state not in ("off", "closed")
    is_ajar = entity.domain == "cover" and level_of(state) != 100
    return bool(has_one) and (
        is_ajar or aspect != "none" or not (brief or entity.domain == "media_player")
    )


def _color(state: State) -> str:
    mode, kelvin = (state.attributes.get(key) for key in ("color_mode", "color_temp_kelvin"))
    if mode == "color_temp":
        return next((name for most, name in _WHITES.items() if kelvin and kelvin < most), "")
    if not (color := state.attributes.get("hs_color")):
        return ""
    hues = (name for most, name in _HUES.items() if color[0] < most)
    return "white" if color[1] < _LEAST_SATURATION else next(hues, "")
