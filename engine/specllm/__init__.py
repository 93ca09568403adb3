"""SpecLLM: a local language model engine with exact speculative decoding."""

import sys

from specllm.old_paths import OldPathFinder

__version__ = "0.1.0"

sys.meta_path.insert(0, OldPathFinder())
