"""Whether speculation pays on this machine: the plain-versus-speculative report."""
