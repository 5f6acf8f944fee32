"""Stances that are taken in passing, with no verb or verdict of their own."""

from collections.abc import Iterator
from itertools import pairwise

from greenroom.rooms.stance import Kind
from greenroom.rooms.stance.clauses import Clause
from greenroom.rooms.stance.colours import colour
from greenroom.rooms.stance.findings import PASSING, STATED, Finding, side
from greenroom.rooms.stance.negation import is_negated
from greenroom.rooms.stance.tokens import AGAINST, PEOPLE, UNSAID, WHAT_WAS_SAID, Token, at

_UNLIKE = ("unlike", "where", "不像", "不同于")


def remarks(clause: Clause, rest: list[Clause]) -> Iterator[tuple[Token, Kind, int]]:
    """ "As Bob said", "to Bob's point", "add a step to Bob's list", "Bob's absurd plan"."""
    tokens = clause.tokens
    if "scoff" in clause.tags:
        yield next((t for t in tokens if t.tag in PEOPLE), UNSAID), "disagreement", STATED
        return
    stands_alone = len(tokens) == 1 and not (clause.asked or _resumes(rest))
    for place, token in enumerate(tokens):
        if token.tag not in PEOPLE:
            continue
        lead = at(tokens, place - 1)
        says = token.owns or any(t.tag == "say" for t in tokens[place + 1 : place + 4])
        if lead.tag == "as" and says:
            is_doubted = at(tokens, place + 1).doubts or at(tokens, place - 2).tag == "not"
            yield token, "disagreement" if is_doubted else "collaboration", PASSING
        elif place == 1 and lead.text == "to" and token.owns == "idea":
            yield token, "collaboration", PASSING
        elif stands_alone and token.text == WHAT_WAS_SAID and token.tag != "he":
            yield token, "agreement", PASSING  # "Yep, what Bob said."
        elif token.owns and _adds(clause):
            yield token, "collaboration", STATED
        if token.epithet and not (clause.asked or clause.supposed):
            is_against = token.epithet in AGAINST
            yield token, side(against=is_against), STATED if is_against else PASSING


def comparisons(sentence: list[Clause], stated: list[Finding]) -> list[tuple[Token, Kind]]:
    """ "Bob over Carol", "Unlike Carol, I think…", "Sorry Bob, I'm with Carol"."""
    opines = any(
        "me" in clause.tags and clause.tags & {"think", "aux", "like", "grant"}
        for clause in sentence
    )
    found: list[tuple[Token, Kind]] = []
    for clause in sentence:
        if clause.apologises and any(finding.kind == "agreement" for finding in stated):
            spurned = set(clause.calls).difference(*(finding.ids for finding in stated))
            found.append((Token("name", ids=tuple(sorted(spurned))), "disagreement"))
        for lead, token in pairwise(clause.tokens):
            if token.tag not in PEOPLE or clause.asked or clause.supposed:
                continue
            others = [finding for finding in stated if finding.ids != token.ids]
            if lead.tag == "over" and others:
                found.append((token, others[0].opposite().kind))
            elif lead.text in _UNLIKE and (opines or token.owns == "idea" or lead.chinese):
                found.append((token, "disagreement"))
            elif lead.tag == "as" and len(clause.tokens) == 2 and not token.owns and opines:
                found.append((token, "agreement"))
    return found


def sits_on_fence(sentence: list[Clause]) -> bool:
    """ "I neither agree nor disagree"."""
    denied = {
        token.tag in AGAINST
        for clause in sentence
        if "not" in clause.tags and sum(t.tag in PEOPLE for t in clause.tokens) < 2
        for place, token in enumerate(clause.tokens)
        if token.tag in ("agree", "disagree", "endorse", "oppose")
        and is_negated(clause.tokens, place)
    }
    return len(denied) == 2 and all(clause.joint != "but" for clause in sentence)


def is_verdict(rest: list[Clause]) -> bool:
    """Whether the "yes" or "no" before these judges a proposal, or only answers a question."""
    tokens = [token for clause in rest for token in clause.tokens]
    urges = any(token.text in ("let 's", "should", "would", "must", "will") for token in tokens[:3])
    return not tokens or urges or (tokens[0].tag == "you" and bool(tokens[0].owns))


def _adds(clause: Clause) -> bool:
    adds = any(colour(t) == "addition" and t.tag in ("word", "extend") for t in clause.tokens)
    if not adds or clause.tags & (AGAINST | {"not", "please"}):
        return False
    subject = clause.tokens[0]
    return subject.tag not in (*PEOPLE, "other") or bool(subject.owns)


def _resumes(rest: list[Clause]) -> bool:
    """Whether the next clause is the predicate of a subject that was interrupted."""
    return bool(rest) and at(rest[0].tokens, 0).tag in ("be", "aux")
