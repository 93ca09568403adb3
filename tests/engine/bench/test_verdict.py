import pytest

from specllm.bench.rig import Measurement
from specllm.bench.verdict import Comparison
from specllm.decoding.task import Stats


def reply(verify, draft=0, prefill=100, draft_prefill=0, passes=20, tokens=40, **counts):
    """Forty tokens, with times in milliseconds."""
    stats = Stats(
        output_tokens=tokens,
        passes=passes,
        prefill_ms=prefill,
        draft_prefill_ms=draft_prefill,
        draft_ms=draft,
        verify_ms=verify,
        decode_ms=draft + verify,
        **{"drafted": 30, "accepted": 20} | counts,
    )
    return Measurement([7] * tokens, stats, prefill, prefill + draft_prefill + stats.decode_ms, 500)


def against_plain(*replies, prefill=100):
    plain = reply(1000, prefill=prefill, passes=40, drafted=0, accepted=0)
    return Comparison([plain] * len(replies), replies)


def test_the_speedup_is_of_the_whole_reply():
    comparison = against_plain(reply(400, draft=50))
    assert comparison.speedup == pytest.approx(2)
    assert comparison.verdict().endswith("2.00x as fast, with the same text.")


@pytest.mark.parametrize(
    ("comparison", "cause"),
    [
        (against_plain(reply(800, drafted=0, accepted=0)), "nothing worth drafting"),
        (against_plain(reply(300), reply(1500)), "within the spread"),
        (against_plain(reply(600, draft_prefill=450)), "spent the time it saved on reading"),
        (against_plain(reply(600, prefill=30000), prefill=30000), "prompt takes 98% of the wait"),
        (against_plain(reply(1200, accepted=3)), "only 10% of the drafted tokens"),
        (against_plain(reply(1000, drafted=2, accepted=2)), "only 5% of the tokens"),
        (against_plain(reply(550, draft=650)), "drafting itself took 50%"),
        (against_plain(reply(1100, draft=20)), "costs 2.2x a plain pass"),
    ],
)
def test_no_gain_comes_with_its_cause(comparison, cause):
    assert not comparison.gain
    assert comparison.verdict().startswith(("No gain", "No clear gain"))
    assert cause in comparison.verdict()


def test_a_shorter_text_earns_no_credit():
    comparison = against_plain(reply(500, tokens=20))
    assert not comparison.identical
    assert comparison.speedup == pytest.approx(1)
