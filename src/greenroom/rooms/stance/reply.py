"""Takes a reply through every step of the analysis.

`prose` keeps the speaker's own sentences and `names` finds the cast in them. `lexicon` tags the
other words, `senses` and `phrases` tidy the tags, and `clauses` cuts them up. `scope` reads the
`verbs` and `verdicts` of a clause, and `asides` what is said in passing. `reading` carries these
from clause to clause, with `focus` for the pronouns. `judge` weighs what these rules found
together with the `signs` around each person.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from greenroom.core.records import Persona
from greenroom.rooms.addressing import Span
from greenroom.rooms.stance import judge, lexicon, names, phrases, prose, senses
from greenroom.rooms.stance.clauses import clauses
from greenroom.rooms.stance.findings import Finding, Place
from greenroom.rooms.stance.reading import Reading
from greenroom.rooms.stance.signs import Sentence
from greenroom.rooms.stance.tokens import CUES, Token

# "You" and "he" are followed for this many sentences after a name.
FOLLOWED_SENTENCES = 2
# These bound the work on a reply of any length. Sentences far from a name are not counted.
MOST_NAMES, MOST_CHARS = 400, 8_000
# Only a sentence with one of these can undo a stance that was stated outright.
_REOPENS = CUES | {"you", "he", "but", "not", "recant", "undecided", "scoff", "never", "extend"}


def read(text: str, speaker: Persona, cast: Sequence[Persona]) -> dict[str, Finding]:
    decided = ((case.target, judge.decided(case)) for case in cases(text, speaker, cast))
    return {target: finding for target, finding in decided if finding}


def cases(text: str, speaker: Persona, cast: Sequence[Persona]) -> Iterator[judge.Case]:
    own, reading, sentences = prose.own_words(text), Reading(), []
    for place, named in _near_names(own, cast):
        edges = [place[0], *(edge for span in named for edge in (span.start, span.end)), place[1]]
        between = [own[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        tokens = lexicon.scan(between[0])
        for span, words in zip(named, between[1:], strict=True):
            tokens += [_person(own, span, speaker), *lexicon.scan(words)]
        if not named and reading.is_settled and _REOPENS.isdisjoint([t.tag for t in tokens]):
            continue
        heard = reading.read(clauses(phrases.folded(senses.settled(tokens))), place)
        sentences.append(Sentence(heard, " ".join(between), place))
    return judge.cases(reading.found, sentences)


def _near_names(text: str, cast: Sequence[Persona]) -> Iterator[tuple[Place, list[Span]]]:
    """Each sentence that holds a name or closely follows one, with the names that it holds."""
    spans = deque(islice(names.find(text, cast), MOST_NAMES))
    following, budget = 0, MOST_CHARS
    for start, end in prose.sentences(text) if spans else ():
        named = []
        while spans and spans[0].start < end:
            if names.is_meant(text, span := spans.popleft()):
                named.append(span)
        if (named or following) and not text[start:end].isspace():
            following = FOLLOWED_SENTENCES if named else following - 1
            budget -= end - start
            yield (start, end), named
        if budget <= 0 or not (spans or following):
            return


def _person(text: str, span: Span, speaker: Persona) -> Token:
    if span.id is None or span.id == speaker.id:
        return Token("me")
    return Token("name", ids=(span.id,), called=names.is_called(text, span))
