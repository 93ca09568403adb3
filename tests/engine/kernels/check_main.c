/* Checks every kernel that this CPU runs on many odd shapes, and prints each one's name. */
#include "kernels.h"
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    const Kernel *kernel;
    for (int rank = 0; (kernel = specllm_kernel(rank)); rank++) {
        for (int seed = 0; seed < atoi(arguments[1]); seed++) {
            specllm_set_threads(1 + seed % 3);
            if (!specllm_check(kernel, seed * 7919u)) {
                printf("%s differs on seed %d\n", kernel->name, seed);
                return 1;
            }
        }
        printf("%s\n", kernel->name);
    }
    return 0;
}
