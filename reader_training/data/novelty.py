"""Finds the patterns that the files did not have at some commit."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

import yaml

from .syntax import PatternError

Known = frozenset[tuple[str, str]]  # Each pattern's section title and source.
_POOLS = ("whole", "sentences", "orders", "conditions")


def known_at(commit: str, folder: Path, codes: Iterable[str]) -> dict[str, Known]:
    """By language. One that had no file had no patterns."""
    names = _git(folder, "ls-tree", "--name-only", commit).split()
    known = {}
    for code in codes:
        text = _git(folder, "show", f"{commit}:./{code}.yaml") if f"{code}.yaml" in names else "{}"
        file = yaml.load(text, yaml.CBaseLoader)
        sections = (each for pool in _POOLS for each in file.get(pool, {}).items())
        known[code] = frozenset((title, each) for title, sources in sections for each in sources)
    return known


def _git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(
        ["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise PatternError(f"Cannot read the earlier patterns: {done.stderr.strip()}")
    return done.stdout
