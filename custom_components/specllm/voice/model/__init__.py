"""Model: asks the language model what a sentence means, for a second opinion, or for words."""
