"""`greenroom worker`."""


def worker() -> None:
    """Lend this machine's agents to a Greenroom elsewhere."""
