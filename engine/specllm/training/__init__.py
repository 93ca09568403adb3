"""Distils a draft head from the resident target."""
