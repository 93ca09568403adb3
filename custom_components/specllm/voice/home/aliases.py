"""Keeps the names that administrators have taught in Home Assistant's registry, as aliases."""

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..store.records import RecordStore
from ..types import Note


@callback
def async_follow_names(hass: HomeAssistant, notes: RecordStore[Note]) -> CALLBACK_TYPE:
    """An alias comes and goes with its note. One that was deleted by hand is not put back."""

    def aliases() -> set[tuple[str, str]]:
        return {(note.entity_id, note.words) for note in notes.records.values() if note.is_alias}

    registry, known = er.async_get(hass), aliases()

    @callback
    def follow() -> None:
        nonlocal known
        before, known = known, aliases()
        for entity_id, words in before ^ known:
            if entry := registry.async_get(entity_id):
                others = [each for each in entry.aliases if each != words]
                added = [words] * ((entity_id, words) in known)
                registry.async_update_entity(entity_id, aliases=[*others, *added])

    return notes.async_listen(follow)
