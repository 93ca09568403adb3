"""The routes beyond OpenAI's."""

import re
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from harness.serving import chunks, question, refusal, serving, wait_for

API_PAGE = (Path(__file__).parents[3] / "docs/api.md").read_text()


def samples(server):
    families = text_string_to_metric_families(server.get("/metrics").text)
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_the_manual_names_every_field(server):
    figures, status = server.chat()["specllm"], server.status()
    fields = {*figures, *status, *status["memory"], *server.get("/api/settings").json()}
    fields |= set(server.get("/api/models").json()["models"][0])
    assert fields - set(re.findall(r'[`"](\w+)[`"]', API_PAGE)) == set()


def test_events_give_the_status_and_then_each_reply(server):
    with server.get("/api/events", stream=True) as response:
        events = chunks(response)
        assert next(events)["state"] == "ready"
        figures = server.chat()["specllm"]
        assert next(event for event in events if "state" not in event) == figures
    assert server.get("/api/requests").json()["requests"][-1] == figures


def test_metrics_count_replies(guarded):
    before = samples(guarded)
    tokens = guarded.chat()["usage"]["completion_tokens"]
    name = "specllm_output_tokens_total"
    wait_for(lambda: samples(guarded)[name] == before[name] + tokens)
    after = samples(guarded)
    assert after["specllm_response_seconds_count"] == before["specllm_response_seconds_count"] + 1
    assert after["specllm_ready"] == 1


def test_settings_and_pinned_prefixes_survive_a_restart(tmp_path, tiny_folder):
    system = {"role": "system", "content": "You look after a house by the sea. " * 8}
    with serving(tmp_path, "--model", tiny_folder) as server:
        changed = server.request("PATCH", "/api/settings", {"mode": "plain", "give_way_to": ["tv"]})
        assert changed.json()["mode"] == server.chat()["specllm"]["mode"] == "plain"
        refused = server.request("PATCH", "/api/settings", {"memory_reserve": "lots"})
        assert refusal(refused, 400)["param"] == "memory_reserve"
        pinned = server.post("/api/prefixes", {"name": "home", "messages": [system]}).json()
    with serving(tmp_path, "--model", tiny_folder) as server:
        assert server.get("/api/settings").json() == changed.json()
        reply = server.chat(messages=[system, *question()["messages"]])
        assert reply["specllm"]["cached_tokens"] >= pinned["tokens"] - 1 > 200
        for expected in (True, False):
            unpinned = server.request("DELETE", "/api/prefixes", {"name": "home"})
            assert unpinned.json()["was_pinned"] is expected
        assert server.request("DELETE", "/api/lookup").ok


def test_a_model_is_pinned_unloaded_and_loaded(tmp_path, tiny_folder):
    with serving(tmp_path, "--model", tiny_folder) as server:
        model = {"model": server.status()["model"]}
        assert server.post("/api/models/pin", model | {"pinned": True}).ok
        refusal(server.post("/api/models/unload", model), 409)
        assert server.post("/api/models/pin", model | {"pinned": False}).ok
        assert server.post("/api/models/unload", model).ok
        assert server.get("/v1/models").json()["data"] == []
        response = server.post("/v1/chat/completions", question())
        assert refusal(response, 503)["code"] == "not_ready" and response.headers["Retry-After"]
        assert server.get("/health").ok
        assert server.post("/api/models/load", model).status_code == 202
        wait_for(lambda: server.status()["state"] == "ready")
        assert server.chat()


def test_apps_are_reported(server):
    app = {"slug": "tv", "name": "TV", "cpu_percent": 0.5, "memory_mb": 10}
    assert server.request("PUT", "/api/apps", {"apps": [app]}).ok
    refused = server.request("PUT", "/api/apps", {"apps": [app | {"cpu_percent": "high"}]})
    assert refusal(refused, 400)["param"] == "apps[0].cpu_percent"
