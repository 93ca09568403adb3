"""What the host can spare, and the policy that follows from it."""
