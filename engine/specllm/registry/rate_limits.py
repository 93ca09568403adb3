"""Waits for as long as the hub asks, and then goes on with a download."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from specllm.errors import DownloadError
from specllm.registry.library import Report

T = TypeVar("T")
# In all, with nothing new arriving. The hub counts requests over five minutes.
PATIENCE_SECONDS = 900.0
_POLL_SECONDS = 0.1
_LOGGER = logging.getLogger(__name__)


def patiently(attempt: Callable[[Report], T], report: Report) -> T:
    """`report` is called during a wait too, so that it can cancel."""
    reached = waited = 0.0

    def noting(stage: str, fraction: float) -> None:
        nonlocal reached, waited
        if stage == "downloading" and fraction > reached:
            reached, waited = fraction, 0.0
        report(stage, fraction)

    while True:
        try:
            return attempt(noting)
        except DownloadError as error:
            if error.wait is None or waited + error.wait > PATIENCE_SECONDS:
                raise
            _LOGGER.warning("%s", error)
            waited, until = waited + error.wait, time.monotonic() + error.wait
        while time.monotonic() < until:
            report("downloading", reached)
            time.sleep(_POLL_SECONDS)
