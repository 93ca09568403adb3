/* Dot products for x86 before VNNI, which multiplies bytes into pairs summed in 16 bits.
 * OP(name) is the intrinsic of that name, and `Raw` its vector type. */
#pragma once

/* A whole block of 4-bit products fits: 16 x 15 x 127 < 32768. */
typedef Raw Sum4;

INLINE vi widen(Raw pairs) { return (vi)OP(madd_epi16)(pairs, OP(set1_epi16)(1)); }

INLINE Sum4 start4(int32_t offset) { return (Raw){0}; }
INLINE vi finish4(Sum4 sum, int32_t offset) { return widen(sum) + offset; }

INLINE Sum4 dot4(Sum4 sum, vi weights, vi four) {
    sum = OP(add_epi16)(sum, OP(maddubs_epi16)((Raw)weights, (Raw)four));
    __asm__("" : "+x"(sum)); /* Keeps the compiler from regrouping the sums, which spills them. */
    return sum;
}

INLINE vi start8(int32_t offset) { return (vi){0}; }
INLINE vi load8(const uint8_t *from) { return load_bytes(from); }

/* Offset weights would overflow a pair, so their signs move to the activations. */
INLINE vi dot8(vi sum, vi weights, vi four) {
    Raw signed_four = OP(sign_epi8)((Raw)four, (Raw)weights);
    sum += widen(OP(maddubs_epi16)(OP(abs_epi8)((Raw)weights), signed_four));
    __asm__("" : "+x"(sum));
    return sum;
}
