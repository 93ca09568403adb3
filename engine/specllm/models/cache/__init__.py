"""What a model remembers: one sequence's pages and state, and prefixes between requests."""
