"""Key-value caches: one sequence's pages, and the prefixes kept between requests."""
