"""Tells whether a reply goes along with something, whoever put it forward."""

from collections.abc import Iterator
from itertools import islice

from greenroom.rooms.stance import lexicon, phrases, prose, scope, senses
from greenroom.rooms.stance.clauses import Clause, clauses
from greenroom.rooms.stance.colours import colour
from greenroom.rooms.stance.holders import agent_of, is_speaker, reporter
from greenroom.rooms.stance.negation import FOLLOWING, is_negated
from greenroom.rooms.stance.tokens import AGAINST, CUES, Token, at

# Assent comes first in a reply, if it comes at all.
OPENING_SENTENCES, OPENING_CHARS = 2, 4_000
_OPINIONS = CUES - {"grant", "build", "inspires"}


def votes(text: str) -> set[bool]:
    """True if it opens with an assent, and false if with an objection."""
    own = prose.own_words(text[:OPENING_CHARS])
    sentences = (own[start:end] for start, end in prose.sentences(own))
    return {
        vote
        for sentence in islice(filter(str.strip, sentences), OPENING_SENTENCES)
        for clause in clauses(phrases.folded(senses.settled(lexicon.scan(sentence))))
        if not (clause.asked or clause.supposed or clause.reported or clause.past)
        for vote in _votes(clause)
    }


def _votes(clause: Clause) -> Iterator[bool]:
    """True for each assent in it, and false for each objection."""
    tokens = clause.tokens
    for place, token in enumerate(tokens):
        if _is_own_opinion(tokens, place):
            is_denied = is_negated(tokens, place) or at(tokens, place + 1).text in FOLLOWING
            yield (token.tag in AGAINST) == is_denied
    for claim in scope.claims(tokens):
        if claim.is_own and claim.tag in _OPINIONS:
            is_for = (claim.tag in AGAINST) == claim.negated
            if not (is_for and claim.needs_view):  # "Great!" and "It works now" only cheer.
                yield is_for
    if at(tokens, 0).tag in ("indeed", "never"):
        yield tokens[0].tag == "indeed"
    finds_fault = "not" in clause.tags or any(colour(token) == "harm" for token in tokens)
    if "scoff" in clause.tags or (clause.joint == "but" and finds_fault):
        yield False


def _is_own_opinion(tokens: list[Token], place: int) -> bool:
    """Whether the speaker takes a side there, on anything. "I'll confirm the booking" is a task."""
    verb = tokens[place]
    if verb.tag not in ("agree", "disagree", "endorse", "oppose"):
        return False
    agent = agent_of(tokens, place)
    is_task = agent is None or at(tokens, place - 1).text in ("will", "let me", "let 's")
    if is_task and verb.tag in ("endorse", "oppose") and not verb.chinese:
        return False
    return is_speaker(agent) and is_speaker(reporter(tokens, place))
