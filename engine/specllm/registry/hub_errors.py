"""Turns the hub's failures into errors that name the cause, and say whether to try again."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

import huggingface_hub as hub

from specllm.errors import DownloadError

USUAL_WAIT_SECONDS = 60.0  # For a rate limit that names no time.
_TOKEN = "the app's hub token, or HF_TOKEN"


def gated(model: str) -> DownloadError:
    remedy = "with the account that the token is from" if hub.get_token() else f"and set {_TOKEN}"
    message = f"{model} is gated. Accept its licence on its page at the hub, {remedy}."
    return DownloadError(message, refused=True)


def failure(model: str, error: Exception) -> DownloadError:
    """Leaves out the library's message, which can hold a signed address."""
    response = getattr(error, "response", None)
    status, headers = getattr(response, "status_code", None), getattr(response, "headers", {})
    if headers.get("x-error-code") == "GatedRepo":
        return gated(model)
    if status in (401, 403, 404, 410, 451):
        return DownloadError(
            f"The hub refused the download of {model} (HTTP {status}). Check the name; "
            f"a private or gated model also needs {_TOKEN}.",
            refused=True,
        )
    if status == 429:
        wait = max(1.0, _asked_wait(headers))
        return DownloadError(
            f"The hub is limiting downloads, and asks for a wait of {wait:,.0f} s before {model}.",
            wait=wait,
        )
    silence = "HF_HUB_OFFLINE is set" if hub.constants.HF_HUB_OFFLINE else "the connection failed"
    cause = f"HTTP {status}" if status else silence
    return DownloadError(
        f"Cannot reach the hub for {model} ({cause}). What has arrived is kept for the next try."
    )


def _asked_wait(headers: Mapping[str, str]) -> float:
    from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

    after = headers.get("retry-after", "").strip()
    with suppress(ValueError, OverflowError):
        if after.isdecimal():
            return float(int(after))
        return parsedate_to_datetime(after).timestamp() - time.time()
    limit = parse_ratelimit_headers(headers)
    return limit.reset_in_seconds if limit else USUAL_WAIT_SECONDS
