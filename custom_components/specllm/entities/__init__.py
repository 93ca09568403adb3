"""The figures and the entities that the platforms are made from."""
