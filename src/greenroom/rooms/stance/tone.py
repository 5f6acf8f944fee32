"""Judges by the drift of what follows someone's idea, where no sentence takes a stance outright.

"Bob wants more servers. The real bottleneck is the lock, so they would be useless" opposes Bob,
though nothing in it is said of Bob or of his idea.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from greenroom.rooms.stance import Kind
from greenroom.rooms.stance.clauses import Clause
from greenroom.rooms.stance.colours import colour
from greenroom.rooms.stance.findings import IMPLIED, PASSING, STATED, Finding, Ids, Place
from greenroom.rooms.stance.negation import is_negated
from greenroom.rooms.stance.tokens import Colour, Token, at

_REFUSALS = ("should", "must", "would", "will", "应该", "没法", "无法", "难以", *"能可该应会敢")
_ABOUT = ("about", "regarding", "through", "at", "for", "对", "对于", "关于", "至于")


@dataclass(slots=True)
class Drift:
    """The clauses heard since someone became the topic."""

    ids: Ids
    start: int
    end: int = 0
    heard: list[Colour] = field(default_factory=list)
    turned: bool = False
    """A "but" has set the speaker's words against theirs."""
    warned: bool = False
    """They found fault themselves, so more fault-finding sides with them."""
    leaning: bool = False
    """The last clause only led in with their idea: "Going back to Bob's point,"."""
    tried: bool = False
    """After "if we follow Bob", what would come of it is a verdict on him."""
    adds: bool = False
    """Something was added in so many words, which outweighs any praise before it."""
    undecided: bool = False

    def hear(self, clause: Clause, place: Place, *, has_view: bool) -> None:
        self.undecided |= "undecided" in clause.tags
        own, theirs = clause.tokens[: clause.own_until], clause.tokens[clause.own_until :]
        is_reply = bool(self.end) and not theirs
        if not self.heard and not self.turned:
            self.end = place[1]
        self.warned |= any(token.tag == "not" or colour(token) == "harm" for token in theirs)
        if not own or clause.asked or clause.joint == "although":
            return
        if has_view and is_reply and clause.joint == "but":
            self.turned, self.warned, self.heard, self.end = True, False, [], place[1]
        self.tried |= "if" in clause.tags and bool(clause.tags & {"like", "endorse"})
        colours = _colours(own, is_real=self.tried or not clause.supposed)
        if has_view:
            self.adds |= "addition" in colours
            self.heard += colours or ([] if theirs else self._unspoken(clause))
            self.leaning = _leans_on_idea(clause)
        elif (is_reply and _refers_back(own)) or any(map(_is_idiom, own)):
            self.heard += [shade for shade in colours if shade != "addition"]

    def finding(self) -> Finding | None:
        gain, addition = self.heard.count("gain"), self.heard.count("addition")
        harm = 0 if self.warned else self.heard.count("harm")
        if self.undecided:
            return None
        if harm > gain + addition or (self.turned and (harm or not self.heard)):
            return self._as("disagreement", IMPLIED)
        if addition:
            return self._as("collaboration", STATED if self.adds else PASSING)
        if gain > harm:
            return self._as("agreement", PASSING)
        # Fault is found first, and then a better way is offered.
        return self._as("disagreement", IMPLIED) if harm and self.heard[0] == "harm" else None

    def _as(self, kind: Kind, weight: int) -> Finding:
        return Finding(self.ids, kind, weight, (self.start, self.end))

    def _unspoken(self, clause: Clause) -> list[Colour]:
        """A bare denial ("It isn't", "We shouldn't"), or something done with their idea."""
        if "not" in clause.tags:
            return ["harm"] if not clause.supposed and (self.turned or _denies(clause)) else []
        acts = any(token.tag == "me" and not token.owns for token in clause.tokens)
        uses = acts and "please" not in clause.tags and (self.leaning or _leans_on_idea(clause))
        return ["addition"] if uses else []


def _colours(tokens: list[Token], *, is_real: bool) -> list[Colour]:
    found: list[Colour] = []
    is_filed = [token.tag for token in tokens[-3:]] == ["prep", "the", "other"]  # "to the calendar"
    for place, token in enumerate(tokens):
        shade = colour(token)
        if shade == "addition":
            if not (is_filed or tokens[0].tag == "please" or is_negated(tokens, place)):
                found.append(shade)
        elif shade and is_real and (token.words or at(tokens, place + 1).tag != "other"):
            is_harm = (shade == "harm") != is_negated(tokens, place)
            found.append("harm" if is_harm else "gain")
    return found


def _refers_back(tokens: list[Token]) -> bool:
    """ "That would…" does, and "this test…" does not."""
    return tokens[0].tag in ("it", "idea") and not at(tokens, 1).words


def _is_idiom(token: Token) -> bool:
    """A verdict of several words is seldom anything else, whatever the grammar around it."""
    is_long = len(token.text) > 2 if token.chinese else " " in token.text
    return is_long and token.tag in ("right", "wrong")


def _denies(clause: Clause) -> bool:
    """Whether its negation is aimed at the idea. "I don't have the link" is not."""
    first = clause.tokens[0]
    is_about_it = first.tag in ("it", "idea") or any(t.owns == "idea" for t in clause.tokens)
    is_bare = not any(token.words or token.tag in ("other", "idea") for token in clause.tokens)
    refuses = any(token.text in _REFUSALS for token in clause.tokens)
    return is_about_it or refuses or (is_bare and first.tag != "be")


def _leans_on_idea(clause: Clause) -> bool:
    return any(
        lead.tag == "prep"
        and lead.text not in _ABOUT
        and (token.owns == "idea" or token.text == "it")
        for lead, token in pairwise(clause.tokens)
    )
