"""Reads an engine's address and token the way people type and paste them."""

import ipaddress
import re
import unicodedata

from yarl import URL

from ..client.exceptions import SpecLLMAddressError, SpecLLMAuthError
from ..const import DEFAULT_PORT

SCHEMES = re.compile(r"(?:(https?)(?::/+|//))*", re.IGNORECASE)
# Other clients' instructions end in one of the engine's routes; a proxy's own path stays.
ROUTE = re.compile(r"(/v1(/.*)?|/api(/status)?|/health)?/*$")
HOST_NAME = re.compile(r"[\w-]+(\.[\w-]+)*\.?")


def is_ip_address(host: str) -> bool:
    """Whether a host is a number rather than a name."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def engine_url(host: str, port: int | None, scheme: str = "http", path: str = "") -> str:
    """Give the one spelling of an address that entries store and compare."""
    if port is None and scheme == "http":
        port = DEFAULT_PORT
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}{f':{port}' if port else ''}{path}"


def normalise_address(typed: str) -> str:
    """Give the URL that was meant, or raise SpecLLMAddressError."""
    text = unicodedata.normalize("NFKC", typed).strip().strip("\"'<>")
    text = re.sub(r"\s*([:/.])\s*", r"\1", text)
    schemes = SCHEMES.match(text)
    assert schemes  # It also matches nothing.
    scheme = (schemes[1] or "http").lower()  # Of two, the second is the one that was pasted.
    authority, slash, rest = text[schemes.end() :].partition("/")
    if ":" in authority and is_ip_address(authority):
        authority = f"[{authority}]"
    try:
        url = URL(f"{scheme}://{authority}{slash}{rest}")
        host, port = url.host or "", url.explicit_port
    except ValueError as err:
        raise SpecLLMAddressError from err
    other_scheme = authority.endswith(":") and rest.startswith("/")
    if other_scheme or "@" in authority or port == 0:
        raise SpecLLMAddressError
    if not (is_ip_address(host) or HOST_NAME.fullmatch(host)):
        raise SpecLLMAddressError
    return engine_url(host, port, scheme, ROUTE.sub("", url.raw_path, count=1))


def normalise_token(typed: str) -> str:
    """Drop what came along with a pasted token, and refuse what a header cannot carry."""
    token = typed.strip().removeprefix("Bearer ").strip()
    if not token.isprintable():
        raise SpecLLMAuthError
    return token
