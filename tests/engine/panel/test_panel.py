"""The panel in Chromium, against a real engine."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from harness.serving import content, serving, wait_for
from tests.engine.app.online import MODELS, hub_environment
from tests.engine.app.supervisor import INGRESS_PATH, standing_in
from tests.engine.panel.steps import button, go, model_row, send, write

pytestmark = pytest.mark.full
VIEWS = ("Now", "Requests", "Playground", "Models", "Upstream", "Benchmark")


@pytest.fixture(scope="module")
def server(tmp_path_factory, smol_folder):
    """A real model that is its own draft."""
    flags = ("--model", smol_folder, "--draft", smol_folder, "--quant", "int8")
    with serving(tmp_path_factory.mktemp("data"), *flags) as server:
        yield server


def ask(page, prompt, tokens=16):
    write(page, prompt, tokens)
    page.get_by_role("combobox", name="Mode").select_option("speculative")
    return send(page)


def test_a_reply_is_coloured_shown_as_text_and_explained(server, visit):
    page = visit(server.url)
    prompt = "Write the HTML tag for a bold word. Answer with the HTML only."
    ask(page, prompt, 40)
    text = server.chat(prompt, max_tokens=40)["choices"][0]["message"]["content"]
    assert re.search("<[a-z]+>", text)
    assert page.locator("#tokens").text_content().strip() == text.strip()
    expect(page.locator("#tokens :not(span)")).to_have_count(0)
    expect(page.locator("#tokens .tone-model").first).to_have_attribute("title", "Draft model")

    go(page, "Requests")
    first = page.locator("#request-list > li").last
    expect(first).to_contain_text(re.compile("Queue.*Prompt.*Draft.*Verify.*Cache miss"))
    go(page, "Now")
    expect(page.locator("#throughput svg, #acceptance svg")).to_have_count(2)
    expect(page.locator("#memory")).to_contain_text(re.compile(r"Target \d+ MB.*Other apps"))


def test_characters_that_span_tokens_read_as_the_api_gives_them(server, visit):
    page = visit(server.url)
    prompt = "Repeat: Włącz światło 🙂"
    text = content(server.chat(prompt, max_tokens=30))
    assert "🙂" in text
    assert ask(page, prompt, 30) == text


def test_the_mode_is_set_by_keyboard_and_says_why(server, visit):
    page = visit(server.url)
    mode = page.get_by_role("combobox", name="Decoding")
    mode.press("p")
    expect(page.locator("#mode")).to_have_text("Plain decoding")
    expect(page.locator("#reason")).to_have_text(server.status()["reason_text"])
    server.request("PATCH", "/api/settings", {"mode": "auto"})
    expect(mode).to_have_value("auto")


def test_the_switch_starts_and_stops_training(tmp_path, tiny_folder, visit):
    always_idle = (
        "from specllm.runtime.training import IdleTrainer as T; from specllm.__main__ import main;"
        "T._calm = T._quiet = lambda self: True; main()"
    )
    command = (sys.executable, "-c", always_idle)
    with serving(tmp_path, "--model", tiny_folder, command=command) as server:
        page = visit(server.url)
        switch = page.get_by_role("switch", name="Train a draft head")
        expect(page.get_by_role("switch", name="Learn drafts")).to_be_checked()
        expect(switch).not_to_be_checked()
        switch.press("Space")
        expect(page.get_by_role("progressbar", name="Draft head")).to_be_visible()
        switch.press("Space")
        expect(page.locator("#training")).to_contain_text("Last training")


def test_a_benchmark_runs_and_its_report_opens(server, visit, browser, tmp_path):
    page = visit(server.url, "benchmark")
    page.get_by_text("Options").click()
    page.get_by_label("Your own prompts").fill("Count to ten.")
    page.get_by_label("Tokens a reply").fill("6")
    page.get_by_label("Depths").fill("99")
    button(page, "Run benchmark").click()
    expect(page.get_by_role("alert")).to_contain_text("“Depths”: expected a whole number")
    page.get_by_label("Depths").fill("")
    page.get_by_label("Repeats").fill("100")
    button(page, "Run benchmark").click()
    button(page, "Cancel").click()
    expect(page.locator("#runs .badge")).to_have_text("cancelled")
    expect(page.locator("#runs .bad, #runs .error")).to_have_count(0)
    page.get_by_label("Repeats").fill("1")
    button(page, "Run benchmark").click()
    titles = ["Plain", "Draft model", "Lookup", "Reduced target", "Automatic"]
    expect(page.get_by_role("rowheader")).to_have_text(titles)
    with page.expect_download() as download:
        button(page, "Save the full report").click()
    download.value.save_as(tmp_path / "report.html")
    with browser.new_page(offline=True) as report:
        report.goto((tmp_path / "report.html").as_uri())
        verdict = server.get("/api/bench").json()["runs"][0]["verdict"]
        expect(report.get_by_role("heading", level=1)).to_have_text(verdict)


def test_every_view_fits_a_phone_in_light_and_dark(server, visit):
    server.chat()
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = visit(server.url, viewport={"width": 340, "height": 700}, color_scheme=scheme)
        for view in VIEWS:
            page.get_by_role("link", name=view, exact=True).press("Enter")
            expect(page.get_by_role("region", name=view, exact=True)).to_be_visible()
            page.wait_for_timeout(300)
            assert page.evaluate("document.documentElement.scrollWidth") <= 340, view
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_it_asks_for_the_token_and_reconnects(tmp_path, visit):
    options = {"token": "öffne-dich 鍵", "wait": "listening"}
    with serving(tmp_path, "--model", "none", **options) as server:
        page = visit(server.url)
        for token, outcome in (("wröng", "refused that token"), ("öffne-dich 鍵 ", "As chosen")):
            page.get_by_label("Token", exact=True).fill(token)
            page.keyboard.press("Enter")
            expect(page.get_by_text(outcome)).to_be_visible()
        as_curl_sends_it = {"Authorization": f"Bearer {server.token}".encode()}
        assert server.get("/api/status", headers=as_curl_sends_it).ok
    expect(page.locator("#state")).to_contain_text("Offline")
    with serving(tmp_path, "--model", "none", "--port", server.port, **options):
        expect(page.locator("#state")).to_have_text("Ready")


def test_no_language_model_is_a_choice_and_no_fault(tmp_path, visit, tiny_folder):
    with serving(tmp_path, "--model", tiny_folder) as server:
        page = visit(server.url, "models")
        server.post("/api/models/unload", {"model": str(tiny_folder)}).raise_for_status()
        expect(page.locator("#state")).to_have_text("No model")
        button(page, "Use no language model").click()
        expect(page.locator("#state")).to_have_text("Ready")
        go(page, "Playground")
        expect(page.locator("#ask-hint")).to_contain_text("no language model")
        go(page, "Now")
        expect(page.locator("#mode")).to_have_text("No language model")
        expect(page.locator("#notices")).to_be_empty()


def test_under_ingress_a_model_is_fetched_used_and_deleted(tmp_path, visit, tiny_folder):
    model = MODELS[0]
    cache = {"HF_HUB_CACHE": tmp_path / "hub"}
    options = {"command": (sys.executable, "-m", "specllm.app"), "wait": "listening"}
    with (
        hub_environment(tiny_folder) as online,
        standing_in() as supervisor,
        serving(tmp_path, env=online | cache | supervisor.environment, **options) as server,
    ):
        supervisor.app_url = server.url
        page = visit(supervisor.url + INGRESS_PATH, "models")
        page.get_by_label("Another model").fill(model)
        button(page, "Download and load").click()
        expect(page.locator("#state")).to_have_text("Ready")
        ask(page, "Hello")
        go(page, "Models")
        row = model_row(page, model)
        button(row, "Unload").click()
        page.once("dialog", lambda dialog: dialog.accept())
        button(row, "Delete").click()
        expect(row).to_have_count(0)
        page.get_by_role("link", name="Manual").click()
        expect(page.get_by_role("heading", level=1).last).to_contain_text("SpecLLM")
        assert page.url.endswith(f"{INGRESS_PATH}/manual/")


def test_what_cannot_be_loaded_can_be_unpinned_and_deleted(
    tmp_path, visit, tiny_folder, tiny_draft_folder
):
    data, env = tmp_path / "data", {"SPECLLM_WEIGHTS_DIR": None}
    broken = shutil.copytree(tiny_folder, tmp_path / "broken")
    with serving(data, "--model", broken, "--draft", tiny_draft_folder, env=env) as server:
        server.post("/api/models/pin", {"model": str(broken), "pinned": True}).raise_for_status()
    (broken / "config.json").write_text("{")
    with serving(data, "--model", "none", env=env, wait="listening") as server:
        page = visit(server.url, "models")
        page.on("dialog", lambda dialog: dialog.accept())
        row = model_row(page, broken)
        expect(row).to_contain_text("not valid JSON")
        button(row, "Unpin").click()
        expect(button(row, "Unpin")).to_have_count(0)
        button(row, "Delete").click()
        button(page, "Delete Leftover weights").click()  # Those of the draft.
        wait_for(lambda: not list(data.rglob("*.weights")))
