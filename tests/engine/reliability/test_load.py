"""Many clients at once, and many different prompts."""

import random
import select
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from harness.serving import CHAT, chunks, content, question, refusal, wait_for
from tests.engine.reliability.household import NO_END, sent, stored_files

pytestmark = pytest.mark.full  # Each test starts real processes.

MIB = 2**20


def numbered(number, **fields):
    priority = ("voice", "normal", "background")[number % 3]
    sampled = {"temperature": 1, "seed": number, "max_tokens": 60, "logit_bias": NO_END}
    return question(f"Question {number}", specllm={"priority": priority}, **sampled | fields)


def client(server, number):
    """The answer's text, or None for a client that hung up or was told to come back."""
    manner = ("whole", "stream", "slow", "leaves early", "leaves midway")[number % 5]
    if manner == "leaves early":
        return sent(server, numbered(number), share=0.5 if number % 2 else 1).close()
    with server.post(CHAT, numbered(number, stream=manner != "whole"), stream=True) as response:
        if response.status_code == 429:
            assert int(response.headers["Retry-After"]) > 0
            return None
        if manner == "whole":
            return content(response.json())
        text = ""
        for chunk in chunks(response):
            text += chunk["choices"][0]["delta"].get("content", "")
            if text and manner == "leaves midway":
                return None
            time.sleep(0.02 if manner == "slow" else 0)
        return text


def test_twenty_clients_each_get_their_own_answer(start, rig):
    with start("--queue-limit", 20) as server, ThreadPoolExecutor(20) as pool:
        (rig / "slow").touch()
        answers = [pool.submit(client, server, number) for number in range(20)]
        while not all(answer.done() for answer in answers):
            assert server.get("/health").ok
            time.sleep(0.05)
        (rig / "slow").unlink()
        staying = {n: answer.result() for n, answer in enumerate(answers) if n % 5 < 3}
        assert staying == {n: content(server.post(CHAT, numbered(n)).json()) for n in staying}
        assert len(set(staying.values())) == 12
        assert [answer.exception() for answer in answers] == [None] * 20
        wait_for(lambda: server.status()["queue_length"] == 0)
        assert "ERROR" not in server.log


def test_a_full_queue_gives_429_while_health_and_voice_get_through(start, rig):
    with start("--queue-limit", 4) as server:
        (rig / "hold").touch()
        waiting = [server.post(CHAT, question(stream=True), stream=True) for _ in range(20)]
        assert [response.status_code for response in waiting] == [200] * 4 + [429] * 16
        assert refusal(waiting[-1], 429)["code"] == "queue_full"
        assert int(waiting[-1].headers["Retry-After"]) > 0
        assert server.get("/health").ok and server.get("/metrics").ok
        voice = server.post(CHAT, question(stream=True, specllm={"priority": "voice"}), stream=True)
        (rig / "hold").unlink()
        assert all("usage" in list(chunks(response))[-1] for response in (*waiting[:4], voice))


@pytest.mark.parametrize("hang_up", [True, False])
def test_requests_that_are_slow_to_prepare_hold_up_neither_a_voice_nor_an_exit(start, rig, hang_up):
    tools = [{"type": "function", "function": {"name": "act"}}]
    slow = question(tools=tools, specllm={"priority": "background"})
    with start(PREPARATION_SECONDS=3600) as server:
        (rig / "endless-tools").touch()
        links = [sent(server, slow) for _ in range(9)]
        wait_for((rig / "preparing").exists)
        assert server.chat(specllm={"priority": "voice"})["choices"]
        assert server.get("/api/models").ok
        assert not select.select(links, [], [], 0)[0], "They were still being prepared."
        if hang_up:
            for link in links:
                link.close()
            assert server.chat(specllm={"priority": "background"})["choices"]  # On their thread.
        assert server.stop() == 0
        for link in links:
            link.close()


def test_two_hundred_long_prompts_level_off(start, data):
    words = random.Random(0)

    def footprint_after_a_hundred():
        for number in range(100):
            text = "".join(words.choices("abcdefghijklmnopqrstuvwxyz ", k=4000))
            server.chat(text)
            if number % 5 == 0:
                server.post("/api/prefixes", question(text, name=text[:20])).raise_for_status()
        disk = sum(path.stat().st_size for path in stored_files(data))
        return process.memory_info().rss / MIB, disk / MIB, process.num_fds()

    with start() as server:
        process = psutil.Process(server.process.pid)
        memory, disk, handles = footprint_after_a_hundred()
        # Keeping the next hundred caches would take 100 MiB, and their pins 20 MiB of disk.
        later_memory, later_disk, later_handles = footprint_after_a_hundred()
    assert later_memory < memory + 25
    assert later_disk < disk + 3
    assert later_handles <= handles + 2
