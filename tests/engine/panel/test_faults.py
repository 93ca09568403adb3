"""What goes wrong is shown in the user's words, and only for as long as it is so."""

import re
import signal
import threading

import pytest
from playwright.sync_api import expect

from harness.serving import CHAT, question, serving, wait_for
from tests.engine.panel.steps import button, go, model_row, request_rows, send, write
from tests.engine.upstream.pretender import DROP, Pretender, Whole, delta
from tests.engine.upstream.steps import change, connect

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def server(tmp_path_factory, tiny_folder):
    with serving(tmp_path_factory.mktemp("data"), "--model", tiny_folder) as server:
        yield server


@pytest.fixture
def far(server):
    with Pretender() as pretender:
        connect(server, pretender.url)
        yield pretender
    change(server, upstream=None, upstream_model=None)


def milliseconds(locator):
    return [int(re.sub(r"\D", "", text)) for text in locator.all_text_contents()]


def ask_the_upstream(page, tokens=16):
    write(page, "Hello", tokens)
    page.get_by_label("Answered by").select_option(label="The upstream")
    button(page, "Send").click()


def test_more_tabs_than_a_browser_has_connections_all_work(server, visit, browser):
    with browser.new_context() as window:
        tabs = [visit(server.url, "requests", window) for _ in range(7)]
        write(tabs[0], "Hello", 3)
        send(tabs[0])
        for tab in tabs[1:]:
            expect(tab.locator("#request-list > li").first).to_contain_text("3 out.")


def test_a_hidden_tab_asks_nothing_and_catches_up_when_shown(server, visit):
    page, sent = visit(server.url, "requests"), []
    page.clock.install()
    page.reload()
    expect(page.locator("#state")).to_have_text("Ready")
    set_hidden = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }"""
    with page.expect_request_finished(lambda request: request.url.endswith("/api/status")):
        page.evaluate(set_hidden, True)
    page.on("request", lambda request: sent.append(request.url))
    server.chat(max_tokens=5)
    page.clock.run_for(60_000)
    assert sent == []
    page.evaluate(set_hidden, False)
    expect(page.locator("#request-list > li").first).to_contain_text("5 out.")


def test_a_list_of_requests_that_has_not_changed_is_not_sent_again(server):
    known = {"If-None-Match": server.get("/api/requests").headers["ETag"]}
    assert server.get("/api/requests", headers=known).status_code == 304
    server.chat()
    wait_for(lambda: server.get("/api/requests", headers=known).status_code == 200)


def test_time_lost_on_the_upstream_is_a_part_and_the_parts_add_up(server, far, visit):
    far.reply = [far.thaw]
    server.chat(specllm={"route": "upstream"})
    row = request_rows(visit(server.url)).first
    expect(row.locator(".legend li").first).to_contain_text("Lost on the upstream")
    parts = milliseconds(row.locator(".legend b"))
    assert parts[0] >= 1000 and [sum(parts)] == milliseconds(row.locator("h3"))


def test_an_upstream_that_lacks_the_model_is_not_green_until_one_is_chosen(server, far, visit):
    change(server, upstream_model="absent")
    page = visit(server.url, "upstream")
    state, outcome = page.locator("#upstream-state"), page.locator("#upstream-outcome")
    expect(state).to_contain_text(re.compile("not available.*no model named 'absent'"))
    button(page, "Test").click()
    expect(outcome).to_contain_text("does not list absent")
    expect(page.locator("[data-view=upstream] .good")).to_have_count(0)
    button(outcome, "other").click()
    expect(outcome).not_to_contain_text("absent")
    button(page, "Save").click()
    expect(state.locator(".badge")).to_have_text("connected")
    expect(state.locator(".error")).to_have_count(0)


def test_an_upstream_that_is_up_and_fails_is_not_green_until_it_answers(server, far, visit):
    whole, far.reply = far.reply, Whole(500, "Out of memory")
    server.chat(specllm={"route": "upstream"})
    state = visit(server.url).locator("#upstream-now")
    expect(state.locator(".badge")).to_have_text("has a fault")
    far.reply = whole
    server.chat(specllm={"route": "upstream"})
    expect(state.locator(".badge")).to_have_text("connected")
    expect(state.locator(".error")).to_have_count(0)


def test_a_failed_request_has_a_row_with_its_cause_and_is_no_last_reply(server, visit):
    server.chat()
    page = visit(server.url)
    expect(page.locator("#last-reply")).to_contain_text("tok/s")
    last = page.locator("#last-reply").text_content()
    for body, cause in (
        (question("x y " * 9000), "the context holds"),
        (question(model="test/absent"), "not loaded"),
        (question(temperature=9), "not valid"),
    ):
        assert not server.post(CHAT, body).ok
        expect(request_rows(page).first).to_contain_text(re.compile(f"failed.*{cause}"))
    expect(page.locator("#request-list")).not_to_contain_text(re.compile("NaN|undefined|null"))
    go(page, "Now")
    expect(page.locator("#last-reply")).to_have_text(last)


def test_a_view_that_could_not_be_drawn_recovers_and_its_error_goes(server, visit, tiny_folder):
    page = visit(server.url)
    page.route("**/api/models", lambda route: route.fulfill(status=500))
    go(page, "Models")
    expect(page.get_by_role("alert")).to_contain_text("status 500")
    page.unroute("**/api/models")
    expect(model_row(page, tiny_folder)).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_error_about_the_connection_goes_when_that_is_back(server, visit):
    page = visit(server.url, "upstream")
    page.get_by_label("Address").fill(server.url)
    page.context.set_offline(True)
    expect(page.locator("#state")).to_contain_text("Offline")
    button(page, "Test").click()
    error = page.get_by_text("Check that it is running")
    expect(error).to_be_visible()
    page.context.set_offline(False)
    expect(error).to_have_count(0)


def test_errors_name_labels(server, visit):
    page = visit(server.url, "benchmark")
    page.get_by_text("Options").click()
    for view, label, value, action in (
        ("Benchmark", "Tokens a reply", "9999", "Run benchmark"),
        ("Benchmark", "Depths", "1 " * 17, "Run benchmark"),
        ("Benchmark", "Temperatures", "1..2", "Run benchmark"),
        ("Benchmark", "Temperatures", "3", "Run benchmark"),
        ("Models", "Another model", "x" * 2000, "Download and load"),
        ("Playground", "Prompt", "x" * 1_000_001, "Send"),
        ("Upstream", "Address", "the gaming PC", "Save"),
    ):
        go(page, view)
        field = page.get_by_role("region", name=view, exact=True).get_by_label(label)
        field.fill(value)
        button(page, action).click()
        expect(page.locator(".notice.bad:visible")).to_contain_text(re.compile(f"^\\s*“{label}”"))
        field.fill("")


@pytest.mark.parametrize(
    ("end", "why"), [(delta("length"), "Most tokens"), (DROP, "upstream")], ids=["limit", "break"]
)
def test_a_cut_reply_is_marked_and_has_no_half_character(far, server, visit, end, why):
    page, begun = visit(server.url), threading.Event()
    far.reply = [delta(content="Światł\ufffd"), begun, end]
    ask_the_upstream(page, 1)
    expect(page.locator("#tokens")).to_contain_text("Światł")
    begun.set()
    expect(page.locator("#answer-cut")).to_contain_text(re.compile(f"cut off.*{why}"))
    expect(page.locator("#tokens")).to_have_text("Światł")
    far.reply = [delta(content="Whole."), delta("stop")]
    assert send(page) == "Whole."
    expect(page.locator("#answer-cut")).to_be_empty()


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_reply_that_the_engine_broke_off_stays_marked_when_it_is_back(tmp_path, visit, fault):
    flags = (tmp_path, "--model", "none")
    with Pretender() as far:
        far.reply = [delta(content="It is"), far.thaw]
        with serving(*flags, wait="listening") as server:
            connect(server, far.url)
            page = visit(server.url)
            page.clock.install()
            page.reload()
            ask_the_upstream(page)
            expect(page.locator("#tokens")).to_have_text("It is")
            server.process.send_signal(fault)
            page.clock.fast_forward(40_000)
            expect(page.locator("#answer-cut")).to_contain_text("cut off")
            server.kill()
        expect(page.locator("#state")).to_contain_text("Offline")
        with serving(*flags, "--port", server.port, wait="listening"):
            expect(page.locator("#state")).to_have_text("Ready")
            expect(page.locator("#answer-cut")).to_contain_text("cut off")


def test_a_download_goes_on_after_a_restart_or_says_why_not(tmp_path, visit, tiny_folder, hub):
    hub.cut_at, hub.go_on = 0.6, threading.Event()
    env = {"HF_ENDPOINT": hub.url, "HF_HUB_OFFLINE": None, "HF_HUB_CACHE": tmp_path / "hub"}
    flags, options = (tmp_path / "data", "--model", "none"), {"env": env, "wait": "listening"}
    with serving(*flags, **options) as server:
        page = visit(server.url)
        notices = page.locator("#notices")
        server.post("/api/models/download", {"model": "test/tiny"}).raise_for_status()
        expect(notices).to_contain_text("test/tiny, downloading")
        server.kill()
    expect(page.locator("#state")).to_contain_text("Offline")
    with serving(*flags, "--port", server.port, **options):
        expect(notices).to_contain_text("test/tiny, downloading")
    hub.go_on.set()
    hub.models.clear()
    with serving(*flags, "--port", server.port, **options):
        expect(notices).to_contain_text("refused the download of test/tiny")


def test_a_model_that_failed_its_self_test_is_named(server, visit, tiny_folder):
    (failure,) = server.status()["failed_models"]  # Its weights are random.
    page = visit(server.url)
    expect(page.locator("#notices")).to_contain_text(failure["error"])
    go(page, "Models")
    expect(model_row(page, tiny_folder).locator(".error")).to_have_text(failure["error"])


def test_the_manual_and_a_mistyped_address_lead_back(server, visit):
    page = visit(server.url)
    for address in ("manual/panel", "manual/pannel/", "manuel", "docs/panel"):
        page.goto(f"{server.url}/{address}")
        page.get_by_role("link", name="Back to the panel").click()
        expect(page.locator("#state")).to_have_text("Ready")
    as_a_browser = {"Accept": "text/html"}
    assert server.get("/api/absent", headers=as_a_browser).json()["error"]
