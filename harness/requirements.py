"""Prints the requirements of the components that we load, for `scripts/ha-env` to install.

Home Assistant would install them one by one as it starts, which is slow and needs the network.
This runs under Home Assistant's own Python.
"""

import json
from pathlib import Path

import homeassistant
from homeassistant import bootstrap

PACKAGE = Path(homeassistant.__file__).parent
OURS = Path(__file__).parent.parent / "custom_components/specllm/manifest.json"
LOADED = {"assist_pipeline", "calendar", "hassio", "llama_cpp", "recorder", "todo", "zeroconf"}


def requirements(domains: set[str]) -> set[str]:
    """What these components, and all that they may import, need."""
    found: set[str] = set()
    seen: set[str] = set()
    while domains:
        domain = domains.pop()
        seen.add(domain)
        path = PACKAGE / "components" / domain / "manifest.json"
        if path.exists():
            manifest = json.loads(path.read_text(encoding="utf-8"))
            found.update(manifest.get("requirements", ()))
            domains |= set(manifest.get("dependencies", ())) - seen
    return found


if __name__ == "__main__":
    print(f"-c {(PACKAGE / 'package_constraints.txt').as_uri()}")
    wanted = LOADED | bootstrap.CORE_INTEGRATIONS | bootstrap.DEFAULT_INTEGRATIONS
    ours = json.loads(OURS.read_bytes())["requirements"]
    print("\n".join(sorted(requirements(wanted).union(ours))))
