"""A new user's whole path, clicked through in Chromium. Screenshots land in the test's folder."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PATIENCE_MS, click, fill, see, start_adding
from tests.e2e.servers import MODEL, TOKEN, SmallEngine, complaints

pytestmark = pytest.mark.full
AUTOMATION = {
    "alias": "Drafts are accepted",
    "triggers": {
        "trigger": "numeric_state",
        "entity_id": "sensor.specllm_acceptance_rate",
        "above": 1,
    },
    "actions": {"action": "persistent_notification.create", "data": {"message": "Drafts pay off"}},
}


@pytest.fixture
def engine(tmp_path):
    """It starts with no model. The model drafts for itself, so drafts are accepted."""
    with SmallEngine(tmp_path / "engine", "--model", "none", "--draft", MODEL) as engine:
        engine.request("PATCH", "/api/settings", {"mode": "speculative"})
        yield engine


def add_integration(page, engine, folder):
    start_adding(page)
    fill(page, url=f"127.0.0.1:{engine.port}/v1")
    click(page, "Submit")
    see(page, "The token is missing or wrong.")
    page.screenshot(path=folder / "address.png")
    fill(page, token=TOKEN)
    click(page, "Submit")

    expect(page.get_by_role("radio", name="No language model")).to_be_checked(timeout=PATIENCE_MS)
    expect(page.get_by_role("radio", name="(recommended)")).to_have_count(1)
    page.screenshot(path=folder / "model.png")
    page.get_by_text("SmolLM2 135M").click()
    click(page, "Submit")
    see(page, "Create an assistant that uses it")
    page.screenshot(path=folder / "pipeline.png")
    click(page, "Submit")
    click(page, re.compile("finish", re.IGNORECASE))


def test_from_nothing_to_an_automation_on_acceptance_rate(engine, ha, page, tmp_path):
    add_integration(page, engine, tmp_path)
    assert engine.status()["model"] == MODEL
    ha.wait_until_warm("conversation.specllm_agent")
    ha.request("POST", "/api/config/automation/config/accepted", AUTOMATION)
    ha.wait_for("the automation", lambda: "automation.drafts_are_accepted" in ha.states())

    sensor = ha.command("config/entity_registry/get", entity_id="sensor.specllm_throughput")
    page.goto(f"/config/devices/device/{sensor['device_id']}")
    names = ("Throughput", "Acceptance rate", "Steady throughput", "Steady acceptance rate")
    rows = [page.locator("hui-sensor-entity-row", has_text=re.compile(name)) for name in names]
    for row in rows:
        expect(row).to_contain_text("Unknown", timeout=PATIENCE_MS)

    page.keyboard.press("a")
    page.locator("ha-assist-chat input").fill("What is the capital of France?")
    page.keyboard.press("Enter")
    answer = page.locator("ha-assist-chat .message.hass").nth(1)
    expect(answer).to_contain_text(re.compile(r"\w{3}"), timeout=PATIENCE_MS)
    ha.wait_for("the reply's end", engine.replies)
    assert "error" not in answer.get_attribute("class")
    page.screenshot(path=tmp_path / "assist.png")
    page.keyboard.press("Escape")

    for row, unit in zip(rows, ("tok/s", "%") * 2, strict=True):
        expect(row).to_contain_text(unit, timeout=PATIENCE_MS)
    page.screenshot(path=tmp_path / "device.png")
    page.locator("ha-sidebar .notifications").click()
    see(page, "Drafts pay off")
    assert not complaints(ha)


def overprinted(page):
    """The choices whose text reaches beyond their own row, or beyond the screen."""
    return page.get_by_role("radio").evaluate_all(
        """rows => rows.filter(row => {
            const range = document.createRange();
            range.selectNodeContents(row);
            const text = range.getBoundingClientRect(), box = row.getBoundingClientRect();
            const spills = text.top < box.top - 2 || text.bottom > box.bottom + 2;
            return spills || text.right > innerWidth;
        }).map(row => row.textContent)"""
    )


def test_the_model_lists_can_be_read_on_a_phone(engine, ha, page, tmp_path):
    address = {"url": engine.url, "token": TOKEN}
    ha.add_integration("specllm", address, {"model": "without_model"})
    page.set_viewport_size({"width": 320, "height": 700})
    for button in ("Configure", "Add conversation agent", "Add AI Task"):
        page.goto("/config/integrations/integration/specllm")
        page.get_by_role("button", name=button).first.click()
        if button == "Configure":
            page.get_by_text("Default model").first.click()
        page.get_by_role("radio", name="SmolLM3").scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / f"{button}.png", animations="disabled")
        assert not overprinted(page)
