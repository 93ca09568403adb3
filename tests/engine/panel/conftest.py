import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright's event loop would get in the way of async tests."""
    installed = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails on a script error, a CSP breach or a request outside `base`."""
    faults, pages = [], []

    def open_page(base, view="now", window=browser, **options):
        """Pages of one `window`, which is a browser context, share their connections."""
        page = window.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(base) or faults.append(sent.url))
        page.goto(f"{base}/#{view}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
