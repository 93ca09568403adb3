"""The repairs that have a dialog: an assistant that skips the agent, and damaged records."""

from typing import Any

from homeassistant.components import assist_pipeline
from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN
from .flows.pipeline import async_turn_off_local_intents_once, entry_agents
from .text.markdown import as_text
from .voice.household import HOUSEHOLDS, Household

LOCAL_INTENTS, DAMAGED = "local_intents", "damaged_records"
MOST_NAMED, LONGEST_NAME = 10, 120


async def async_watch_pipelines(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Keep an issue for each pipeline that has one of our agents and `prefer_local_intents`."""
    if assist_pipeline.DOMAIN not in hass.config.components:
        return

    async def review(change: object = None) -> None:
        _async_update_issues(hass, entry)

    await async_turn_off_local_intents_once(hass, entry)
    store = (await assist_pipeline.async_setup_pipeline_store(hass)).pipeline_store
    entry.async_on_unload(store.async_add_change_set_listener(review))
    entry.async_on_unload(
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, review, _is_about_an_agent)
    )
    await review()


@callback
def _is_about_an_agent(change: er.EventEntityRegistryUpdatedData) -> bool:
    return change["entity_id"].startswith("conversation.")


@callback
def _async_update_issues(hass: HomeAssistant, entry: ConfigEntry) -> None:
    agents = entry_agents(hass, entry)
    found = {
        f"{LOCAL_INTENTS}_{pipeline.id}_{entry.entry_id}": pipeline
        for pipeline in assist_pipeline.async_get_pipelines(hass)
        if pipeline.prefer_local_intents and pipeline.conversation_engine in agents
    }
    for domain, issue_id in list(ir.async_get(hass).issues):
        is_ours = issue_id.startswith(LOCAL_INTENTS) and issue_id.endswith(entry.entry_id)
        if domain == DOMAIN and is_ours and issue_id not in found:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
    for issue_id, pipeline in found.items():
        ir.async_create_issue(
            hass,
            DOMAIN,
            issue_id,
            data={"pipeline": pipeline.id},
            is_fixable=True,
            severity=ir.IssueSeverity.WARNING,
            translation_key=LOCAL_INTENTS,
            # A title is plain text, and a description is Markdown.
            translation_placeholders={"name": pipeline.name, "detail": as_text(pipeline.name)},
        )


class LocalIntentsFlow(ConfirmRepairFlow):
    """Explains, and turns the setting off on submit."""

    async def async_step_confirm(
        self, user_input: dict[str, str] | None = None
    ) -> RepairsFlowResult:
        """The pipeline may have been deleted while the dialog was open."""
        for pipeline in assist_pipeline.async_get_pipelines(self.hass):
            if user_input is not None and self.data == {"pipeline": pipeline.id}:
                await assist_pipeline.async_update_pipeline(
                    self.hass, pipeline, prefer_local_intents=False
                )
        return await super().async_step_confirm(user_input)


@callback
def async_report_damage(household: Household) -> None:
    """Name the stored records that could not be read."""
    hass, entry = household.hass, household.entry
    damaged, issue_id = (
        [each for store in household.stores for each in store.damaged],
        f"{DAMAGED}_{entry.entry_id}",
    )
    if not damaged:
        ir.async_delete_issue(hass, DOMAIN, issue_id)
        return
    texts = (each.get("text") or each if isinstance(each, dict) else each for each in damaged)
    names = [f"- {as_text(str(text)[:LONGEST_NAME])}" for text in texts][:MOST_NAMED]
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        data={"entry": entry.entry_id},
        is_fixable=True,
        severity=ir.IssueSeverity.WARNING,
        translation_key=DAMAGED,
        translation_placeholders={
            "name": entry.title,
            "count": str(len(damaged)),
            "detail": "\n".join(names),
        },
    )


class DamagedRecordsFlow(ConfirmRepairFlow):
    """Names them, and deletes them on submit."""

    async def async_step_confirm(
        self, user_input: dict[str, str] | None = None
    ) -> RepairsFlowResult:
        """If they cannot be deleted, the issue is back after the next start."""
        household = self.hass.data[HOUSEHOLDS].get(str((self.data or {})["entry"]))
        if user_input is not None and household:
            for store in household.stores:
                await store.async_discard_damaged()
        return await super().async_step_confirm(user_input)


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Give an issue's dialog."""
    return DamagedRecordsFlow() if issue_id.startswith(DAMAGED) else LocalIntentsFlow()
