"""The built-in kinds of artifact."""
