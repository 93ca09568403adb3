/* Builds every step from the primitives of the instruction set that includes this. */
#include "floats.h"

#include "attention.h"
#include "delta.h"
#include "encoder.h"
#include "matmul.h"
#include "peak.h"
#include "prepare.h"
#include "quantise.h"

#define DEFINE_KERNEL(name) \
    const Kernel kernel_##name = { \
        #name, {prepare, matmul, store_keys, attend, normalise, delta, standardise, attend_all}, \
        quantise, peak}
