"""Opens damaged copies of GGUF files, under a cap on memory and on CPU time.

Run `python -m tests.engine.gguf.fuzz ROUNDS FILE...`. It changes the files while it runs. Any fault
but a ModelError that names the file ends it. It prints how many copies were refused and opened.
"""

import os
import random
import resource
import struct
import sys
from collections import Counter
from pathlib import Path

import psutil

from specllm.errors import ModelError
from specllm.models.sizes import sizes_of
from specllm.models.sources import open_source
from specllm.models.sources.gguf.header import Array, read_header

SPARE_BYTES, SPARE_SECONDS, SECONDS_A_ROUND = 256 << 20, 20, 0.05
COUNTS = (0, 1, 2**16, 2**24, 2**31, 2**32 - 1, 2**40, 2**63, 2**64 - 1)


def places(path, content):
    """Where the numbers are: the file's counts, each field's value, and each tensor's entry."""
    header = read_header(path, "whole")
    found = [*range(4, 32)]
    for name in (*header.fields, *header.tensors):
        at = content.index(struct.pack("<Q", len(name)) + name.encode())
        after = at + 8 + len(name)
        is_number = name in header.fields and not isinstance(header.fields[name], Array | str)
        found += (
            [*range(after + 4, after + 8)] * 20 if is_number else [at, *range(after, after + 32)]
        )
    return found


def fuzz(path, rounds, outcomes):
    content, dice = path.read_bytes(), random.Random(0)
    spots = places(path, content)
    os.truncate(path, 8 << 30)  # As in a real model, there is room for absurd counts.
    with path.open("r+b", buffering=0) as file:
        for number in range(rounds):
            at = dice.choice(spots)
            flipped = bytes([content[at] ^ 1 << dice.randrange(8)])
            count = struct.pack("<Q", dice.choice(COUNTS))
            damage = dice.choice([flipped, flipped, count, count[:4]])
            os.pwrite(file.fileno(), damage, at)
            os.utime(path, (number, number))
            try:
                source = open_source(path)
                sizes = sizes_of(source.config, source.parameters, source.quant or "int8")
                assert sizes.weights < 4 * len(content), sizes
                source.small_files()
                outcomes["opened"] += 1
            except ModelError as error:
                assert path.name in str(error) and not isinstance(error.__cause__, MemoryError)
                outcomes["refused"] += 1
            except BaseException as error:
                error.add_note(f"{path.name} had {damage!r} at {at}.")
                raise
            os.pwrite(file.fileno(), content[at : at + len(damage)], at)
    os.truncate(path, len(content))


if __name__ == "__main__":
    rounds, paths, outcomes = int(sys.argv[1]), [*map(Path, sys.argv[2:])], Counter()
    open_source(paths[0]).small_files()  # So that libraries and threads come before the cap.
    caps = {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + SPARE_BYTES,
        resource.RLIMIT_CPU: int(SPARE_SECONDS + SECONDS_A_ROUND * rounds * len(paths)),
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        resource.setrlimit(kind, (cap, cap))
    for path in paths:
        fuzz(path, rounds, outcomes)
    print(outcomes["refused"], outcomes["opened"])
