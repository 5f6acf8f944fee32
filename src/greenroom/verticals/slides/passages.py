"""Choosing the parts of a long text that a prompt has room for. `Reading` does the work."""

from greenroom.sources.index import terms as terms
from greenroom.sources.reading import joined, reading_of


def relevant(source: str, query: str, budget: int) -> str:
    """At most `budget` characters of the source: those that bear most on the query."""
    return source if len(source) <= budget else joined(reading_of(source).relevant(query, budget))


def overview(source: str, query: str, budget: int) -> str:
    """As `relevant`, but most of the budget samples the whole source."""
    return source if len(source) <= budget else reading_of(source).overview(query, budget)
