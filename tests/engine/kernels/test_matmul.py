import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specllm import kernels
from specllm.errors import ModelError
from specllm.kernels import library
from specllm.kernels.matrix import pack


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


@settings(max_examples=40)
@given(st.sampled_from([4, 8, 16]), st.integers(1, 70), st.integers(1, 5), st.integers(1, 70))
def test_matmul_matches_numpy(bits, rows, blocks, tokens):
    matrix = kernels.quantise(normal(rows, rows, 32 * blocks), bits)
    # Whole numbers with a peak of 127 in each block lose nothing to activation quantising.
    x = np.clip(np.round(40 * normal(tokens, tokens, 32 * blocks)), -127, 127)
    x[:, ::32] = 127
    expected = x @ matrix.take(range(rows)).T
    np.testing.assert_allclose(kernels.matmul(matrix, x), expected, atol=2e-3, rtol=1e-5)


@pytest.mark.parametrize(("rows", "blocks"), [(5, 1), (70, 3), (64, 35)])
def test_shifts_are_added_to_their_blocks_with_the_same_bits_at_any_width(kernel, rows, blocks):
    nibbles = np.random.default_rng(0).integers(0, 256, (rows, blocks, 16), np.uint8)
    scales, shifts = normal(1, 2, rows, blocks).astype(np.float16)
    levels = np.concatenate([nibbles & 15, nibbles >> 4], axis=-1) - 8.0
    weights = (levels * scales[:, :, None] + shifts[:, :, None]).reshape(rows, -1)
    matrix, x = (
        pack(nibbles, scales, shifts),
        np.round(30 * normal(2, 19, 32 * blocks)).clip(-99, 99),
    )
    x[:, ::32] = 127
    np.testing.assert_allclose(matrix.take(range(rows)), weights, rtol=1e-6)
    wide = kernels.matmul(matrix, x)
    np.testing.assert_allclose(wide, x @ weights.T, atol=0.05)
    assert wide.tobytes() == np.vstack([kernels.matmul(matrix, row[None]) for row in x]).tobytes()


@pytest.mark.parametrize("bits", [4, 8])
def test_extreme_values_do_not_overflow(kernel, bits):
    weights = np.array([[1.0], [-1.0]] * 8, np.float32).repeat(64, axis=1)
    weights[:, ::32] *= -1
    matrix, x = kernels.quantise(weights, bits), np.ones((3, 64), np.float32)
    np.testing.assert_allclose(kernels.matmul(matrix, x), x @ matrix.take(range(16)).T, rtol=1e-5)


def simply_rounded(weights, bits):
    """Each block scaled so that its largest weight gets the largest level, as in Q4_0 and Q8_0."""
    blocks = weights.reshape(-1, 32)
    extreme = np.take_along_axis(blocks, np.abs(blocks).argmax(1)[:, None], 1)
    top, limits = (-8, (-8, 7)) if bits == 4 else (127, (-127, 127))
    scales = (extreme / top).astype(np.float16).astype(np.float32)
    return (np.clip(np.round(blocks / scales), *limits) * scales).reshape(weights.shape)


@pytest.mark.parametrize("bits", [4, 8])
@pytest.mark.parametrize("tails", ["normal", "heavy"])
def test_quantising_loses_less_than_simple_rounding(bits, tails):
    """Searching for a scale takes time, and is only worth it if it beats the obvious scale."""
    weights = normal(0, 100, 256) * (np.exp(normal(1, 100, 256) / 2) if tails == "heavy" else 1)
    restored = kernels.quantise(weights, bits).take(range(100))
    assert (restored - weights).std() < (simply_rounded(weights, bits) - weights).std()


def test_half_precision_is_plain_rounding_and_zeros_stay_zero():
    weights = normal(0, 100, 256)
    weights[3] = 0
    restored = {bits: kernels.quantise(weights, bits).take(range(100)) for bits in (4, 8, 16)}
    np.testing.assert_array_equal(restored[16], weights.astype(np.float16))
    assert not any(matrix[3].any() for matrix in restored.values())


def test_important_columns_are_rounded_more_carefully():
    weights, importance = normal(0, 100, 256), np.ones(256, np.float32)
    importance[::32] = 1000

    def error(*counts):
        return (kernels.quantise(weights, 4, *counts).take(range(100)) - weights)[:, ::32].std()

    assert error(importance) < error() / 2


def test_every_kernel_writes_the_same_weights(use_kernel):
    weights, written = normal(1, 37, 96) * np.logspace(-7, 1, 37)[:, None], set()
    for name in library.runnable():
        use_kernel(name)
        written.add(b"".join(kernels.quantise(weights, b).data.tobytes() for b in (4, 8, 16)))
    assert len(written) == 1


def test_wrong_shapes_are_refused():
    with pytest.raises(ValueError, match="3 x 40"):
        kernels.quantise(normal(0, 3, 40), 8)
    with pytest.raises(ValueError, match="do not fit"):
        kernels.matmul(kernels.quantise(normal(0, 3, 32), 8), normal(0, 1, 64))


def test_a_kernel_that_fails_its_self_check_is_passed_over(monkeypatch, use_kernel):
    (best, handle), (second, _) = list(library.runnable().items())[:2]
    use_kernel("")
    monkeypatch.setattr(library.library(), "specllm_check", lambda kernel, _: kernel != handle)
    assert kernels.name() == second != best


def test_fallback_says_how_to_get_the_fast_path(use_kernel):
    use_kernel("portable")
    assert '"host"' in kernels.slow_path()
    use_kernel("quantum")
    with pytest.raises(ModelError, match="portable"):
        kernels.name()
