"""A turn is corrected in Chromium, and the real reader heeds it. Screenshots land in its folder."""

import pytest
from playwright.sync_api import expect

from harness.instance import speech
from tests.e2e.browser import PATIENCE_MS, click, see
from tests.e2e.servers import SmallEngine, complaints

pytestmark = pytest.mark.full
MARKUP = '<img src=x onerror="window.ran=true"><b>Hello</b>'
HOME = {
    "areas": [{"name": "Study"}, {"name": "Bedroom"}],
    "entities": [
        {"id": "light.study", "name": "Desk Lamp", "area": "study", "state": "off"},
        {"id": "light.bedroom", "name": "Desk Lamp", "area": "bedroom", "state": "off"},
        {"id": "fan.bedroom", "name": "Ceiling Fan", "area": "bedroom", "state": "off"},
    ],
}


@pytest.fixture
def engine(tmp_path):
    with SmallEngine(tmp_path / "engine", "--model", "none", reader=True) as engine:
        yield engine


def test_a_correction_holds_on_a_desktop_and_on_a_dark_phone(engine, ha, page, tmp_path):
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    ha.load_home(HOME)
    agent = ha.add_engine(engine)
    ha.wait_until_warm(agent)
    panel = page.locator("specllm-review")
    turns, form = panel.locator("article"), panel.get_by_role("dialog")

    def lit():
        return [key for key, e in ha.states().items() if "light." in key and e["state"] == "on"]

    link = page.locator("ha-sidebar a[href='/specllm-corrections']")
    link.click()
    see(page, "No turns yet")
    reply = speech(ha.say(agent, "Turn on the gizmo"))
    expect(turns.first).to_contain_text(reply, timeout=PATIENCE_MS)
    assert not lit()

    # A turn arrives while the form is in use, and the form is filled in by keyboard alone.
    panel.get_by_role("button", name="Correct: Turn on the gizmo").press("Enter")
    expect(form.get_by_label("Words", exact=True)).to_have_value("gizmo")
    form.get_by_role("button", name="Save").press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("Choose the device or place")
    form.get_by_role("searchbox").press_sequentially("lamp stu")
    ha.say(agent, MARKUP)
    expect(turns.first.locator("h3")).to_have_text(MARKUP, timeout=PATIENCE_MS)
    expect(form.get_by_role("searchbox")).to_be_focused()
    page.keyboard.press("Enter")
    expect(form.get_by_role("radio", name="Study")).to_be_checked()
    page.screenshot(path=tmp_path / "form.png")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(form).to_have_count(0)
    ha.say(agent, "Could you switch the gizmo on")
    assert lit() == ["light.study"]
    expect(turns.first).to_contain_text("“gizmo” → Desk Lamp (Study)", timeout=PATIENCE_MS)
    page.screenshot(path=tmp_path / "turns.png")

    light = turns.first.evaluate("row => getComputedStyle(row).backgroundColor")
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    expect(turns.first).not_to_have_css("background-color", light)
    expect(panel.get_by_role("button", name="Sidebar")).to_be_visible()
    page.screenshot(path=tmp_path / "phone.png")
    turns.filter(has_text=MARKUP).get_by_role("button").click()
    form.get_by_label("The whole sentence means something else").check()
    meant = form.get_by_label("Sentence that was meant")
    meant.fill("a" * 256)
    click(form, "Save")
    expect(form.get_by_role("alert")).to_contain_text("at most 255 characters")
    expect(meant).to_have_value("a" * 256)
    page.screenshot(path=tmp_path / "phone-form.png")
    meant.fill("Turn off the gizmo")
    click(form, "Save")
    expect(form).to_have_count(0)
    ha.say(agent, MARKUP)
    assert not lit()
    assert panel.evaluate("panel => panel.scrollWidth") <= 360

    panel.get_by_role("tab", name="Corrections").click()
    expect(turns.locator("h3")).to_have_text([MARKUP, "gizmo"])
    assert not panel.locator("img, b").count() and not page.evaluate("window.ran")
    click(panel, "Delete: gizmo")
    expect(turns).to_have_count(1)
    panel.get_by_role("tab", name="Recent turns").click()
    panel.get_by_role("switch", name="Keep recent turns").uncheck()
    see(page, "Turns are not being kept")
    click(panel, "Sidebar")
    expect(link).to_be_in_viewport()
    assert not [each for each in errors if "specllm" in each] and not complaints(ha)
