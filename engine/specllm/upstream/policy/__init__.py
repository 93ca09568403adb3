"""Every rule about the upstream: what may go there, who is asked first, and how long we wait."""
