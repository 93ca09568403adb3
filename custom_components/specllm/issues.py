"""Raises a repair issue while the engine has a problem that its owner can mend."""

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .api import Json
from .const import API_VERSION, DOMAIN
from .coordinator import SpecLLMConfigEntry

SEVERITIES = {
    "version_mismatch": ir.IssueSeverity.ERROR,
    "does_not_fit": ir.IssueSeverity.ERROR,
    "no_model": ir.IssueSeverity.ERROR,
    "slow_path": ir.IssueSeverity.WARNING,
}


def find_problems(status: Json) -> dict[str, str]:
    """Give each current problem with the detail that its text quotes."""
    if status.get("api_version") != API_VERSION:
        return {"version_mismatch": str(status.get("version"))}
    problems = {}
    if status["state"] == "error":
        key = "does_not_fit" if status["error_code"] == "does_not_fit" else "no_model"
        problems[key] = status["error"]
    if status["slow_path"]:
        problems["slow_path"] = status["slow_path"]
    return problems


@callback
def async_update_issues(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Make the issues match the latest status."""
    problems = find_problems(entry.runtime_data.data)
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
    for key in SEVERITIES:
        ir.async_delete_issue(hass, DOMAIN, f"{key}_{entry.entry_id}")
