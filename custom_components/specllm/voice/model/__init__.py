"""Model: the language model, as a second opinion, for tools, and for talk."""
