"""The tables of sources."""
