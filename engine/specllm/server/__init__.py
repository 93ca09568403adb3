"""The HTTP server: routes, access, metrics and the panel."""
