"""What all routes share: access, bodies, errors, streams and helper threads."""
