"""The `specllm` command, as a real process."""

import json
import os
import pty
import re
import socket
import subprocess
import sys

import pytest

from harness.serving import SPECLLM, content, environment, serving, specllm
from specllm.__main__ import COMMANDS

FIGURES = r"\[\d+ tokens.* tokens/s, first after .* native \w+ kernels\]"


@pytest.fixture
def flags(tmp_path, tiny_folder):
    small = ("--threads", 1, "--memory-reserve", 0, "--max-tokens", 8)
    return ("--model", tiny_folder, "--data-dir", tmp_path, *small)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.full
def test_every_command_has_help_with_the_model_flags(command):
    done = specllm(command, "--help")
    assert done.returncode == 0 and "--quant" in done.stdout, done.stderr


@pytest.mark.full
def test_chat_answers_beside_a_server_on_the_same_data_folder(tmp_path, tiny_folder, flags):
    with serving(tmp_path, "--model", tiny_folder) as server:
        done = specllm("chat", "Hello", *flags)
        assert done.stdout == content(server.chat("Hello")) + "\n"
    assert done.returncode == 0
    assert re.fullmatch(FIGURES, done.stderr.splitlines()[-1])
    assert specllm("chat", *flags, stdin=b"\xef\xbb\xbfHello\r\n").stdout == done.stdout


def test_chat_on_the_native_path_never_imports_torch(flags):
    done = specllm("chat", "Hello", *flags, env={"PYTHONPROFILEIMPORTTIME": 1})
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "numpy" in imported and not imported & {"torch", "transformers"}


def test_chat_in_a_terminal_forgets_old_turns_to_go_on(flags):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"first " * 10 + b"\n\n" + b"second " * 10 + b"\n\x04")
    command = [*SPECLLM, "chat", *map(str, flags), "--context", "160"]
    done = subprocess.run(command, stdin=terminal, env=environment(), capture_output=True)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0, done.stderr
    assert len(re.findall(FIGURES, done.stderr.decode())) == 2
    assert b"oldest turn is forgotten" in done.stderr


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (("--quant", "int3"), "--quant"),
        (("--model", "./no-such-folder"), "no-such-folder"),
        (("--context", 16), "16"),
    ],
)
def test_a_failure_is_one_line_with_the_cause(flags, extra, cause):
    done = specllm("chat", "Hello there, how are you?", *flags, *extra)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert re.match(f"specllm: .*{cause}", done.stderr.splitlines()[-1])


def test_doctor_offers_no_model_beyond_the_memory_limit(tmp_path):
    done = specllm("doctor", "--memory-limit", "1.5 GB", "--data-dir", tmp_path)
    assert re.search(r"Memory limit +1,536 MB\nMemory +1,536 MB in all", done.stdout), done.stderr
    rows = re.findall(r"^\S+/\S+ +([\d,]+) +[\d,]+ +(yes|no)\b", done.stdout, re.MULTILINE)
    fitting = [int(size.replace(",", "")) for size, fits in rows if fits == "yes"]
    assert 0 < len(fitting) < len(rows) and max(fitting) < 1536


def test_serve_shows_progress_and_a_request_that_works(tmp_path, tiny_folder):
    with serving(tmp_path, "--model", tiny_folder) as server:
        path, body = re.search(r"curl \S+:\d+(\S+).*-d '(.*?)'", server.log, re.DOTALL).groups()
        assert server.post(path, json.loads(body)).ok
        assert server.url.startswith("http://127.0.0.1:")
        server.stop()
        assert f"Ready: {tiny_folder}" in server.log


def test_serve_names_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = specllm("serve", "--port", port, "--data-dir", tmp_path, "--model", "none")
    assert done.returncode == 1 and f"port {port}: Address already in use" in done.stderr


@pytest.mark.full
def test_chat_runs_on_a_cpu_with_no_avx(flags):
    done = specllm("chat", "Hello", *flags, prefix=("qemu-x86_64", "-cpu", "Nehalem"))
    assert done.returncode == 0, done.stderr
    assert "native ssse3 kernels" in done.stderr


@pytest.mark.full
def test_chat_under_kvm64_answers_or_names_the_vm_setting(flags, monkeypatch):
    # The tests' quiet engine imports numpy before the real entry point can check the CPU.
    monkeypatch.setattr("harness.serving.SPECLLM", (sys.executable, "-m", "specllm"))
    done = specllm("chat", "Hello", *flags, prefix=("qemu-x86_64", "-cpu", "kvm64"))
    assert done.returncode in (0, 1) and "Illegal instruction" not in done.stderr
    assert re.search(r"CPU type.*host", done.stderr), done.stderr
