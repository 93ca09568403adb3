"""A real Home Assistant, and Chromium logged in to it. Screenshots land in the test's folder."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from harness.instance import HomeAssistant
from tests.e2e.browser import PATIENCE_MS


@pytest.fixture
def ha(tmp_path):
    with HomeAssistant(tmp_path / "ha") as ha:
        yield ha


@pytest.fixture
def page(ha, tmp_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 860}, base_url=ha.url)
        page.route(lambda url: not url.startswith(ha.url), lambda route: route.abort())
        page.set_default_timeout(PATIENCE_MS)
        page.goto("/")
        page.locator("input[name=username]").fill(ha.username)
        page.locator("input[name=password]").fill(ha.password)
        page.keyboard.press("Enter")
        page.locator("home-assistant-main").wait_for(state="attached")
        yield page
        page.screenshot(path=tmp_path / "last.png")
        browser.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A real Home Assistant takes too long to start for the plain run."""
    for item in items:
        if "ha" in item.fixturenames:
            item.add_marker(pytest.mark.full)
