"""Turns a document into a page. Every address in it is relative, so it works under any prefix."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors.index import anchors_plugin

from specllm import __version__

_FRAME = Path(__file__).with_name("page.html")
_ADDRESS_ATTRIBUTES = {"link_open": "href", "image": "src"}


def render_page(path: Path, files: Mapping[str, Path], has_panel: bool = True) -> str:
    """The page for the document at `path`. `files` has all that it can link to, by address."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".md":
        text = f"# Licence\n\n~~~\n{text}\n~~~"
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(anchors_plugin, max_level=6)
    tokens = parser.parse(text)
    addresses = {file: name or "./" for name, file in files.items()}
    for block in tokens:
        # The content security policy refuses the inline style that aligns a column.
        if style := block.attrs.pop("style", None):
            block.attrs["class"] = str(style).removeprefix("text-align:")
        for token in block.children or ():
            _redirect(token, path.parent, addresses)
    title = next((token.content for token in tokens if token.type == "inline"), "")
    return _framed(title, parser.renderer.render(tokens, parser.options, {}), "./", has_panel)


def render_missing(name: str, files: Mapping[str, Path], root: str) -> str:
    """The page for a mistyped `name`. `root` leads from its address to the manual's first page."""
    pages = [page for page, path in files.items() if page and path.suffix in (".md", "")]
    near = get_close_matches(name[:100].lower().strip("/"), pages)
    links = " or ".join(f'<a href="{root}{page}">{page}</a>' for page in near)
    body = "<h1>There is no such page</h1>\n"
    body += f"<p>Did you mean {links}?</p>\n" if links else ""
    body += f'<p>The manual has <a href="{root}#manual">a list of its pages</a>.</p>'
    return _framed("No such page", body, root, has_panel=True)


def _framed(title: str, body: str, root: str, has_panel: bool) -> str:
    return Template(_FRAME.read_text(encoding="utf-8")).substitute(
        title=escape(title),
        version=__version__,
        body=body,
        root=root,
        way_back=f'<a href="{root}../">Back to the panel</a>' if has_panel else "",
    )


def _redirect(token: Token, folder: Path, addresses: Mapping[Path, str]) -> None:
    """Point a link at the page of the file that it names. With no such page, it is left as text."""
    attribute = _ADDRESS_ATTRIBUTES.get(token.type)
    if attribute is None:
        return
    target = urlsplit(str(token.attrs[attribute]))
    if target.scheme:
        token.attrs["target"] = "_blank"  # Most sites refuse to load in ingress's frame.
    elif target.path:
        address = addresses.get(Path(os.path.normpath(folder / unquote(target.path))))
        if address is None:
            del token.attrs[attribute]
        else:
            token.attrs[attribute] = target._replace(path=address).geturl()
