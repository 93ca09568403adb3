"""Run inside an empty network namespace: reports what a neighbour would find of an engine."""

import json
import socket
import subprocess
import sys
from pathlib import Path

from zeroconf import ServiceBrowser, Zeroconf

from harness.serving import serving, wait_for
from specllm.server.discovery import SERVICE_TYPE

ADDRESS = "192.0.2.1"


def probe(data_dir):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "This is not a new namespace."
    for change in ("link set lo up multicast on", f"address add {ADDRESS}/24 dev lo"):
        subprocess.run(["ip", *change.split()], check=True)
    changes = []
    flags = ("--model", "none", "--host", "0.0.0.0")
    with Zeroconf(interfaces=[ADDRESS]) as neighbour:
        ServiceBrowser(neighbour, SERVICE_TYPE, handlers=[lambda **event: changes.append(event)])
        with serving(data_dir, *flags, env={"SPECLLM_ANNOUNCE": None}, wait="listening") as server:
            wait_for(lambda: changes, "the announcement")
            service = neighbour.get_service_info(SERVICE_TYPE, changes[0]["name"], timeout=60_000)
            server.url = f"http://{service.parsed_addresses()[0]}:{service.port}"
            found = {"without_token": server.get("/api/status").status_code}
            server.token = json.loads((data_dir / "token.json").read_text())["token"]
            found |= {"status": server.status(), "log": server.log, "token": server.token}
            found["properties"] = service.decoded_properties
        wait_for(lambda: changes[-1]["state_change"].name == "Removed", "the goodbye", seconds=30)
        with serving(data_dir, *flags, token=None, wait="listening") as server:
            server.token = found["token"]
            found["after_restart"] = server.get("/api/status").status_code
    return found


if __name__ == "__main__":
    print(json.dumps(probe(Path(sys.argv[1]))))
