"""What `scripts/package` builds, and the images' own steps."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from harness.serving import environment, serving
from specllm import __version__
from specllm.settings import DEFAULT_PORT, MIB
from tests.engine.app.dockerfile import instructions, variables
from tests.engine.app.supervisor import MANIFEST, ROOT
from tests.engine.tiny import make_checkpoint


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    for _ in range(2):  # The second replaces the first.
        subprocess.run([sys.executable, ROOT / "scripts/package", folder], check=True)
    return folder


def test_the_app_folder_holds_one_app_and_nothing_built(dist):
    files = {path.relative_to(dist / "specllm") for path in (dist / "specllm").rglob("*")}
    assert {path for path in files if path.match("config.*")} == {Path("config.yaml")}
    assert {Path("icon.png"), Path("apparmor.txt"), Path("source/setup.py")} <= files
    assert not [path for path in files if path.suffix in (".so", ".pyc")]


def test_the_zip_unpacks_into_the_configuration_folder(dist):
    with zipfile.ZipFile(dist / "specllm-integration.zip") as archive:
        manifest = json.loads(archive.read("custom_components/specllm/manifest.json"))
    assert manifest["version"] == MANIFEST["version"] == __version__


def test_the_manifest_asks_for_little_and_agrees_with_the_engine():
    assert not MANIFEST.keys() & {"host_network", "host_pid", "hassio_role", "privileged"}
    assert MANIFEST["map"] == [{"type": "share", "read_only": True}]  # For the model folder.
    assert MANIFEST["ports"] == {f"{DEFAULT_PORT}/tcp": None}
    assert MANIFEST["ingress_port"] == DEFAULT_PORT
    assert MANIFEST["watchdog"].endswith(f"[PORT:{DEFAULT_PORT}]/health")


@pytest.mark.full
def test_the_apparmor_profile_compiles():
    # Debian leaves /sbin out of an ordinary user's PATH.
    parser = shutil.which("apparmor_parser") or "/sbin/apparmor_parser"

    def compiled(profile):
        command = [parser, "--skip-kernel-load", "--skip-cache", "--stdout"]
        return subprocess.run(command, input=profile, capture_output=True)

    profile = (ROOT / "addon/apparmor.txt").read_bytes()
    done = compiled(profile)
    assert done.returncode == 0 and MANIFEST["slug"].encode() in done.stdout, done.stderr
    assert compiled(profile.replace(b"rwlk", b"rwlz")).returncode != 0


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_option_and_port_is_translated(language):
    texts = yaml.safe_load((ROOT / f"addon/translations/{language}.yaml").read_bytes())
    assert texts["configuration"].keys() == MANIFEST["schema"].keys()
    assert texts["network"].keys() == MANIFEST["ports"].keys()


def test_the_standalone_image_is_built_like_the_app():
    def steps(path):
        build = [
            rest for verb, rest in instructions(path) if "install.sh" in rest or verb == "FROM"
        ]
        variant = variables(path, "ARG").get("VARIANT", "")
        return [step.replace('"$VARIANT"', variant) for step in build], instructions(path)[-1]

    assert steps(ROOT / "docker/Dockerfile") == steps(ROOT / "addon/Dockerfile")


@pytest.mark.full
def test_the_dockerfiles_steps_give_a_small_engine_with_both_back_ends(dist, smol_folder, tmp_path):
    """Builds and installs a wheel outside the checkout, under a folder that stands for `/`."""

    def rooted(text):
        return re.sub(r"(?<![\w/])/(?=source|opt/|data|tmp)", f"{tmp_path}/", text)

    dockerfile = dist / "specllm/Dockerfile"
    base_python = Path(sys.base_prefix, "bin")
    env = environment(PATH=f"{base_python}:{os.environ['PATH']}", PYTHONPATH=None, VIRTUAL_ENV=None)
    for verb, rest in instructions(dockerfile):
        if verb == "COPY" and not rest.startswith("--from"):
            source, target = rest.split()
            shutil.copytree(dockerfile.parent / source, rooted(target))
        elif verb == "RUN" and not rest.startswith("apt-get"):  # This machine has its compiler.
            subprocess.run(rooted(rest), shell=True, env=env, cwd=tmp_path, check=True)

    # The final stage has neither the source nor a compiler.
    shutil.rmtree(tmp_path / "source")
    files = [path for path in (tmp_path / "opt").rglob("*") if not path.is_symlink()]
    assert sum(path.stat().st_size for path in files) < 750 * MIB  # It goes into backups.
    image = {name: rooted(value) for name, value in variables(dockerfile).items()}
    image |= {"PATH": image["PATH"].removesuffix(":$PATH"), "PYTHONPATH": None}
    flags = ["--model", smol_folder, "--draft", "none", "--threads", "1", "--memory-reserve", "0"]
    chat = ["specllm", "chat", "What is the capital of France?", *flags]
    answer = subprocess.check_output(chat, env=environment(**image), cwd=tmp_path, text=True)
    assert "Paris" in answer
    not_native = make_checkpoint(tmp_path / "gpt2", "gpt2")
    on_torch = [*chat, "--model", not_native, "--max-tokens", "4"]
    done = subprocess.run(on_torch, env=environment(**image), cwd=tmp_path, capture_output=True)
    assert done.returncode == 0 and b"torch back end" in done.stderr.splitlines()[-1], done.stderr

    entry_point = json.loads(dict(instructions(dockerfile))["ENTRYPOINT"])
    with serving(tmp_path / "data", *flags, token="t", env=image, command=entry_point) as server:
        assert server.status()["backend"] == "native"
        for path in ("/panel/main.js", "/manual/install", "/manual/images/panel-now.png"):
            assert server.get(path).ok
        assert server.post("/api/bench", {"seconds": 1}).status_code == 202
    shutil.rmtree(tmp_path / "opt")  # pytest would otherwise keep all of it.
