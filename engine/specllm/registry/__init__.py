"""The catalogue, downloads, what is on disk, what is resident, and advice."""
