"""What the repository's address lists, before a release and after. These read the last commit."""

import json
import os
import subprocess
import zipfile

import pytest
import yaml

from tests.engine.app.store import apps_in, clone, git, hosted, listed, missing_for_build
from tests.engine.app.supervisor import ROOT

ADDRESS = "https://git.example/Some-Owner/specllm"
WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/release.yaml").read_bytes())
# `docker manifest inspect NAME` finds what is in the registry's list, and `gh` notes its arguments.
TOOLS = {"docker": 'grep -qxF "$3" "$HOME/public"', "gh": 'printf "%s\\n" "$@" >"$HOME/released"'}

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is not a git checkout."),
]


class Runner:
    """Runs the release's scripts as the workflow does, each job in a fresh checkout."""

    def __init__(self, home):
        self.home, self.address, self.checkout = home, hosted(home), None
        for name, script in TOOLS.items():
            (home / name).write_text(f"#!/bin/sh\n{script}\n")
            (home / name).chmod(0o755)

    def start(self, name):
        self.checkout = self.home / name
        git(self.home, "clone", "--quiet", self.address, self.checkout)

    def run(self, *command):
        env = {"PATH": f"{self.home}:{os.environ['PATH']}", "HOME": str(self.home)}
        env |= {"GITHUB_SERVER_URL": "https://git.example", "GITHUB_REF_NAME": "main"}
        env["GITHUB_REPOSITORY"] = "Some-Owner/specllm"
        return subprocess.run(command, cwd=self.checkout, env=env, capture_output=True, text=True)

    def push_images(self, version, but=None):
        """Returns the arguments for `publish`, and the images that anyone can pull."""
        self.start(f"plan-{version}")
        plan = dict(line.split("=") for line in self.run(".github/stamp", version).stdout.split())
        names = [row["name"] for row in WORKFLOW["jobs"]["image"]["strategy"]["matrix"]["include"]]
        public = [f"{plan['images']}/{name}:{plan['version']}" for name in names if name != but]
        (self.home / "public").write_text("\n".join(public))
        self.start(f"publish-{version}")
        return (plan["version"], plan["images"]), public


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path)


def test_the_address_lists_no_app_that_cannot_be_installed(runner, tmp_path):
    apps = listed(clone(runner.address, tmp_path / "store"))
    assert [app for app in apps if "image" not in apps[app] and missing_for_build(app)] == []


def test_after_each_release_the_address_installs_what_was_pushed(runner, tmp_path):
    for version in ("7.0.0", "7.1.0"):
        arguments, public = runner.push_images(f"v{version}")
        done = runner.run(".github/publish", *arguments)
        assert done.returncode == 0, done.stderr

        store = clone(runner.address, tmp_path / f"store-{version}")
        (app,) = listed(store).values()
        assert {f"{app['image']}:{app['version']}".format(arch=a) for a in app["arch"]} < {*public}
        assert app["image"].islower() and app["url"] == ADDRESS
        assert f'"{version}"' in (store / "engine/specllm/__init__.py").read_text()
        assert f"<{ADDRESS}>" in (store / "docs/install.md").read_text()

    # HACS reads the committed manifest, and people take the release's files.
    inside = "custom_components/specllm/manifest.json"
    manifest = json.loads((store / inside).read_bytes())
    assert (manifest["version"], manifest["documentation"]) == (version, ADDRESS)
    assert manifest["issue_tracker"] == f"{ADDRESS}/issues" and manifest["codeowners"]
    assert list(manifest)[2:] == sorted(manifest.keys() - {"domain", "name"})
    archive, compose = (tmp_path / "released").read_text().splitlines()[-2:]
    with zipfile.ZipFile(runner.checkout / archive) as files:
        assert json.loads(files.read(inside)) == manifest
    service = yaml.safe_load((runner.checkout / compose).read_bytes())["services"]["specllm"]
    assert service["image"] in public and "build" not in service and service["volumes"]

    # A local package from a released checkout still builds its own source.
    subprocess.run([store / "scripts/package", tmp_path / "local"], check=True)
    ((folder, local),) = apps_in(tmp_path / "local").items()
    assert local == {key: value for key, value in app.items() if key != "image"}
    assert missing_for_build(folder) == [] != missing_for_build(store / "addon")


def test_an_image_that_cannot_be_pulled_stops_the_release(runner, tmp_path):
    before = git(tmp_path, "ls-remote", runner.address)
    arguments, _ = runner.push_images("7.0.0", but="specllm-app-aarch64")
    done = runner.run(".github/publish", *arguments)
    assert done.returncode == 1 and "specllm-app-aarch64:7.0.0 cannot be pulled" in done.stderr
    assert git(tmp_path, "ls-remote", runner.address) == before
    assert not (tmp_path / "released").exists()


def test_a_release_keeps_a_later_commit_out_of_its_tag_and_can_be_run_again(runner, tmp_path):
    arguments, _ = runner.push_images("7.0.0")
    git(tmp_path / "files", "mv", "LICENSE", "LATER")
    git(tmp_path / "files", "commit", "--quiet", "--message=Later")
    git(tmp_path / "files", "push", "--quiet", runner.address, "main")
    for _ in range(2):
        git(runner.checkout, "checkout", "--quiet", git(tmp_path / "files", "rev-parse", "@~")[:-1])
        done = runner.run(".github/publish", *arguments)
        assert done.returncode == 0, done.stderr
    assert git(tmp_path / "hosted.git", "diff", "--name-only", "v7.0.0", "main") == "LATER\n"


@pytest.mark.parametrize("version", ["1.2", "1.2.0; ls", '1.2.0"'])
def test_a_bad_version_changes_nothing(runner, version):
    runner.start("plan")
    assert "Expected a version" in runner.run(".github/stamp", version).stderr
    assert git(runner.checkout, "status", "--short") == ""
