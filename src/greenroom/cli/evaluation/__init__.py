"""The tasks of `greenroom eval`, and how they are run."""
