"""Messages and tools to tokens and back: templates, grammars and parsing."""
