"""Serves with a container's defaults and, under Supervisor, with the app's options."""

import argparse
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from specllm.app.supervisor import Supervisor
from specllm.cli import serve as serve_command
from specllm.cli.options import settings_from
from specllm.cli.progress import following
from specllm.errors import SpecLLMError
from specllm.registry import remote
from specllm.server.run import Listening, serve
from specllm.settings import parse_settings


def launch(flags: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m specllm.app", description=__doc__)
    serve_command.add_arguments(parser)
    parser.set_defaults(host="0.0.0.0")
    args = parser.parse_args(flags)
    supervisor = Supervisor.from_environment()
    options = _read_options(settings_from(args).data_dir / "options.json") if supervisor else {}
    for option, variable in (("token", "SPECLLM_TOKEN"), ("hub_token", "HF_TOKEN")):
        if token := options.pop(option, None):
            os.environ[variable] = str(token)
    if mirror := options.pop("hub_mirror", None):
        remote.use_mirror(_web_address(str(mirror).strip()))
    parse_settings(options)  # So that an error names the option, and not a flag.
    settings = replace(settings_from(args, **options), awaits_choice=True)

    async def on_ready(server: Listening) -> None:
        print(f"SpecLLM is listening on {server.url} inside the container.", flush=True)
        if supervisor:
            await supervisor.register(server)

    serve(
        settings,
        ingress_peer=supervisor.ingress_peer if supervisor else None,
        announce=not (supervisor or args.no_announce or os.environ.get("SPECLLM_ANNOUNCE") == "0"),
        on_ready=on_ready,
        watch=following,
    )


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text, re.IGNORECASE):
        raise SpecLLMError("Setting 'hub_mirror': expected an address such as https://host.")
    return text


def _read_options(path: Path) -> dict[str, Any]:
    """What Supervisor saved from the app's configuration page. A cleared field counts as unset."""
    try:
        options = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise SpecLLMError(f"Cannot read the app's options in {path}: {error}.") from error
    if not isinstance(options, dict):
        raise SpecLLMError(f"The app's options in {path} must be keys with values.")
    return {
        key: value for key, value in options.items() if value is not None and str(value).strip()
    }
