"""Holds a reply to its tools or schema, and drafts what that makes likely."""
