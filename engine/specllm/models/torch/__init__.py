"""The back end for GPUs, and for any model that the kernels do not run."""
