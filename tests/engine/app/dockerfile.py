"""Reads a Dockerfile, so that tests can follow its steps without Docker."""

import shlex


def instructions(path):
    """Each instruction as (verb, rest)."""
    lines = path.read_text().replace("\\\n", " ").splitlines()
    return [tuple(line.split(maxsplit=1)) for line in lines if line and not line.startswith("#")]


def variables(path, verb="ENV"):
    """What the ENV, or the ARG, instructions set."""
    words = (
        word for kind, rest in instructions(path) if kind == verb for word in shlex.split(rest)
    )
    return dict(word.partition("=")[::2] for word in words)
