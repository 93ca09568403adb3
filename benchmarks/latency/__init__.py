"""How long a sentence takes in a real Home Assistant."""
