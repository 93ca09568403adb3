"""Raises a repair issue while the engine or an agent has a problem that its owner can mend."""

from collections.abc import Collection

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..agents.enabled import enabled_subentries
from ..client.api import Json, version_error
from ..const import DEFAULT_MODEL, DOMAIN
from ..coordinator import SpecLLMConfigEntry
from ..needs import Needs, Stage
from ..text.markdown import as_text

SEVERITIES = {
    "version_mismatch": ir.IssueSeverity.ERROR,
    "engine_too_old": ir.IssueSeverity.ERROR,
    "does_not_fit": ir.IssueSeverity.ERROR,
    "no_model": ir.IssueSeverity.ERROR,
    "own_model": ir.IssueSeverity.ERROR,
    "upstream_down": ir.IssueSeverity.WARNING,
    "slow_path": ir.IssueSeverity.WARNING,
}
# There is one of these for each agent or model that has the problem.
FAULTY_AGENT, FAILED_MODEL = "faulty_agent", "failed_model"


def find_problems(status: Json, needs: Collection[Needs] = ()) -> dict[str, str]:
    """Give each current problem with the detail that its text quotes.

    An engine may have no model of its own by choice, or if the upstream takes all that is needed.
    """
    if error := version_error(status):
        return {error.key: error.detail}
    problems, upstream = {}, status["upstream"]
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
    """Make the issues match the agents, and the latest status while the engine is there."""
    coordinator, subentries = entry.runtime_data, enabled_subentries(hass, entry)
    faults = {
        each.subentry_id: {"name": each.title, "detail": as_text(fault)}
        for each in subentries
        if (fault := coordinator.readiness.faults.get(each.subentry_id)) is not None
    }
    _keep_one_each(hass, entry, FAULTY_AGENT, faults)
    if not coordinator.connected:
        return
    failures = {
        each["model"]: {"name": each["model"], "detail": as_text(each["error"])}
        for each in (coordinator.data["failed_models"] if coordinator.compatible else ())
    }
    _keep_one_each(hass, entry, FAILED_MODEL, failures)
    problems = find_problems(coordinator.data, [Needs.of(subentry) for subentry in subentries])
    if lost := [
        f"- {as_text(f'{subentry.title} ({model}): {failure.detail}')}"
        for subentry in subentries
        if (failure := coordinator.own_models.failures.get(model := Needs.of(subentry).model))
    ]:
        problems["own_model"] = "\n".join(lost)
    for key, severity in SEVERITIES.items():
        issue_id = f"{key}_{entry.entry_id}"
        if key in problems:
            _create(hass, issue_id, key, severity, {"name": entry.title, "detail": problems[key]})
        else:
            ir.async_delete_issue(hass, DOMAIN, issue_id)


def _keep_one_each(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, key: str, found: dict[str, dict[str, str]]
) -> None:
    """`found` has the placeholders for each agent or model that is to have an issue."""
    wanted = {f"{key}_{subject}_{entry.entry_id}": words for subject, words in found.items()}
    for issue_id in _issue_ids(hass, entry):
        if issue_id.startswith(key) and issue_id not in wanted:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
    for issue_id, words in wanted.items():
        _create(hass, issue_id, key, ir.IssueSeverity.ERROR, words)


def _create(
    hass: HomeAssistant, issue_id: str, key: str, severity: ir.IssueSeverity, words: dict[str, str]
) -> None:
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        is_fixable=False,
        severity=severity,
        translation_key=key,
        translation_placeholders=words,
    )


def _issue_ids(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> list[str]:
    return [
        issue_id
        for domain, issue_id in ir.async_get(hass).issues
        if domain == DOMAIN and issue_id.endswith(f"_{entry.entry_id}")
    ]


@callback
def async_clear_issues(hass: HomeAssistant, entry: SpecLLMConfigEntry) -> None:
    """Delete all of an entry's issues."""
    for issue_id in _issue_ids(hass, entry):
        ir.async_delete_issue(hass, DOMAIN, issue_id)
