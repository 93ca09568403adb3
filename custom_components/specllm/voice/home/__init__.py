"""Home: the entities, their places, and what each can do."""
