"""Cheap sources of proposed tokens. A drafter changes the speed, never the answer."""
