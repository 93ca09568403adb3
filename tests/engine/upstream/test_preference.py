"""The choice of who is asked first."""

import pytest

from specllm.upstream.policy.preference import Prospect, prefer

SHORT, BUSY = "Memory is short here.", "Giving way to Plex."
SLOW = Prospect(True, waits=[5, 6, 7], local_waits=[0.5])


@pytest.mark.parametrize(
    ("prospect", "strain", "insists", "upstream_first", "cause"),
    [
        (Prospect(True), None, False, True, "is on"),
        (Prospect(False), SHORT, True, False, "is down"),
        (SLOW, None, False, False, "takes 5.0 s"),
        (SLOW, None, True, True, "is on"),
        (SLOW, SHORT, False, True, "Memory is short"),
        (SLOW, BUSY, False, True, "Plex"),
        (Prospect(True, waits=[0.2, 0.2, 30], local_waits=[0.5]), None, False, True, "is on"),
        (Prospect(True, waits=[5, 6, 7], local_waits=[9]), None, False, True, "is on"),
    ],
)
def test_who_is_asked_first(prospect, strain, insists, upstream_first, cause):
    preference = prefer(prospect, strain, insists)
    assert preference.upstream_first == upstream_first and cause in preference.text
