"""The reader: a small trained encoder that understands a spoken request."""
