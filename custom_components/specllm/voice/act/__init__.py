"""Act: runs the steps that were checked, once, and records what was there before."""
