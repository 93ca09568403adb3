"""Any OpenAI-compatible server as a peer."""

import json
import os
import time
import urllib.request

from specllm.errors import SpecLLMError


def decoding_rate(address: str, model: str, text: str, count: int) -> float:
    """Greedy tokens per second, from the first streamed token on. OPENAI_API_KEY is sent if set."""
    body = {
        "model": model,
        "messages": [{"role": "user", "content": text}],
        "temperature": 0,
        "max_tokens": count,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("OPENAI_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    url = address.rstrip("/").removesuffix("/v1") + "/v1/chat/completions"
    stamps, tokens = [], None
    try:
        request = urllib.request.Request(url, json.dumps(body).encode(), headers)
        with urllib.request.urlopen(request, timeout=600) as response:
            for line in response:
                if line.startswith(b"data: {"):
                    chunk = json.loads(line.removeprefix(b"data: "))
                    tokens = (chunk.get("usage") or {}).get("completion_tokens", tokens)
                    if any(choice["delta"].get("content") for choice in chunk.get("choices", ())):
                        stamps.append(time.perf_counter())
    except (OSError, ValueError) as error:
        raise SpecLLMError(f"The peer at {address} failed: {error}") from error
    if len(stamps) < 2:
        raise SpecLLMError(f"The peer at {address} did not stream its reply.")
    return float((tokens or len(stamps)) - 1) / (stamps[-1] - stamps[0])
