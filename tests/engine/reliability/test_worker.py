"""Faults inside the process: failing requests and drafters, a stuck worker, and SIGTERM."""

import pytest

from harness.serving import CHAT, chunks, question, refusal, wait_for
from tests.engine.reliability.household import NO_END, sent

pytestmark = pytest.mark.full  # Each test starts real processes.

ENDLESS = question(stream=True, max_tokens=4000, logit_bias=NO_END, specllm={"mode": "plain"})


def endless(server):
    """A stream that has begun, and has thousands of tokens to go."""
    return server.post(CHAT, ENDLESS, stream=True)


def test_an_error_in_a_request_or_a_drafter_affects_nothing_else(start, rig):
    with start("--mode", "speculative") as server:
        expected = server.chat()["choices"]
        (rig / "fail-step").write_text("private words")
        error = refusal(server.post(CHAT, question()), 500)
        assert list(chunks(endless(server)))[-1] == {"error": error}
        assert "ValueError" in server.log and "private words" not in server.log + error["message"]
        (rig / "fail-step").unlink()
        assert server.chat()["choices"] == expected

        (rig / "fail-lookup").touch()
        assert server.chat()["choices"] == expected
        wait_for(lambda: "lookup" not in server.status()["drafters"])
        assert server.get("/health").ok


@pytest.mark.parametrize("stream", [True, False])
def test_a_hang_up_stops_the_work_within_a_pass(start, rig, stream):
    with start() as server:
        (rig / "slow").touch()
        with sent(server, ENDLESS | {"stream": stream}):
            wait_for((rig / "passes").exists)
            (rig / "hold").touch()
            wait_for((rig / "held").exists)
        wait_for(lambda: "specllm_queue_length 0" in server.get("/metrics").text)
        passes = (rig / "passes").stat().st_size
        (rig / "hold").unlink()
        server.chat("", max_tokens=1)
        own_passes = 4  # At most three pieces of the prompt, and the token.
        assert (rig / "passes").stat().st_size <= passes + 1 + own_passes


def test_a_stuck_worker_fails_the_health_check_and_cannot_block_an_exit(start, rig):
    with start(STUCK_SECONDS=0.5) as server:
        (rig / "hold").touch()
        with endless(server):
            wait_for(lambda: server.get("/health").status_code == 503)
            assert server.status()["state"] == "ready"
            assert server.stop() == 0


def test_sigterm_ends_open_requests_with_an_error_and_exits_cleanly(start, rig):
    with start() as server:
        (rig / "slow").touch()
        reply, events = endless(server), server.get("/api/events", stream=True)
        wait_for((rig / "passes").exists)
        assert server.stop() == 0
        assert list(chunks(reply))[-1]["error"]["code"] == "not_ready"
        assert list(chunks(events))
        assert "Traceback" not in server.log
