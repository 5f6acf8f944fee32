"""Keeps track of whom "you", "he" and "that" stand for."""

from greenroom.rooms.stance.clauses import Clause
from greenroom.rooms.stance.findings import Ids
from greenroom.rooms.stance.tokens import PEOPLE, UNSAID, Token, at

TOPIC_SENTENCES = 2
_FORMER, _LATTER = ("the former", "前者"), ("the latter", "后者")
_WISHES = ("want to", "would like to", "would", "要", "所谓")


class Focus:
    def __init__(self) -> None:
        self.addressee: Ids = ()
        self.topic: Ids = ()
        """Those whose idea "that" or a bare "I disagree" would be about."""
        self.has_view = False
        """Whether the topic came with an opinion, and is not merely "out this morning"."""
        self._last_named: Ids = ()
        self._named_before: Ids = ()
        self._newest: Ids = ()
        self._age = 0

    def who(self, token: Token) -> Ids:
        if token.tag == "you":
            return self.addressee
        if token.text in _FORMER:
            return self._named_before
        if token.text in _LATTER:
            return self._newest[-1:]
        if token.tag == "he":
            return self._last_named
        return self.topic if token is UNSAID else token.ids

    def next_sentence(self) -> None:
        self._age += 1
        if self._age > TOPIC_SENTENCES:
            self.topic = ()

    def enter(self, clause: Clause) -> None:
        if clause.addressee:
            self.addressee = clause.addressee
            self.turn_to(clause.addressee, has_view=False)
        elif at(clause.tokens, 0).text in ("which", "who") and self._newest:
            self.turn_to(self._newest, has_view=self.has_view)

    def leave(self, clause: Clause) -> None:
        """The first person in a clause is what the next one is about, and "you" comes last."""
        people = [
            (not token.owns and (token.tag == "you" or _asks(clause, place)), place)
            for place, token in enumerate(clause.tokens)
            if token.tag in PEOPLE and len(self.who(token)) > (token.text in ("they", "them"))
        ]
        for token in clause.tokens:
            if token.tag == "me" and token.ids:  # "Bob and I"
                self._last_named = token.ids
            if token.tag == "name" and token.ids != self._newest:
                self._named_before, self._newest = token.ids[:-1] or self._newest, token.ids
        if people:
            place = min(people)[1]
            person = clause.tokens[place]
            if person.called:
                self.addressee = person.ids
            self.turn_to(self.who(person), has_view=_shows_view(clause, place))

    def turn_to(self, ids: Ids, *, has_view: bool) -> None:
        self.has_view = has_view or (self.has_view and ids == self.topic)
        self.topic, self._last_named, self._age = ids, ids, 0


def _asks(clause: Clause, place: int) -> bool:
    """ "Carol asked what I make of Bob's plan" is about Bob."""
    return at(clause.tokens, place + 1).tag == "please"


def _shows_view(clause: Clause, place: int) -> bool:
    person, following = clause.tokens[place], clause.tokens[place + 1 : place + 4]
    if clause.asked or any(token.tag == "please" for token in clause.tokens[:place]):
        return False
    if person.owns == "idea" or at(clause.tokens, place - 1).tag in ("as", "like", "over"):
        return True
    if person.owns and place == 0:
        return True
    return any(token.tag in ("say", "think") or token.text in _WISHES for token in following)
