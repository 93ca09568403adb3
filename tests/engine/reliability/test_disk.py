"""Damaged files, files from a later release, and disks that take no more."""

import json
import resource
import subprocess
from pathlib import Path

import psutil
import pytest

from harness.serving import refusal, specllm, wait_for
from tests.engine.reliability import household

pytestmark = pytest.mark.full  # Each test starts real processes.

VERSION_AT = 8  # In an array file.


def cut(raw):
    return raw[: len(raw) // 2]


def flipped(raw):
    middle = len(raw) // 2
    return raw[:middle] + bytes([raw[middle] ^ 0x80]) + raw[middle + 1 :]


def from_a_later_release(raw):
    if raw.startswith(b"{"):
        return json.dumps(json.loads(raw) | {"format_version": 99}).encode()
    return raw[:VERSION_AT] + b"\x63" + raw[VERSION_AT + 1 :]


def rewrite(paths, change):
    for path in paths:
        path.write_bytes(change(path.read_bytes()))
    return {path: path.read_bytes() for path in paths}


@pytest.fixture
def expected(start):
    """The reply of an engine that then stopped, and left a lived-in data folder."""
    with start() as server:
        return household.live_in(server)


@pytest.mark.parametrize("damage", [cut, flipped])
def test_damaged_caches_are_rebuilt_and_never_used(start, data, expected, damage):
    caches = [p for p in household.stored_files(data) if p.stem not in ("settings", "identity")]
    damaged = rewrite(caches, damage)
    assert len(damaged) >= 4  # Weights, a prefix, learned drafts and learned costs.
    with start() as server:
        reply = household.ask(server)
        assert (reply["choices"], reply["specllm"]["cached_tokens"]) == (expected, 0)
        assert household.giving_way_to(server) == ["recorder"]
        household.live_in(server)
    assert [path for path, raw in damaged.items() if path.read_bytes() == raw] == []


def test_caches_from_a_later_release_are_left_untouched(start, data, expected):
    essential = ("settings.json", "identity.json", "weights")
    files = [p for p in household.stored_files(data) if not set(essential) & set(p.parts)]
    newer = rewrite(files, from_a_later_release)
    with start() as server:
        assert household.ask(server)["choices"] == expected
        assert "format version 99" in refusal(household.pin(server), 507)["message"]
    assert {path: path.read_bytes() for path in newer} == newer


def test_settings_and_weights_from_a_later_release_are_refused(start, data, expected):
    newer = rewrite(list(data.rglob("*.weights")), from_a_later_release)
    with start(wait="listening") as server:
        assert "format version 99" in wait_for(lambda: server.status()["error"])
    newer |= rewrite([data / "settings.json"], from_a_later_release)
    done = specllm("serve", "--data-dir", data, "--port", 0)
    assert done.returncode == 1 and "settings.json has format version 99" in done.stderr
    assert {path: path.read_bytes() for path in newer} == newer


def test_two_engines_cannot_share_a_data_folder(start, data):
    with start() as server:
        second = specllm("serve", "--data-dir", data, "--port", 0)
        assert second.returncode == 1 and "Another engine is using" in second.stderr
        assert household.ask(server)


def check_writes_fail_and_answers_go_on(server, expected, cause):
    assert cause in refusal(household.give_way_to(server, "other"), 507)["message"]
    body = {"name": "other", "messages": [{"role": "system", "content": "Be brief."}]}
    assert cause in refusal(server.post("/api/prefixes", body), 507)["message"]
    assert household.giving_way_to(server) == ["recorder"]
    assert household.ask(server)["choices"] == expected
    assert server.get("/health").ok


def test_while_writes_fail_the_model_keeps_answering(start, rig, expected):
    (rig / "passes").unlink()
    (rig / "passes").symlink_to("/dev/null")
    with start() as server:
        psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (10, 10))
        check_writes_fail_and_answers_go_on(server, expected, "File too large")
        assert server.stop() == 0
    with start() as server:
        assert household.giving_way_to(server) == ["recorder"]


def with_mounts(script, data):
    """A command prefix that runs `script` on the folder $0 in a mount namespace of its own."""
    return ("unshare", "--map-root-user", "--mount", "sh", "-ec", f'{script}; exec "$@"', data)


def test_a_disk_that_fills_up(start, data):
    data.mkdir()
    with start(prefix=with_mounts('mount -t tmpfs -o size=300m none "$0"', data)) as server:
        expected = household.live_in(server)
        filler = Path(f"/proc/{server.process.pid}/root{data}/filler")
        subprocess.run(["dd", "if=/dev/zero", f"of={filler}", "bs=1M"], capture_output=True)
        check_writes_fail_and_answers_go_on(server, expected, "No space left")
        filler.unlink()
        assert household.give_way_to(server, "other").ok


def test_a_start_on_a_read_only_disk(start, data, expected):
    with start(prefix=with_mounts('mount --bind -o ro "$0" "$0"', data)) as server:
        check_writes_fail_and_answers_go_on(server, expected, "Read-only file system")
        assert server.stop() == 0
