"""Speed and quality against llama.cpp."""
