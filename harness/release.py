"""An earlier commit of this project, built and ready to run beside the checkout."""

import subprocess
import sys
from pathlib import Path

from harness.process import ROOT

CURRENT = "40af980"


def checkout(commit: str) -> Path:
    """The commit's files under .cache, with its kernels compiled."""
    folder = ROOT / ".cache/releases" / commit
    if not list(folder.glob("engine/specllm/kernels/*.so")):
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        build = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
        subprocess.run(build, cwd=folder, check=True)
    return folder


def variables(commit: str) -> dict[str, str]:
    """The environment in which `specllm` is that commit's, with converted weights of its own."""
    folder = checkout(commit)
    return {"PYTHONPATH": str(folder / "engine"), "SPECLLM_WEIGHTS_DIR": str(folder / "weights")}
