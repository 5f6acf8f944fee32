"""Text on its way into a spreadsheet."""


def inert(text: str) -> str:
    """For CSV: a spreadsheet would run text that begins like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
