"""Things that heat, play, clean and mow."""

from collections.abc import Iterable
from typing import Any, ClassVar

from homeassistant.components import climate, humidifier, lawn_mower, media_player, vacuum
from homeassistant.components.climate.const import ClimateEntityFeature, HVACMode
from homeassistant.components.lawn_mower.const import LawnMowerEntityFeature
from homeassistant.exceptions import HomeAssistantError

from . import library
from .base import OnOff, Spec, Synthetic

_SHARED = ("state", "media_title", "media_artist", "media_album_name", "media_playlist")


class Climate(Synthetic, climate.ClimateEntity, domain="climate"):
    defaults: ClassVar[Spec] = {
        "temperature_unit": "°C",
        "hvac_modes": ["off", "heat"],
        "hvac_mode": "off",
        "fan_modes": ["auto", "low", "high"],
        "fan_mode": "auto",
        "target_temperature_low": None,
        "target_temperature_high": None,
    }
    renamed: ClassVar[dict[str, str]] = {
        "unit_of_measurement": "temperature_unit",
        "temperature": "target_temperature",
    }

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(hvac_mode=HVACMode(state or self.hvac_mode or "off"))
        self.assign(hvac_modes=[HVACMode(mode or "off") for mode in self.hvac_modes])
        if self.temperature_unit == "°F":
            self.assign(min_temp=45, max_temp=95)
        if "target_temperature" in given:
            self.support(ClimateEntityFeature.TARGET_TEMPERATURE)

    async def async_set_hvac_mode(self, hvac_mode: HVACMode) -> None:
        self.change(hvac_mode=hvac_mode)

    async def async_set_fan_mode(self, fan_mode: str) -> None:
        self.change(fan_mode=fan_mode)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.change(preset_mode=preset_mode)

    async def async_set_temperature(self, **kwargs: Any) -> None:
        self.change(
            hvac_mode=kwargs.get("hvac_mode", self.hvac_mode),
            target_temperature=kwargs.get("temperature", self.target_temperature),
            target_temperature_low=kwargs.get("target_temp_low"),
            target_temperature_high=kwargs.get("target_temp_high"),
        )


class Humidifier(OnOff, humidifier.HumidifierEntity, domain="humidifier"):
    renamed: ClassVar[dict[str, str]] = {"humidity": "target_humidity"}

    async def async_set_humidity(self, humidity: int) -> None:
        self.change(target_humidity=humidity)

    async def async_set_mode(self, mode: str) -> None:
        self.change(mode=mode)


class Player(Synthetic, media_player.MediaPlayerEntity, domain="media_player"):
    defaults: ClassVar[Spec] = {
        "state": "idle",
        "volume_level": 0.5,
        "is_volume_muted": False,
        "media_track": 1,
        "group_members": [],
    }

    def begin(self, state: Any, given: Spec) -> None:
        super().begin({True: "on", False: "off"}.get(state, state), given)

    @property
    def volume_level(self) -> float | None:
        return 0.0 if self.is_volume_muted else self._attr_volume_level

    def change(self, **values: Any) -> None:
        """The players of a group all play the same."""
        super().change(**values)
        shared = {key: value for key, value in values.items() if key in _SHARED}
        for other in self._players(self.group_members or ()):
            if other is not self:
                other.assign(**shared)
                other.async_write_ha_state()

    async def async_join_players(self, group_members: list[str]) -> None:
        members = list(dict.fromkeys([self.entity_id, *(self.group_members or ()), *group_members]))
        self._group(members)
        for other in self._players(members[1:]):
            other.assign(**{key: getattr(self, key) for key in _SHARED})
            other.async_write_ha_state()

    async def async_unjoin_player(self) -> None:
        self._group([each for each in self.group_members or () if each != self.entity_id])
        self.assign(group_members=[])
        self.change(state="idle")

    def _group(self, members: list[str]) -> None:
        for player in self._players(members):
            player.assign(group_members=members if members[1:] else [])
            player.async_write_ha_state()

    def _players(self, entity_ids: Iterable[str]) -> list[Synthetic]:
        found = map(self.platform.entities.get, entity_ids)
        return [each for each in found if isinstance(each, Player)]

    async def async_turn_on(self) -> None:
        self.change(state="playing")

    async def async_turn_off(self) -> None:
        self.change(state="off")

    async def async_media_play(self) -> None:
        self.change(state="playing")

    async def async_media_pause(self) -> None:
        self.change(state="paused")

    async def async_media_stop(self) -> None:
        self.change(state="idle")

    async def async_media_next_track(self) -> None:
        self.change(media_track=(self.media_track or 0) + 1)

    async def async_media_previous_track(self) -> None:
        self.change(media_track=max(0, (self.media_track or 0) - 1))

    async def async_set_volume_level(self, volume: float) -> None:
        self.change(volume_level=volume, is_volume_muted=False)

    async def async_mute_volume(self, mute: bool) -> None:
        self.change(is_volume_muted=mute)

    async def async_play_media(self, media_type: str, media_id: str, **kwargs: Any) -> None:
        if not (items := library.read_library(self.spec["library"])):
            self.change(state="playing", media_title=media_id)
            return
        if (item := library.find(items, media_id, media_type)) is None:
            raise HomeAssistantError(f"The library has no {media_id.strip()}")
        self.change(
            state="playing",
            media_title=item.track,
            media_artist=item.artist,
            media_album_name=item.album,
            media_playlist=item.name if item.kind == "playlist" else None,
        )

    async def async_search_media(
        self, query: media_player.SearchMediaQuery
    ) -> media_player.SearchMedia:
        items = library.read_library(self.spec["library"])
        hits = library.search(items, query.search_query, query.media_filter_classes or ())
        return media_player.SearchMedia(
            result=[
                media_player.BrowseMedia(
                    media_class=media_player.MediaClass(item.kind),
                    media_content_id=item.uri,
                    media_content_type=item.kind,
                    title=item.title,
                    can_play=True,
                    can_expand=False,
                )
                for item in hits
            ]
        )


class Vacuum(Synthetic, vacuum.StateVacuumEntity, domain="vacuum"):
    defaults: ClassVar[Spec] = {"activity": "docked"}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(activity={"off": "docked"}.get(state, state) or self.activity)

    async def async_start(self) -> None:
        self.change(activity="cleaning")

    async def async_pause(self) -> None:
        self.change(activity="paused")

    async def async_stop(self, **kwargs: Any) -> None:
        self.change(activity="idle")

    async def async_return_to_base(self, **kwargs: Any) -> None:
        self.change(activity="returning")


class Mower(Synthetic, lawn_mower.LawnMowerEntity, domain="lawn_mower"):
    defaults: ClassVar[Spec] = {"activity": "docked"}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(activity=state or self.activity)
        self.support(LawnMowerEntityFeature.START_MOWING | LawnMowerEntityFeature.DOCK)

    async def async_start_mowing(self) -> None:
        self.change(activity="mowing")

    async def async_dock(self) -> None:
        self.change(activity="returning")
