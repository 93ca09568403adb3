"""From a reply's tokens to text, thoughts and calls."""
