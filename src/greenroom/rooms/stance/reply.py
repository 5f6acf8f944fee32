"""Takes a reply through every step of the analysis.

`prose` keeps the speaker's own sentences and `names` finds the cast in them. `lexicon` tags the
other words, `senses` and `phrases` tidy the tags, and `clauses` cuts them up. `scope` reads the
`verbs` and `verdicts` of a clause, and `asides` what is said in passing. `reading` carries these
from clause to clause, with `focus` for the pronouns, and falls back on `tone`.
"""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from greenroom.core.records import Persona
from greenroom.rooms.addressing import Span
from greenroom.rooms.stance import lexicon, names, phrases, prose, senses
from greenroom.rooms.stance.clauses import clauses
from greenroom.rooms.stance.findings import Finding
from greenroom.rooms.stance.reading import Reading
from greenroom.rooms.stance.tokens import Token

# "You" and "he" are followed for this many sentences after a name.
FOLLOWED_SENTENCES = 2
# These bound the work on a reply of any length. Sentences far from a name are not counted.
MOST_NAMES, MOST_CHARS = 400, 8_000


def read(text: str, speaker: Persona, cast: Sequence[Persona]) -> dict[str, Finding]:
    own = prose.own_words(text)
    spans = deque(islice(names.find(own, cast), MOST_NAMES))
    if not spans:
        return {}
    reading, following, budget = Reading(), 0, MOST_CHARS
    for start, end in prose.sentences(own):
        named = []
        while spans and spans[0].start < end:
            if names.is_meant(own, span := spans.popleft()):
                named.append(span)
        if (named or following) and not own[start:end].isspace():
            following = FOLLOWED_SENTENCES if named else following - 1
            tokens = _tokens(own, start, end, named, speaker)
            reading.read(clauses(phrases.folded(senses.settled(tokens))), (start, end))
            budget -= end - start
        if budget <= 0 or not (spans or following):
            break
    return reading.findings()


def _tokens(text: str, start: int, end: int, named: list[Span], speaker: Persona) -> list[Token]:
    tokens = []
    for span in named:
        tokens += lexicon.scan(text[start : span.start])
        if span.id is None or span.id == speaker.id:
            tokens.append(Token("me"))
        else:
            tokens.append(Token("name", ids=(span.id,), called=names.is_called(text, span)))
        start = span.end
    return tokens + lexicon.scan(text[start:end])
