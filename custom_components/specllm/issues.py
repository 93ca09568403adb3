"""Raises a repair issue while the engine has a problem that its owner can mend."""

from collections.abc import Collection

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .api import Json
from .const import API_VERSION, DEFAULT_MODEL, DOMAIN
from .coordinator import SpecLLMConfigEntry
from .markdown import as_text
from .needs import Needs, Stage

SEVERITIES = {
    "version_mismatch": ir.IssueSeverity.ERROR,
    "does_not_fit": ir.IssueSeverity.ERROR,
    "no_model": ir.IssueSeverity.ERROR,
    "own_model": ir.IssueSeverity.ERROR,
    "upstream_down": ir.IssueSeverity.WARNING,
    "slow_path": ir.IssueSeverity.WARNING,
}


def find_problems(status: Json, needs: Collection[Needs] = ()) -> dict[str, str]:
    """Give each current problem with the detail that its text quotes.

    An engine may have no model of its own by choice, or if the upstream takes all that is needed.
    """
    if status.get("api_version") != API_VERSION:
        return {"version_mismatch": str(status.get("version"))}
    problems, upstream = {}, status.get("upstream")
    stages = {
        each.readiness(status).stage
        for each in needs or [Needs()]
        if each.model == DEFAULT_MODEL and not each.goes_without_model(status)
    }
    has_failed = status["error_code"] not in (None, "no_model")
    if has_failed and (status["state"] == "error" or upstream):
        key = "does_not_fit" if status["error_code"] == "does_not_fit" else "no_model"
        problems[key] = status["error"]
    elif Stage.NO_MODEL in stages:
        problems["no_model"] = status["error"] or ""
    if upstream and Stage.UPSTREAM_DOWN in stages:
        problems["upstream_down"] = upstream["error"]
    if status["slow_path"]:
        problems["slow_path"] = status["slow_path"]
    return problems


@callback
def async_update_issues(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Make the issues match the latest status."""
    coordinator, subentries = entry.runtime_data, entry.subentries.values()
    problems = find_problems(coordinator.data, [Needs.of(subentry) for subentry in subentries])
    if lost := [
        f"- {as_text(f'{subentry.title} ({model}): {failure.detail}')}"
        for subentry in subentries
        if (failure := coordinator.own_models.failures.get(model := Needs.of(subentry).model))
    ]:
        problems["own_model"] = "\n".join(lost)
    for key, severity in SEVERITIES.items():
        issue_id = f"{key}_{entry.entry_id}"
        if key not in problems:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
            continue
        ir.async_create_issue(
            hass,
            DOMAIN,
            issue_id,
            is_fixable=False,
            severity=severity,
            translation_key=key,
            translation_placeholders={"name": entry.title, "detail": problems[key]},
        )


@callback
def async_clear_issues(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Delete all of an entry's issues."""
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN and issue_id.endswith(f"_{entry.entry_id}"):
            ir.async_delete_issue(hass, DOMAIN, issue_id)
