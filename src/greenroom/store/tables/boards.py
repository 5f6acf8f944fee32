"""The tables of whiteboards."""
