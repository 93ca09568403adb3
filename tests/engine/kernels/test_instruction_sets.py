"""Every kernel agrees with the portable one: under emulators, and under sanitizers."""

import platform
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from specllm import kernels
from specllm.kernels.library import runnable

pytestmark = pytest.mark.full

SOURCES = Path(kernels.__file__).parent
SANITIZE = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
ARM = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-cpu"]


def build(folder, compiler, *flags):
    def compile_one(source):
        target = folder / f"{source.stem}.o"
        strict = ["-std=gnu11", "-ffp-contract=off", "-Wall", "-Werror", f"-I{SOURCES}"]
        subprocess.run([compiler, *strict, *flags, "-c", source, "-o", target], check=True)
        return target

    with ThreadPoolExecutor(2) as pool:
        sources = [*SOURCES.glob("*.c"), Path(__file__).with_name("check_main.c")]
        objects = list(pool.map(compile_one, sources))
    subprocess.run(
        [compiler, *flags, *objects, "-lm", "-pthread", "-o", folder / "check"], check=True
    )
    return folder / "check"


def checked(*command, shapes, **options):
    result = subprocess.run([*command, str(shapes)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.split()


def test_x86_processors(tmp_path):
    compiler = "cc" if platform.machine() == "x86_64" else "x86_64-linux-gnu-gcc"
    program = build(tmp_path, compiler, "-O3", "-static")
    for cpu, expected in {
        "Haswell": ["avx2", "ssse3", "portable"],
        "Denverton": ["ssse3", "portable"],
        "kvm64": ["portable"],
    }.items():
        assert checked("qemu-x86_64", "-cpu", cpu, program, shapes=12) == expected


def test_arm_processors(tmp_path):
    program = build(tmp_path, "aarch64-linux-gnu-gcc", "-O3")
    assert checked(*ARM, "cortex-a76", program, shapes=25) == ["neon_dot", "neon", "portable"]
    assert checked(*ARM, "cortex-a72", program, shapes=5) == ["neon", "portable"]
    assert checked(*ARM, "max", program, shapes=25) == ["neon_i8mm", "neon_dot", "neon", "portable"]


def test_sanitized(tmp_path):
    assert checked(build(tmp_path, "cc", *SANITIZE), shapes=60) == list(runnable())


def test_sanitized_on_arm(tmp_path, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # The leak check cannot run in qemu.
    program = build(tmp_path, "aarch64-linux-gnu-gcc", *SANITIZE)
    assert checked(*ARM, "max", program, shapes=6) == ["neon_i8mm", "neon_dot", "neon", "portable"]
