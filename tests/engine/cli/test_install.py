"""Installed outside the checkout, with a compiler and without."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness.serving import serving, specllm

pytestmark = pytest.mark.full

ROOT = Path(__file__).parents[3]


def install(folder, **env):
    """The last commit, from its git URL. Returns the environment in which it hides the checkout."""
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-cache-dir",
        "--target",
        folder,
    ]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}"], env=os.environ | env, check=True)
    return {"PYTHONPATH": folder}


@pytest.mark.parametrize(("compiler", "backend"), [("cc", "native"), ("no-such-compiler", "torch")])
def test_install_from_git(tmp_path, tiny_folder, compiler, backend):
    env = install(tmp_path / "site", CC=compiler)
    assert bool(list(tmp_path.glob("site/specllm/kernels/*.so"))) == (backend == "native")
    flags = ["--model", tiny_folder, "--data-dir", tmp_path / "data", "--context", 256]
    done = specllm("chat", "Hello", *flags, env=env)
    assert done.returncode == 0, done.stderr
    assert ("slower" in done.stderr) == (backend == "torch")
    with serving(tmp_path / "data", *flags, env=env) as engine:
        assert engine.status()["backend"] == backend
