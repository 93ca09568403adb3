"""Makes training pairs: by prefilling given text in wide passes, and by answering prompts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from specllm.chat.codec import Codec
from specllm.chat.request import ChatRequest
from specllm.decoding.sampling import Sampler
from specllm.decoding.task import Sampling
from specllm.models.base import Cache, Floats
from specllm.models.cache.prefixes import PrefixCache
from specllm.models.native import NativeModel
from specllm.training.pairs import Pairs, PairStore
from specllm.training.prompts import Prompts

_PIECE = 32  # Tokens in one step, which is how long a request may have to wait.
_RUN = 256  # Tokens of given text that are prefilled in one context.
_ANSWER = 112  # Openings matter most: spoken answers are short.
_MOST_AT_ONCE = 24
_HOUSEHOLD_SHARE = 0.3
_SAMPLING = Sampling(temperature=0.7, min_p=0.05)


def _pairs(states: Floats, tokens: Sequence[int], best: Sequence[int]) -> Pairs:
    last = np.arange(len(tokens)) == len(tokens) - 1
    halves = np.clip(states, -6e4, 6e4).astype(np.float16)
    return Pairs(halves, np.array(tokens, np.int32), np.array(best, np.int32), last)


def runs_of(texts: Sequence[Sequence[int]]) -> list[Sequence[int]]:
    runs = (text[at : at + _RUN + 1] for text in texts for at in range(0, len(text), _RUN))
    return [run for run in runs if len(run) > 3]


def prefill_run(target: NativeModel, store: PairStore, run: Sequence[int]) -> Iterator[None]:
    cache, states, best = target.new_cache(), [], []
    for start in range(0, len(run) - 1, _PIECE):
        piece = run[:-1][start : start + _PIECE]
        output = target.forward(cache, piece, len(piece))
        assert output.hidden is not None
        states.append(output.hidden)
        best += output.logits.argmax(1).tolist()
        yield
    store.add(_pairs(np.vstack(states), run[1:], best), private=False)


@dataclass
class _Answer:
    cache: Cache
    pending: int
    private: bool
    states: list[Floats] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    best: list[int] = field(default_factory=list)


def _ask(codec: Codec, text: str) -> Sequence[int]:
    return codec.prepare(ChatRequest([{"role": "user", "content": text}])).prompt


def answer_prompts(
    target: NativeModel,
    store: PairStore,
    codec: Codec,
    household: Sequence[Sequence[int]],
    memory_bytes: int,
) -> Iterator[None]:
    """Generate without end. Many answers share each pass, which is several times faster."""
    chance = random.Random()
    prompts, sampler = Prompts(chance), Sampler(_SAMPLING, 0)
    prefixes = PrefixCache(target, memory_bytes // 8)
    at_once = max(1, min(_MOST_AT_ONCE, memory_bytes // (2 * target.cache_bytes(_RUN))))
    answers: list[_Answer] = []
    while True:
        while len(answers) < at_once:
            private = bool(household) and chance.random() < _HOUSEHOLD_SHARE
            prompt = chance.choice(household) if private else _ask(codec, prompts.draw())
            prompt = prompt[-max(2, target.max_context - _ANSWER) :]
            cache, _ = prefixes.checkout(prompt[:-1])
            for start in range(len(cache.tokens), len(prompt) - 1, _PIECE):
                target.forward(cache, prompt[:-1][start : start + _PIECE], 0)
                yield
            prefixes.store(cache)
            answers.append(_Answer(cache, prompt[-1], private))
        output = target.forward_each([a.cache for a in answers], [a.pending for a in answers])
        assert output.hidden is not None
        for answer, logits, state in zip(list(answers), output.logits, output.hidden, strict=True):
            answer.pending = sampler.choose(logits, np.empty(0, np.int32), None)
            answer.states.append(state.copy())
            answer.tokens.append(answer.pending)
            answer.best.append(int(logits.argmax()))
            if answer.pending in codec.end_tokens or len(answer.tokens) == _ANSWER:
                answers = [other for other in answers if other is not answer]
                run = _pairs(np.stack(answer.states), answer.tokens, answer.best)
                store.add(run, answer.private)
                if not answer.private and len(answer.tokens) > _ANSWER // 2:
                    text = codec.decode(answer.tokens[:-1])
                    prompts.passages.append(text[: text.rfind(".") + 1] or text)
        yield
