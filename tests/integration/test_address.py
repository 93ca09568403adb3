"""Addresses and tokens, as people type and paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.specllm.client.exceptions import SpecLLMAddressError, SpecLLMAuthError
from custom_components.specllm.flows.address import normalise_address, normalise_token

MEANT = {
    "http://nas.local:8765": [
        "nas.local",
        " NAS.local : 8765 \n",
        "http://nas.local/",
        "HTTP://nas.local:8765/v1/",
        "http://http://nas.local:8765",
        "https://http://nas.local:8765/v1/chat/completions",
        "http:/nas.local:8765/api/status",
        "http//nas.local:8765/?token=x#models",
        '"nas.local:8765"',
        "ｎａｓ．ｌｏｃａｌ：８７６５",
    ],
    "http://192.168.1.20:80": ["192.168.1.20:80"],
    "http://httpd:9000": ["httpd:9000"],
    "http://[fd00::1]:8765": [
        "fd00::1",
        "[fd00::1]",
        "http://fd00::1/",
        "http://[FD00::1]:8765/v1",
    ],
    "http://[::1]:9000": ["[::1]:9000"],
    "https://example.org": ["https://example.org/", "http://https://example.org"],
    "https://example.org:8443/llm": ["https://example.org:8443/llm/v1"],
}
NONSENSE = [
    "",
    "http://",
    "my nas",
    "nas:port",
    "nas:0",
    "nas:99999",
    "ftp://nas",
    "a:b@nas",
    "[::1",
]


def test_addresses_are_normalised():
    for url, spellings in MEANT.items():
        assert {typed: normalise_address(typed) for typed in spellings} == dict.fromkeys(
            spellings, url
        )


def test_nonsense_is_refused():
    for typed in NONSENSE:
        with pytest.raises(SpecLLMAddressError):
            print(typed, normalise_address(typed))


def test_any_text_is_refused_or_gives_an_address_that_reads_back_the_same():
    pieces = st.sampled_from(["http", "s", "://", ":", "/", "[", "]", "::1", "80", "/v1", " ", "%"])

    @settings(derandomize=True, deadline=None, database=None, max_examples=300)
    @given(st.lists(pieces | st.text(max_size=3), max_size=6).map("".join))
    def check(typed):
        try:
            url = normalise_address(typed)
        except SpecLLMAddressError:
            return
        assert normalise_address(url) == url

    check()


def test_tokens():
    assert normalise_token(" Bearer abc\n") == "abc"
    with pytest.raises(SpecLLMAuthError):
        normalise_token("abc\r\nX-Other: 1")
