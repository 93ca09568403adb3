"""After a kill at any point, the next start works and no saved setting is lost."""

import itertools
import resource
import shutil
import signal
from contextlib import suppress

import psutil
import pytest
import requests

from tests.engine.reliability import household
from tests.engine.serving import EngineExitedError


def unfinished(data):
    return [path for path in data.rglob("*") if path.suffix in (".unfinished", ".incomplete")]


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.full)])
def test_a_kill_at_each_change_to_a_file(start, data, stride):
    with start() as server:
        expected = household.live_in(server)
    for point in itertools.count(stride, stride):
        shutil.rmtree(data)
        saved = []
        with start(wait=None, KILL_AT=point, KILL_BELOW=data) as server:
            with suppress(requests.RequestException, EngineExitedError):
                server.wait_listening()
                server.wait_ready()
                for name in ("first", "second"):
                    household.give_way_to(server, name).raise_for_status()
                    saved = [name]
                household.pin(server)
                household.ask(server)
            if server.stop() != -signal.SIGKILL:
                break
        with start() as server:
            assert household.giving_way_to(server) == saved, point
            assert household.ask(server)["choices"] == expected, point
            assert "damaged" not in server.log
        assert unfinished(data) == []
    assert point > 12, "The rig found too few points to kill at."


def test_a_kill_in_the_middle_of_a_conversion(start, data):
    limits = ("prlimit", "--core=0", "--fsize=40000")
    with start(wait=None, prefix=limits, KILL_ON_FILE_LIMIT=1) as server:
        assert server.process.wait(180) == -signal.SIGXFSZ
    assert [path.stat().st_size for path in unfinished(data)] == [40000]
    with start() as server:
        assert household.ask(server)
    assert unfinished(data) == []


def test_a_kill_in_the_middle_of_a_write_of_settings(start, data):
    with start(prefix=("prlimit", "--core=0"), KILL_ON_FILE_LIMIT=1) as server:
        household.give_way_to(server, "recorder").raise_for_status()
        psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (900, 900))
        with pytest.raises(requests.ConnectionError):
            server.request("PATCH", "/api/settings", {"give_way_to": [c * 250 for c in "abcd"]})
        assert server.process.wait(180) == -signal.SIGXFSZ
    assert len(unfinished(data)) == 1
    with start() as server:
        assert household.giving_way_to(server) == ["recorder"]
