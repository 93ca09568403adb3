"""What replies and pins have in common: the checks of a prompt, and a generation's life."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from specllm.decoding.generation import Generation
from specllm.decoding.task import Allowance, Task
from specllm.errors import RequestError
from specllm.governor.host import Host
from specllm.governor.policy import Level
from specllm.registry.resident import Resident
from specllm.runtime.work import Steps
from specllm.settings import MIB


def check_context(resident: Resident, prompt: Sequence[int]) -> None:
    if len(prompt) >= resident.context:
        raise RequestError(
            f"The prompt is {len(prompt):,} tokens, and the context holds {resident.context:,} "
            "with the reply. Shorten it, or start the engine with a larger --context.",
            "messages",
            "context_length_exceeded",
        )


@contextmanager
def generating(resident: Resident, task: Task, host: Host) -> Iterator[Generation]:
    """Start a generation. A prompt whose cache would get the engine killed is refused."""
    erasures, generation = resident.erasures, resident.decoder.start(task)
    try:
        stats, free = generation.stats, (host.gpu or host.memory).free
        need = resident.model.cache_bytes(stats.prompt_tokens - stats.cached_tokens)
        if need > free + resident.view.holdings.at(*Level):
            text = f"This prompt's cache takes {need // MIB:,} MB, and {free // MIB:,} MB is free."
            raise RequestError(text, "messages", "does_not_fit")
        yield generation
    finally:
        # An erasure is for other prompts than that of a pin which has been allowed to finish.
        erased = resident.erasures != erasures and not (task.pin is not None and generation.finish)
        generation.close(keep=not (erased or resident.unloaded))


def advance(generation: Generation, allowance: Allowance, sharing: int = 1) -> Steps[None]:
    """One step: the generation plans a pass, the scheduler runs it, and the generation commits."""
    if planned := generation.plan(allowance, sharing):
        generation.commit((yield planned))
