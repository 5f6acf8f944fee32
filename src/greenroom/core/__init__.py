"""The vocabulary that every other package speaks: events, records, errors, limits."""
