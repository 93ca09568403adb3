"""Say: puts what happened into the speaker's language."""
