"""The panel of an engine whose upstream is a second engine."""

import re

import pytest
from playwright.sync_api import expect

from harness.serving import content, serving
from tests.engine.panel.steps import button, go, model_row, request_rows, send, write

pytestmark = pytest.mark.full
TOKEN = "the-upstreams-token"


def test_it_is_set_up_answers_with_no_local_model_and_is_stood_in_for(
    tmp_path, visit, tiny_folder, tiny_draft_folder
):
    with (
        serving(tmp_path / "big", "--model", tiny_folder, token=TOKEN, wait=None) as big,
        serving(tmp_path / "small", "--model", tiny_draft_folder) as small,
    ):
        big.wait_listening()
        big.wait_ready()
        small.post("/api/models/unload", {"model": str(tiny_draft_folder)}).raise_for_status()
        page = visit(small.url)
        page.get_by_role("link", name="use a bigger machine").click()
        expect(page.get_by_text("The household's words go to that server")).to_be_visible()
        address, token = page.get_by_label("Address"), page.get_by_label("Its token")
        outcome = page.locator("#upstream-outcome")

        address.fill("the gaming PC")
        button(page, "Save").click()
        expect(outcome).to_contain_text("“Address”: expected an address")
        expect(address).to_have_value("the gaming PC")
        address.fill(f"127.0.0.1:{big.port}")
        button(page, "Test").click()
        expect(outcome.locator(".bad")).to_contain_text("token")
        token.fill(TOKEN)
        button(page, "Test").click()
        button(outcome, str(tiny_folder)).click()
        expect(page.get_by_label("Its model")).to_have_value(str(tiny_folder))
        assert small.status()["upstream"] is None
        button(page, "Save").click()
        expect(page.locator("#upstream-state .badge")).to_have_text("connected")
        expect(address).to_have_value(f"{big.url}/v1")
        expect(token).to_have_value("")

        write(page, "Hello", 8)
        expect(page.locator("#ask-hint")).to_contain_text(big.url)
        assert send(page) == content(big.chat("Hello")).rstrip("\ufffd")  # It is cut off.
        expect(page.locator("#answer-about .badge").first).to_have_text("upstream")
        go(page, "Now")
        expect(page.locator("#mode")).to_have_text("Answering through the upstream")
        go(page, "Benchmark")
        expect(button(page, "Run benchmark")).to_be_disabled()

        go(page, "Upstream")  # Saving with the token's field empty keeps the token.
        page.get_by_label("What goes there").select_option("heavy")
        button(page, "Save").click()
        expect(page.locator("#upstream-state")).to_contain_text("AI Tasks and long requests")
        write(page, "Hello", 8)
        page.get_by_label("Answered by").select_option(label="The upstream")
        send(page)

        go(page, "Models")
        button(model_row(page, tiny_draft_folder), "Use").click()
        expect(model_row(page, tiny_draft_folder)).to_contain_text("in use")
        big.kill()
        go(page, "Playground")
        send(page)
        why = small.status()["last_reply"]["route_text"]
        expect(page.locator("#answer-about")).to_contain_text(why)
        rows = request_rows(page)
        expect(rows.first).to_contain_text(re.compile(f"this machine.*{re.escape(why)}"))
        expect(rows.last).to_contain_text(re.compile("upstream.*Waiting for the upstream"))
        go(page, "Now")
        expect(page.locator("#upstream-now .badge")).to_have_text("not available")

        go(page, "Upstream")
        page.get_by_label("Remove the saved token").check()
        button(page, "Save").click()
        expect(page.get_by_text("Only if the server asks for one")).to_be_visible()
        page.once("dialog", lambda dialog: dialog.accept())
        button(page, "Remove").click()
        expect(address).to_have_value("")
        assert small.status()["upstream"] is None
