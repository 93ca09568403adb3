import numpy as np
import pytest

from benchmarks.common import run
from specllm.decoding.drafters.lookup import MAX_TOKENS, LookupDrafter, continuation
from specllm.decoding.task import PLAIN, Allowance, Sampling, Task

TASK = Task([4, 5, 6], 24, sampling=Sampling(presence_penalty=99.0))  # It never repeats itself.


@pytest.mark.parametrize(
    ("text", "forbidden", "expected"),
    [
        ([1, 2, 3, 9, 2, 4], None, 3),  # The longest match,
        ([2, 5, 2, 5, 2, 6], None, 5),  # then the commonest,
        ([2, 5, 2, 6], None, 6),  # then the latest.
        ([1, 2, 3, 9, 2, 4], 3, 4),
        ([1, 2, -1, 7], None, None),
    ],
)
def test_continuation(text, forbidden, expected):
    mask = None if forbidden is None else np.arange(10) != forbidden
    draft = continuation("lookup", np.array(text, np.int32), np.array([1, 2], np.int32), mask)
    assert (draft and draft.token) == expected


def accepted(decoder, lookup):
    return run(decoder(lookup), TASK, Allowance(depth=8)).stats.accepted


def test_replies_are_learned_kept_and_erased(decoder, tmp_path):
    path = tmp_path / "lookup"
    lookup = LookupDrafter(path)
    assert accepted(decoder, lookup) == 0
    lookup.save()
    assert accepted(decoder, LookupDrafter(path)) > 18
    lookup.erase()
    assert not path.exists() and accepted(decoder, lookup) == 0


def test_learning_can_be_off(decoder):
    lookup = LookupDrafter()
    lookup.learning = False
    assert [accepted(decoder, lookup) for _ in range(2)] == [0, 0]


def test_history_is_bounded_and_a_damaged_one_starts_empty(tmp_path):
    (tmp_path / "lookup").write_bytes(b"junk")
    lookup = LookupDrafter(tmp_path / "lookup")
    assert lookup.nbytes == 0
    for _ in range(5):
        lookup.learn(TASK, [7] * 20_000)
    assert lookup.nbytes == 4 * MAX_TOKENS


def test_a_prediction_is_picked_up_again_after_a_mistake(decoder):
    expected = run(decoder(), TASK, PLAIN).tokens
    task = Task(
        TASK.prompt, 24, sampling=TASK.sampling, prediction=[*expected[:9], 0, *expected[10:]]
    )
    reply = run(decoder(), task, Allowance(depth=8))
    assert reply.tokens == expected and 17 <= reply.stats.accepted < reply.stats.drafted
