"""The subcommands of `specllm`, and what they share."""
