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
from greenroom.rooms.stance.tokens import EDGE, Colour, Token, at

_LINKS = {"那", "那么", "so", "then", "therefore", "所以", "因此", "于是"}
_REFUSALS = ("should", "must", "would", "will", "能", "可", "该", "应", "应该", "会", "敢")
_REFUSALS += ("没法", "无法", "难以")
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
    conceded: bool = False
    """Praise came before the "but", so praise after it is for something else."""
    doubted: bool = False
    """Their view was held at arm's length: "Bob claims", "Granted, it is cheap"."""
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
        own = clause.tokens[: clause.own_until]
        theirs = clause.tokens[clause.own_until :]
        is_reply = bool(self.end) and not theirs
        if not self.heard and not self.turned:
            self.end = place[1]
        self.warned |= any(token.tag == "not" or colour(token) == "harm" for token in theirs)
        self.doubted |= any(token.doubts for token in theirs)
        if clause.joint == "although":  # Granting a merit sets up an objection.
            self.doubted |= any(colour(token) == "gain" for token in own)
        if not own or clause.asked or clause.joint == "although" or _is_of_others(own):
            return
        if has_view and is_reply and (clause.joint == "but" or self.doubted):
            self.conceded = "gain" in self.heard and "harm" not in self.heard
            self.turned, self.doubted, self.warned, self.heard = True, False, False, []
            self.end = place[1]
        self.tried |= "if" in clause.tags and bool(clause.tags & {"like", "endorse"})
        colours = _colours(own, is_real=self.tried or not clause.supposed)
        if has_view:
            self.adds |= "addition" in colours
            self.heard += colours or ([] if theirs else self._unspoken(clause, is_reply))
            self.leaning = _leans_on_idea(clause)
        elif is_reply and own[0].tag in ("it", "idea") and not at(own, 1).words:
            self.heard += [shade for shade in colours if shade != "addition"]

    def finding(self) -> Finding | None:
        gain, addition = self.heard.count("gain"), self.heard.count("addition")
        harm = 0 if self.warned else self.heard.count("harm")
        kind: Kind
        if self.undecided:
            return None
        objects = harm or not self.heard or (self.conceded and not addition)
        if harm > gain + addition or (self.turned and objects):
            kind = "disagreement"
        elif addition:
            kind = "collaboration"
        elif gain > harm:
            kind = "agreement"
        elif harm and self.heard[0] == "harm":  # Fault is found first, then a better way offered.
            kind = "disagreement"
        else:
            return None
        adds = kind == "collaboration" and self.adds
        weight = STATED if adds else IMPLIED if kind == "disagreement" else PASSING
        return Finding(self.ids, kind, weight, (self.start, self.end))

    def _unspoken(self, clause: Clause, is_reply: bool) -> list[Colour]:
        """A bare denial ("It isn't", "We shouldn't"), or a next step ("So let's…")."""
        if "not" in clause.tags:
            return ["harm"] if not clause.supposed and (self.turned or _denies(clause)) else []
        acts = any(token.tag == "me" and not token.owns for token in clause.tokens)
        if "please" in clause.tags or not (acts or clause.tags >= {"also", "aux"}):
            return []
        is_linked = _LINKS & {clause.opener, clause.tokens[0].text}
        follows = "also" in clause.tags or (is_linked and clause.tokens[0].text != "i")
        uses = self.leaning or _leans_on_idea(clause)
        return ["addition"] if uses or (is_reply and follows) else []


def _colours(tokens: list[Token], *, is_real: bool) -> list[Colour]:
    found: list[Colour] = []
    for place, token in enumerate(tokens):
        shade = None if at(tokens, place + 1).tag == "other" else colour(token)
        if shade == "addition":
            is_filed = [t.tag for t in tokens[-3:]] == ["prep", "the", "other"]  # "to the calendar"
            if not (is_filed or tokens[0].tag == "please" or is_negated(tokens, place)):
                found.append(shade)
        elif shade and is_real:
            is_harm = (shade == "harm") != is_negated(tokens, place)
            found.append("harm" if is_harm else "gain")
    return found


def _is_of_others(tokens: list[Token]) -> bool:
    """ "The supplier is wrong" and "half the room cheered" are not the speaker's word on it."""
    subject = next((token for token in tokens if token.tag not in ("me", "think", "the")), EDGE)
    return subject.tag == "other" and any(token.tag in ("right", "wrong") for token in tokens)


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
