"""Follows a reply from clause to clause, and keeps what it comes to for each person."""

from dataclasses import dataclass, replace

from greenroom.rooms.stance import scope
from greenroom.rooms.stance.clauses import Clause
from greenroom.rooms.stance.tokens import AGAINST, CUES, PEOPLE, VERBS, Kind, Tag, Token, at

Ids = tuple[str, ...]
Place = tuple[int, int]

# How firmly a stance is shown. A later one replaces an earlier one that is no firmer.
PASSING, IMPLIED, STATED = 1, 2, 3

_OPPOSITE: dict[Kind, Kind] = {
    "agreement": "disagreement",
    "disagreement": "agreement",
    "collaboration": "disagreement",
}
_ANSWERS: dict[Tag, Kind] = {
    "yes": "agreement",
    "indeed": "agreement",
    "no": "disagreement",
    "never": "disagreement",
}
_ECHOES: frozenset[Tag] = PEOPLE | {"not", "also", "be", "aux", "prep", "still", "it", "me"}


@dataclass(frozen=True, slots=True)
class Finding:
    ids: Ids
    kind: Kind
    weight: int
    place: Place

    def opposite(self) -> "Finding":
        return replace(self, kind=_OPPOSITE[self.kind])


class Reading:
    def __init__(self) -> None:
        self.found: dict[str, Finding] = {}
        self._place: Place = (0, 0)
        self._addressee: Ids = ()
        self._last_named: Ids = ()
        self._topic: Ids = ()
        """Those whose idea "that" or a bare "I disagree" would be about."""
        self._topic_age = 0
        self._courtesy: Finding | None = None
        """Praise or politeness that a "but" would turn into opposition."""
        self._aired: Finding | None = None
        """Someone else's opinion, or an old one, that the speaker may yet take up or deny."""
        self._stated: list[Finding] = []
        self._turned = False

    def read(self, sentence: list[Clause], place: Place) -> None:
        self._place, self._stated, self._turned = place, [], False
        self._topic_age += 1
        if self._topic_age > 2:
            self._topic = ()
        courtesy, aired = self._courtesy, self._aired
        voice: Token | None = _closing_attribution(sentence)
        for number, clause in enumerate(sentence):
            self._attend(clause, sentence)
            if clause.joint == "but":
                self._turned = True
            if clause.joint == "but" or "me" in clause.tags or (number and clause.joint == "and"):
                voice = None if at(clause.tokens, 0).tag in ("me", *PEOPLE, "it") else voice
                voice = None if clause.joint == "but" else voice
            self._read_clause(clause, voice, sentence[number + 1 :])
            voice = _voice_after(clause) or voice
            self._note_names(clause)
        self._read_contrasts(sentence)
        # Each lasts until the end of the next sentence.
        self._courtesy = None if self._courtesy is courtesy else self._courtesy
        self._aired = None if self._aired is aired else self._aired

    def _attend(self, clause: Clause, sentence: list[Clause]) -> None:
        """Settles who "you" is, who may be called only later: "You're right, Bob"."""
        calling = [other for other in sentence if other.calls]
        nearby = [other for other in calling if other.part == clause.part]
        if clause.calls:
            called = clause.calls
        elif nearby and clause is next(c for c in sentence if c.part == clause.part):
            called = nearby[0].calls
        elif calling and clause is sentence[0]:
            called = calling[0].calls
        else:
            return
        self._addressee = self._last_named = self._topic = called
        self._topic_age = 0

    def _note_names(self, clause: Clause) -> None:
        for place, token in enumerate(clause.tokens):
            if token.tag in PEOPLE and (ids := self._who(token)):
                self._last_named = ids
                if token.called:
                    self._addressee = ids
                proposes = any(t.tag in ("say", "think") for t in clause.tokens[place : place + 4])
                is_judged = bool(self._stated) and self._stated[-1].ids == ids
                engaged = token.owns or proposes or is_judged or clause.tags & CUES
                self._topic, self._topic_age = (ids if engaged or token.tag == "you" else ()), 0
                return

    def _who(self, token: Token) -> Ids:
        if token.tag == "you":
            return self._addressee
        if token.tag == "he":
            return self._last_named
        return self._topic if token is scope.UNSAID else token.ids

    def _read_clause(self, clause: Clause, voice: Token | None, rest: list[Clause]) -> None:
        courtesy, before = self._courtesy, len(self._stated)
        claims = _decisive(scope.claims(clause.tokens))
        for claim in claims:
            self._read_claim(claim, clause, voice)
        if voice is None and not clause.supposed:
            self._read_borrowing(clause)
            if not claims and not clause.asked:
                self._read_fragment(clause, rest)
        if courtesy and clause.joint == "but":
            self._read_objection(courtesy, [clause, *rest], self._stated[before:])
        elif clause.joint == "although" and self._courtesy is not courtesy and self._courtesy:
            if rest and not before:
                self._read_objection(self._courtesy, rest, [])

    def _read_claim(self, claim: scope.Claim, clause: Clause, voice: Token | None) -> None:
        is_building = claim.tag in ("build", "inspires")
        holder = claim.holder or voice
        is_own = holder is None or holder.tag == "me"
        if clause.asked or clause.supposed:
            is_proposal = "me" in clause.tags or (claim.tag == "build" and not clause.asked)
            if not (is_building and is_proposal):
                return
        if claim.negated and (is_building or claim.tag == "grant"):
            return
        is_against = (claim.tag in AGAINST) != claim.negated
        kind: Kind = "collaboration" if is_building else _side(is_against)
        is_unsaid = claim.target is scope.UNSAID
        weight = IMPLIED if is_unsaid or claim.tag == "fair" else STATED
        finding = Finding(self._who(claim.target), kind, weight, self._place)
        is_past = "once" in clause.tags and "still" not in clause.tags and not is_building
        if not is_own or (is_past and (claim.tag in VERBS or _is_recalled(clause))):
            if not is_unsaid and not is_building:
                self._aired = finding
            return
        if is_unsaid and self._aired and not is_building and claim.tag != "grant":
            self._state(self._aired.opposite() if is_against else self._aired)
            self._aired = None
        is_hedged = "maybe" in clause.tags and kind == "agreement"
        if claim.tag == "grant" or is_hedged or (claim.tag == "fair" and not is_against):
            self._courtesy = finding
            if claim.tag != "fair" or is_hedged:
                return
        if clause.joint == "although":
            self._courtesy = finding if kind == "agreement" else self._courtesy
            finding = replace(finding, weight=PASSING)
        self._state(finding)

    def _read_borrowing(self, clause: Clause) -> None:
        """ "As Bob said", "to Bob's point", and "we could also" after his idea."""
        tokens = clause.tokens
        for place, token in enumerate(tokens):
            if token.tag not in PEOPLE:
                continue
            lead = at(tokens, place - 1)
            says = any(t.tag == "say" for t in tokens[place + 1 : place + 4]) or token.owns
            is_cited = (lead.tag == "as" or lead.text == "like") and says
            if is_cited or (place == 1 and lead.text == "to" and token.owns == "idea"):
                self._state(Finding(self._who(token), "collaboration", PASSING, self._place))
            if token.epithet and not clause.asked:
                kind = _side(token.epithet in AGAINST)
                self._state(Finding(self._who(token), kind, PASSING, self._place))
        if "extend" in clause.tags and not clause.tags & {"not", "please", "you", "name"}:
            ids = self._topic
            is_opposed = any(f.kind == "disagreement" for i in ids if (f := self.found.get(i)))
            if not is_opposed and (ids != self._addressee or self._courtesy or self._stated):
                self._state(Finding(ids, "collaboration", IMPLIED, self._place))
                self._courtesy = None

    def _read_fragment(self, clause: Clause, rest: list[Clause]) -> None:
        """Words that lean on their neighbours: "Exactly", "but Carol isn't", "not any more"."""
        first = at(clause.tokens, 0)
        if first.tag in _ANSWERS and self._topic:
            if first.tag in ("indeed", "never") or not any(later.tokens for later in rest):
                self._state(Finding(self._topic, _ANSWERS[first.tag], PASSING, self._place))
            return
        is_echo = bool(clause.tokens) and clause.tags <= _ECHOES | {"think", "as"}
        is_denial = "not" in clause.tags
        people = [token for token in clause.tokens if token.tag in PEOPLE]
        if self._aired and not people:
            admits = "me" in clause.tags and "wrong" in clause.tags
            if "recant" in clause.tags or admits or (is_echo and is_denial):
                self._state(self._aired.opposite())
            elif is_echo and clause.tags & {"still", "also"}:
                self._state(self._aired)
        elif is_echo and people and self._stated and clause.tags & {"not", "also", "as"}:
            echo = replace(self._stated[-1], ids=self._who(people[0]))
            if first.text in ("neither", "nor") or "also" in clause.tags or not is_denial:
                self._state(echo)
            elif echo.ids != self._stated[-1].ids:
                self._state(echo.opposite())

    def _read_objection(self, courtesy: Finding, rest: list[Clause], stated: list[Finding]) -> None:
        """ "I see Bob's point, but…" opposes him, unless what follows says otherwise."""
        self._courtesy = None
        tags = frozenset[Tag]().union(*(clause.tags for clause in rest))
        if any(finding.ids == courtesy.ids for finding in stated) or tags & {"extend", "also"}:
            return
        if not any(finding.kind == "disagreement" for finding in stated) and not rest[0].asked:
            self._turned = True
            place = courtesy.place[0], self._place[1]
            self._state(Finding(courtesy.ids, "disagreement", IMPLIED, place))

    def _read_contrasts(self, sentence: list[Clause]) -> None:
        """ "Bob over Carol", "Unlike Carol, I think…", "Like Bob, I think…"."""
        opines = any({"me", "think"} <= c.tags or {"me", "aux"} <= c.tags for c in sentence)
        for clause in sentence:
            for lead, token in zip(clause.tokens, clause.tokens[1:], strict=False):
                if token.tag not in PEOPLE or clause.asked or clause.supposed:
                    continue
                finding = Finding(self._who(token), "agreement", IMPLIED, self._place)
                if lead.tag == "over" and self._stated:
                    self._state(replace(self._stated[0].opposite(), ids=finding.ids))
                elif lead.text in ("unlike", "不像", "不同于") and opines:
                    self._state(finding.opposite())
                elif lead.tag == "as" and len(clause.tokens) == 2 and not token.owns and opines:
                    self._state(finding)

    def _state(self, finding: Finding) -> None:
        if not finding.ids:
            return
        self._stated.append(finding)
        for target in finding.ids:
            held = self.found.get(target)
            if held is None or _replaces(finding, held, self._turned):
                self.found[target] = finding


def _side(is_against: bool) -> Kind:
    return "disagreement" if is_against else "agreement"


def _replaces(new: Finding, held: Finding, turned: bool) -> bool:
    if new.kind == held.kind:
        return new.weight > held.weight
    if turned and new.weight > PASSING and "disagreement" in (new.kind, held.kind):
        return True
    if (new.kind, held.kind) == ("agreement", "collaboration"):
        return new.weight > held.weight
    return new.weight >= held.weight


def _decisive(claims: list[scope.Claim]) -> list[scope.Claim]:
    """One claim for each target: the verb that takes it, or else the last verdict on it."""
    kept: dict[int, scope.Claim] = {}
    for claim in claims:
        held = kept.get(id(claim.target))
        if held is None or held.tag not in VERBS - {"grant"}:
            kept[id(claim.target)] = claim
    if len(kept) > 1:
        kept.pop(id(scope.UNSAID), None)
    return list(kept.values())


def _is_recalled(clause: Clause) -> bool:
    return "think" in clause.tags or any(token.text == "thought" for token in clause.tokens)


def _voice_after(clause: Clause) -> Token | None:
    """Whoever the next clause speaks for, if not the speaker: "Carol says:", 张飞认为，."""
    teller = scope.reporter(clause.tokens, len(clause.tokens))
    if teller is None or teller.tag == "me":
        return None
    is_open = clause.tokens[-1].tag in ("say", "think") or clause.tokens[0].text == "according to"
    return teller if is_open else None


def _closing_attribution(sentence: list[Clause]) -> Token | None:
    """ "Bob is wrong, Carol says"."""
    if len(sentence) > 1 and sentence[-1].joint == "comma" and len(sentence[-1].tokens) == 2:
        return _voice_after(sentence[-1])
    return None
