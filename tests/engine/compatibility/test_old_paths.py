"""What a release's benchmarks and harness imported still imports, and works as it did."""

import subprocess
import sys

import pytest

from harness.process import ROOT


@pytest.mark.parametrize("imports", sorted(ROOT.glob("tests/releases/*/imports.txt")))
@pytest.mark.parametrize("order", [1, -1])
def test_every_import_works_in_a_fresh_process(imports, order):
    program = "\n".join(imports.read_text().splitlines()[::order])
    subprocess.run([sys.executable, "-W", "error", "-c", program], check=True)


def test_a_drafter_and_a_loop_written_for_f94cb09(load, tiny_folder):
    from specllm.decoding.controller import Controller
    from specllm.decoding.decoder import Decoder, Generation
    from specllm.decoding.drafters.base import Drafter
    from specllm.decoding.task import Allowance, Task
    from specllm.models.prefix_cache import PrefixCache

    class Slow(Drafter):
        name, cost, done = "model", 0.1, 0

        def backlog(self, context):
            return max(0, 100 - self.done)

        def read(self, context, count):
            self.done += count
            replies.add(context.reply)

        def propose(self, context):
            return None

    model, replies = load(tiny_folder), set()
    decoder = Decoder(model, PrefixCache(model, 0), Controller(), {"model": Slow()})
    generation = decoder.start(Task([5, 6, 7], 9))
    while not generation.finish:
        generation.step(Allowance(depth=2))
    generation.close()
    assert isinstance(generation, Generation) and len(generation.tokens) == 9
    assert (decoder.drafters["model"].done, len(replies), decoder.failures) == (100, 1, {})


def test_the_shape_of_a_checkpoint_and_a_sample_of_the_host(tiny_folder):
    from specllm.governor.host import Probe
    from specllm.models.architecture import native_architecture
    from specllm.models.checkpoint import Checkpoint

    arch = native_architecture(Checkpoint(tiny_folder).config)
    assert (arch.width, arch.mlp_width, arch.layers) == (64, 96, 2)
    assert Probe().sample().memory.total > 0


def test_a_name_that_never_existed_still_fails():
    with pytest.raises(ImportError):
        from specllm.governor.host import Nothing  # noqa: F401
