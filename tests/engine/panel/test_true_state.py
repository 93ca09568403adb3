"""The panel says what is so, when clients give up, models are mixed or the engine goes away."""

import re
import signal

import pytest
from playwright.sync_api import expect

from harness.serving import CHAT, chunks, question, serving
from tests.engine.panel.steps import button, go, model_row, request_rows, send, write

pytestmark = pytest.mark.full
ENDLESS = {"logit_bias": dict.fromkeys("012", -100)}  # The tiny models' special tokens.


@pytest.fixture(scope="module")
def server(tmp_path_factory, tiny_folder, tiny_draft_folder):
    flags = ("--model", tiny_folder, "--draft", tiny_draft_folder)
    with serving(tmp_path_factory.mktemp("data"), *flags) as server:
        yield server


def test_a_client_that_gives_up_gets_a_row_and_is_no_last_reply(server, visit):
    page = visit(server.url)
    server.chat(**ENDLESS)
    expect(page.locator("#last-reply")).to_contain_text("tok/s")
    last = page.locator("#last-reply").text_content()
    slow = question(max_tokens=4000, stream=True, **ENDLESS)
    with server.post(CHAT, slow, stream=True) as response:
        next(chunks(response))
    newest = request_rows(page).first
    expect(newest).to_contain_text(re.compile("abandoned.*Queue.*Prompt.*The client gave up"))
    go(page, "Now")
    expect(page.locator("#last-reply")).to_have_text(last)


def test_a_long_new_message_is_not_blamed_on_the_prompts_start(server, visit):
    def ask(system, text):
        messages = [{"role": "system", "content": system}, {"role": "user", "content": text}]
        server.chat(messages=messages, max_tokens=1)

    rules = " ".join(f"Rule {number}." for number in range(40))
    ask(f"It is noon. {rules}", "Hi")
    ask(f"It is noon. {rules}", " ".join(map(str, range(500, 580))))
    ask(f"It is dusk. {rules}", "Hi")
    rows = request_rows(visit(server.url))
    expect(rows.nth(0)).to_contain_text("part of a cached prompt has changed")
    expect(rows.nth(1)).not_to_contain_text("miss")
    expect(rows.nth(2)).to_contain_text("nothing like this prompt")


def test_the_saved_mode_is_the_playgrounds_default(server, visit):
    server.chat(specllm={"mode": "speculative"})
    page = visit(server.url)
    expect(page.locator("#last")).to_contain_text(re.compile("speculative.*Speed-up", re.S))
    page.get_by_role("combobox", name="Decoding").select_option("plain")
    expect(page.locator("#mode")).to_have_text("Plain decoding")
    expect(page.locator("#drafters li")).to_have_count(0)
    write(page, "one two one two one two")
    expect(page.get_by_role("combobox", name="Mode")).to_have_value("plain")
    send(page)
    assert server.status()["last_reply"]["reason"] == server.status()["reason"]
    go(page, "Now")
    expect(page.locator("#last")).to_contain_text("plain")
    expect(page.locator("#last")).not_to_contain_text("Speed-up")
    server.request("PATCH", "/api/settings", {"mode": "auto"})


@pytest.mark.parametrize("tokens", [1, 200])  # The shorter one ends between the two clicks.
def test_a_double_click_gives_one_whole_reply(server, visit, tokens):
    page, sent = visit(server.url), []
    page.on("request", lambda request: request.url.endswith(CHAT) and sent.append(request))
    write(page, "Hello", tokens)
    button(page, "Send").dblclick(delay=150)
    expect(page.locator("#answer-figures")).to_contain_text("tok/s")
    assert len(sent) == 1


def test_stop_ends_a_reply(server, visit):
    page = visit(server.url)
    write(page, "Hello")
    server.process.send_signal(signal.SIGSTOP)
    try:
        button(page, "Send").click()
        button(page, "Stop").click()
        expect(page.locator("#answer-cut")).to_contain_text("You stopped it.")
        expect(page.locator("#answer-cut")).to_be_visible()
    finally:
        server.process.send_signal(signal.SIGCONT)
    send(page)


def test_a_draft_is_in_use_and_a_mistyped_model_is_dismissed(server, visit, tiny_draft_folder):
    page = visit(server.url, "models")
    draft = model_row(page, tiny_draft_folder)
    expect(draft.locator(".badge")).to_have_text(["in use as a draft"])
    page.get_by_label("Another model").fill("test/mistyped")
    button(page, "Download and load").click()
    row = model_row(page, "test/mistyped")
    expect(row.locator(".error")).to_be_visible()
    button(row, "Dismiss").click()
    expect(row).to_have_count(0)
    page.reload()
    expect(draft).to_be_visible()
    expect(row).to_have_count(0)


def test_figures_carry_the_name_of_their_model(server, visit, tiny_folder, tiny_draft_folder):
    server.chat(**ENDLESS)
    page = visit(server.url, "models")
    button(model_row(page, tiny_draft_folder), "Load").click()
    write(page, "Hello")
    page.get_by_label("Answered by").select_option(str(tiny_draft_folder))
    send(page)
    expect(page.locator("#answer .model")).to_have_text(tiny_draft_folder.name)
    names = request_rows(page).locator(".model")
    expect(names.nth(0)).to_have_text(tiny_draft_folder.name)
    expect(names.nth(1)).to_have_text(tiny_folder.name)
    go(page, "Now")
    expect(page.locator("#last .model")).to_have_text(tiny_draft_folder.name)
    expect(page.locator("#throughput svg")).to_have_attribute("aria-label", re.compile("^1 repl"))
    page.get_by_label("Figures of").select_option(label=tiny_folder.name)
    expect(page.locator("#last .model, #throughput p")).to_have_text([tiny_folder.name] * 2)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_when_the_engine_is_down_it_says_so_and_nothing_seems_saved(tmp_path, visit, fault):
    with serving(tmp_path, "--model", "none", wait="listening") as server:
        page = visit(server.url)
        page.clock.install()
        page.reload()
        switch, alert = page.get_by_role("switch", name="Learn drafts"), page.get_by_role("alert")
        expect(switch).to_be_checked()
        server.process.send_signal(fault)
        switch.click()
        if fault == signal.SIGSTOP:  # Only the missing heartbeat shows it.
            page.clock.fast_forward(40_000)
        expect(alert).to_contain_text("The engine does not answer.")
        expect(switch).to_be_checked()
        expect(page.locator("#mode")).to_have_text("Not answering")
        for view in ("Models", "Benchmark", "Now"):
            go(page, view)
            expect(page.get_by_role("region", name=view, exact=True)).to_be_visible()
            expect(alert).to_have_count(0)
        server.kill()
