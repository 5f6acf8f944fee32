"""A live class: where the lesson is, whose hand is up, and who answered what."""
