"""llama.cpp's side of `scripts/bench voice`. Its time is the model's alone, with no server."""

import ctypes
import itertools
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llama_cpp
from transformers import AutoConfig, AutoTokenizer

from benchmarks.common import CACHE, folder_of, note
from benchmarks.rivals.peers_llama import open_peer
from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest

STOCK_REQUESTS = ("small_a_first.json", "small_b_tool_result.json")
MOST_TOKENS = 80
CONTEXT = 8192


class Peer:
    """Answers greedily, keeping its cache from one prompt to the next."""

    def __init__(self, model: str, quant: str, threads: int) -> None:
        self._folder = folder_of(model)
        self._llama = open_peer(self._folder, quant, threads, CONTEXT)
        self._codec = Codec(self._folder, AutoConfig.from_pretrained(self._folder).vocab_size)
        self._saved = CACHE / "gguf" / f"{self._folder.name}-{quant}-{llama_cpp.__version__}.state"

    def answer(self, prompt: Sequence[int]) -> float:
        """Seconds until the reply ends."""
        start = time.perf_counter()
        for token in itertools.islice(self._llama.generate(list(prompt), temp=0.0), MOST_TOKENS):
            if token in self._codec.end_tokens:
                break
        return time.perf_counter() - start

    def compact(self, request: Any) -> float:
        """The time to write a call from the very tokens that our engine reads."""
        prepared = self._codec.prepare(ChatRequest(request["messages"], request["tools"]))
        return self.answer(prepared.prompt)

    def warm_for_stock(self, folder: Path) -> list[list[int]]:
        """The prompts of a stock command's two trips, in the model's own template, not thinking."""
        tokenizer: Any = AutoTokenizer.from_pretrained(self._folder)
        prompts = []
        for name in STOCK_REQUESTS:
            body = json.loads((folder / name).read_bytes())
            messages = [
                message | {"content": message.get("content") or ""} for message in body["messages"]
            ]
            text = tokenizer.apply_chat_template(
                messages,
                body["tools"],
                add_generation_prompt=True,
                tokenize=False,
                enable_thinking=False,
            )
            prompts.append(tokenizer.encode(text, add_special_tokens=False))
        self._warm(prompts[0])
        return prompts

    def _warm(self, prompt: list[int]) -> None:
        """Reading the stock prompt takes minutes and is not timed, so keep it between runs."""
        llama, path = self._llama, bytes(self._saved)
        tokens, count = (llama_cpp.llama_token * CONTEXT)(), ctypes.c_size_t()
        if self._saved.exists() and llama_cpp.llama_state_load_file(
            llama.ctx, path, tokens, CONTEXT, ctypes.byref(count)
        ):
            llama.n_tokens = count.value
            llama.input_ids[: count.value] = tokens[: count.value]
        note(f"llama.cpp is reading the stock prompt of {len(prompt):,} tokens.")
        next(llama.generate(prompt, temp=0.0))
        tokens[: len(prompt)] = prompt
        llama_cpp.llama_state_save_file(llama.ctx, path, tokens, len(prompt))
