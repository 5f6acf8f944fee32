"""`greenroom openclaw`."""


def openclaw() -> None:
    """Write a universe's agents into OpenClaw."""
