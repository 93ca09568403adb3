"""The manual, read as a browser reads it: under a prefix, and with no token."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from yarl import URL

from specllm.server.http import access
from specllm.server.http.failures import answer_errors
from specllm.server.manual.contents import contents
from specllm.server.manual.render import render_page
from specllm.server.routes import pages
from tests.engine.app.supervisor import INGRESS_PATH, ROOT

HOME = f"{INGRESS_PATH}/manual/"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.anchors, self.addresses = {""}, set()
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.anchors |= {value for name, value in attrs if name == "id"}
        self.addresses |= {value for name, value in attrs if name in ("href", "src")}


@pytest.fixture
async def client():
    engine = web.Application(middlewares=[answer_errors, access.guard("a-token", None)])
    pages.add_routes(engine)
    proxy = web.Application()
    proxy.add_subapp(INGRESS_PATH, engine)
    async with TestClient(TestServer(proxy)) as client:
        yield client


async def test_every_document_is_reached_and_every_link_and_image_works(client):
    read, links, waiting = {}, [], [HOME]
    while waiting:
        if (address := waiting.pop()) in read:
            continue
        response = await client.get(address)
        assert address.startswith(HOME) and response.status == 200, address
        read[address] = Page(await response.text() if response.content_type == "text/html" else "")
        for link in read[address].addresses:
            if not URL(link).scheme and urljoin(address, link) != f"{INGRESS_PATH}/":
                links.append((address, *urldefrag(urljoin(address, link))))
                waiting.append(links[-1][1])

    assert [link for link in links if unquote(link[2]) not in read[link[1]].anchors] == []
    documents = {HOME + path.stem for path in ROOT.glob("docs/*.md")}
    assert documents | {f"{HOME}app", f"{HOME}images/panel-now.png"} <= read.keys()


def test_the_documents_link_to_no_missing_file():
    links = [
        (path, target)
        for path in contents(ROOT).values()
        if path.suffix == ".md"
        for target in re.findall(r"\]\(([^:#)]+)[#)]", path.read_text())
    ]
    assert len(links) > 50
    assert [(path, target) for path, target in links if not (path.parent / target).exists()] == []


async def test_the_address_works_without_its_slash_and_with_a_files_name(client):
    assert (await client.get(HOME.rstrip("/"))).url.path == HOME
    assert "<h1" in await (await client.get(f"{HOME}install.md")).text()


@pytest.mark.parametrize("name", ["absent", "..%2Fpyproject.toml", "images/", "page.html", "%00"])
async def test_nothing_else_is_served(client, name):
    response = await client.get(URL(HOME + name, encoded=True))
    assert response.status == 404
    assert response.content_type == "text/html" and "no such page" in await response.text()


@pytest.mark.parametrize("name", ["instal", "install/", "docs/install.md"])
async def test_a_mistyped_address_leads_to_the_page_that_was_meant_and_back(client, name):
    page = Page(await (await client.get(HOME + name)).text())
    reached = {urljoin(HOME + name, link) for link in page.addresses}
    assert reached >= {f"{HOME}install", f"{HOME}manual.css", f"{INGRESS_PATH}/"}


async def test_there_is_a_way_back_to_the_panel_unless_only_the_manual_is_relayed(client):
    assert "Back to the panel" in await (await client.get(HOME)).text()
    relayed = await client.get(HOME, headers={"User-Agent": "HomeAssistant/2026.10 aiohttp/3"})
    assert "Back to the panel" not in await relayed.text()


def test_markup_stays_text_and_a_link_to_source_is_not_a_dead_link(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("# A <b> $x\n\n<script>1</script> [code](../setup.py)\n\n| n |\n|--:|\n| 1 |\n")
    page = render_page(path, {"page": path})
    assert "<title>A &lt;b&gt; $x" in page and "<script" not in page
    assert "<a>code</a>" in page and '<td class="right">' in page
