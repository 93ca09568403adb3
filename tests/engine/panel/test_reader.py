"""The shipped reader in the panel."""

import pytest
from playwright.sync_api import expect

from harness.process import ROOT
from harness.serving import serving
from tests.engine.panel.steps import button, go

pytestmark = pytest.mark.full


def test_a_sentence_is_shown_as_text_with_its_spans_and_odds(tmp_path, visit):
    env = {"HF_HUB_OFFLINE": None, "SPECLLM_WEIGHTS_DIR": ROOT / ".cache/weights"}
    with serving(tmp_path, "--model", "none", env=env, wait="listening", reader=None) as server:
        page = visit(server.url)
        expect(page.locator("#reader-state")).to_have_text("The reader is ready.", timeout=600_000)
        go(page, "Playground")
        sentence = "😀 turn off the kitchen light <b>"
        page.get_by_role("textbox", name="Sentence").fill(sentence)
        button(page, "Read").click()
        expect(page.locator("#reading-text")).to_have_text(sentence)
        expect(page.locator("#reading-text").get_by_title("place")).to_have_text("kitchen")
        expect(page.locator("#reading-kind")).to_contain_text("% that all of it is right")
        page.get_by_role("textbox", name="Sentence").fill("on " * 200)
        button(page, "Read").click()
        expect(page.locator("#problem")).to_contain_text("500 characters")
        expect(page.locator("#reading")).to_be_hidden()


def test_a_damaged_one_is_named(tmp_path, visit):
    (path := tmp_path / "my.reader").write_text("not a reader")
    with serving(tmp_path, "--model", "none", wait="listening", reader=path) as server:
        page = visit(server.url)
        expect(page.locator("#notices")).to_contain_text(f"{path} is damaged")
        go(page, "Playground")
        expect(button(page, "Read")).to_be_disabled()
