"""Follows a reply from clause to clause, and keeps what it comes to for each person."""

from dataclasses import replace

from greenroom.rooms.stance import Kind, asides, scope
from greenroom.rooms.stance.clauses import Clause
from greenroom.rooms.stance.findings import IMPLIED, PASSING, STATED, Finding, Ids, Place, side
from greenroom.rooms.stance.focus import Focus
from greenroom.rooms.stance.signs import Heard
from greenroom.rooms.stance.tokens import AGAINST, PEOPLE, UNSAID, VERBS, Claim, Tag

# A clause of only these repeats the last predicate: "so do I", "but Carol isn't".
_ECHOES = PEOPLE | {"me", "it", "not", "also", "be", "aux", "prep", "still", "think"}
_OUTRIGHT = ("agree", "disagree", "right", "wrong")
_KNOWS = ("know", "sure", "certain", "知道")


class Reading:
    def __init__(self) -> None:
        self.found: dict[str, Finding] = {}
        self._focus = Focus()
        self._courtesy: Finding | None = None
        """Praise or politeness that a "but" would turn into opposition."""
        self._aired: Finding | None = None
        """Someone else's opinion, or an old one, that the speaker may yet take up or deny."""
        self._recalled: Finding | None = None
        """The last that was aired as the speaker's own, in the past."""
        self._latest: Finding | None = None
        # These three are of the sentence being read.
        self._place: Place = (0, 0)
        self._stated: list[Finding] = []
        self._after_but = False

    def read(self, sentence: list[Clause], place: Place) -> list[Heard]:
        heard = []
        self._place, self._stated, self._after_but = place, [], False
        self._focus.next_sentence()
        courtesy, aired, latest = self._courtesy, self._aired, self._latest
        for number, clause in enumerate(sentence):
            is_revised = {"me", "still"} <= clause.tags and bool(self.found)  # "I now think"
            self._after_but |= clause.joint == "but" or is_revised
            self._focus.enter(clause)
            self._read_clause(clause, sentence[number + 1 :])
            self._focus.leave(clause)
            heard.append(Heard.of(clause, self._focus))
        for token, kind in asides.comparisons(sentence, self._stated):
            # Both sides of a comparison show the judge the same signs.
            self._state(Finding(self._focus.who(token), kind, IMPLIED, place, is_plain=True))
        if asides.sits_on_fence(sentence):
            for target in {target for finding in self._stated for target in finding.ids}:
                self.found.pop(target, None)
        # Each lasts until the end of the sentence after its own.
        self._courtesy = None if self._courtesy is courtesy else self._courtesy
        self._aired = None if self._aired is aired else self._aired
        self._latest = None if self._latest is latest else self._latest
        return heard

    @property
    def is_settled(self) -> bool:
        """Whether a stance has been stated outright towards whoever is under discussion."""
        held = (self.found.get(target) for target in self._focus.topic)
        return all(finding and finding.weight == STATED for finding in held)

    def _read_clause(self, clause: Clause, rest: list[Clause]) -> None:
        courtesy, before = self._courtesy, len(self._stated)
        if self._aired and self._aired is self._recalled and _turns_from_past(clause, rest):
            self._state(replace(self._aired.opposite(), weight=PASSING))
        claims = [] if "scoff" in clause.tags else scope.claims(clause.tokens)
        for claim in claims:
            self._read_claim(claim, clause)
        if not clause.reported:
            for token, kind, weight in asides.remarks(clause, rest):
                self._state(self._finding(self._focus.who(token), kind, weight))
            if clause.tokens and not (claims or clause.asked or clause.supposed):
                if clause.tokens[0].tag in ("yes", "no", "indeed", "never"):
                    self._read_answer(clause.tokens[0].tag, rest)
                else:
                    self._read_fragment(clause)
        if courtesy and (clause.joint == "but" or (courtesy.weight == PASSING and not before)):
            self._read_objection(courtesy, [clause, *rest], self._stated[before:])

    def _read_claim(self, claim: Claim, clause: Clause) -> None:
        is_unsaid = claim.target is UNSAID
        # In "Bob's plan is clever, I can't agree", the speaker's own verb has the last word.
        sums_up = claim.tag in VERBS and "me" in clause.tags and bool(self._stated)
        weight = IMPLIED if (is_unsaid and not sums_up) or claim.tag == "fair" else STATED
        is_against = (claim.tag in AGAINST) != claim.negated
        finding = self._finding(self._focus.who(claim.target), side(against=is_against), weight)
        is_own = claim.is_own and not clause.reported
        is_answer = claim.tag in VERBS and self._focus.topic == self._focus.addressee
        if claim.needs_view and not (self._focus.has_view or is_answer):
            return
        if claim.tag in ("build", "inspires"):
            is_proposal = not clause.asked or not clause.tags & {"you", "please"}
            if is_own and is_proposal and not claim.negated:
                self._state(replace(finding, kind="collaboration"))
        elif claim.negated and claim.tag == "grant":
            return
        elif clause.asked:
            self._aired = finding if is_own and not is_unsaid else self._aired
        elif clause.supposed:
            if is_own and not is_against and claim.tag in VERBS:  # "I would agree if…, but"
                self._courtesy = finding
            elif is_own and claim.tag in VERBS:  # "It is tempting to dismiss…"
                self._aired = self._recalled = finding
        elif not is_own or (clause.past and (claim.tag in VERBS or clause.recalled)):
            self._aired = self._aired if is_unsaid else finding
            self._recalled = finding if is_own else self._recalled
        else:
            self._assert(finding, claim, clause)

    def _assert(self, finding: Finding, claim: Claim, clause: Clause) -> None:
        is_against = finding.kind == "disagreement"
        is_renewed = self._aired is self._recalled and claim.tag in VERBS
        judges_idea = is_renewed or claim.tag in ("good", "bad", "fair", "like", "dislike")
        if claim.target is UNSAID and self._aired and judges_idea:
            finding, self._aired = replace(finding, ids=self._aired.ids), None
        elif claim.target.tag == "he" and self._aired and self._aired.ids != finding.ids:
            # "Carol says Bob is wrong, but he is right" is of Bob. "…and she is right" is of both.
            if self._after_but and finding.kind != self._aired.kind:
                finding = replace(finding, ids=self._aired.ids)
                self._focus.turn_to(finding.ids, has_view=True)
            else:
                self._state(self._aired.opposite() if is_against else self._aired)
            self._aired = None
        elif claim.target is UNSAID and self._aired and claim.tag != "grant":
            self._state(self._aired.opposite() if is_against else self._aired)
            self._aired = None
        # 照关羽的办法 may go on "…, and we are lost".
        only_uses = claim.tag == "like" and "me" not in clause.tags
        if clause.joint == "although" or only_uses:
            finding = replace(finding, weight=PASSING)
        is_lukewarm = claim.tag == "grant" or ("maybe" in clause.tags and not is_against)
        is_mild = is_lukewarm or claim.target is UNSAID or claim.tag in ("fair", "good")
        if is_mild and not is_against:
            self._courtesy = finding
        if not is_lukewarm:
            self._state(replace(finding, is_plain=True) if _is_plain(claim, clause) else finding)

    def _read_answer(self, answer: Tag, rest: list[Clause]) -> None:
        """ "Exactly", "No way", or the "No" that follows "Is Bob right?"."""
        is_denial = answer in ("no", "never")
        if self._aired:
            self._state(self._aired.opposite() if is_denial else self._aired)
        elif answer in ("indeed", "never") or asides.is_verdict(rest):
            weight = IMPLIED if answer == "never" else PASSING
            self._state(self._finding(self._focus.topic, side(against=is_denial), weight))

    def _read_fragment(self, clause: Clause) -> None:
        """Words that lean on their neighbours: "but Carol isn't", "not any more"."""
        first, is_echo, is_denial = clause.tokens[0], _is_echo(clause), "not" in clause.tags
        people = [token for token in clause.tokens if token.tag in PEOPLE]
        if self._aired and all(person.tag == "he" for person in people):
            if "recant" in clause.tags or {"me", "wrong"} <= clause.tags or (is_echo and is_denial):
                self._state(self._aired.opposite())
            elif is_echo and clause.tags & {"still", "also"}:
                self._state(self._aired)
        elif self._courtesy and is_echo and is_denial and clause.joint == "and":
            self._state(self._courtesy.opposite())  # "I never said I agreed, and I don't."
        elif is_echo and not people and {"me", "also"} <= clause.tags and self._focus.has_view:
            self._state(self._finding(self._focus.topic, "agreement", IMPLIED))  # "So do I."
        elif people and self._stated and len(clause.tokens) == 2 and first.text in ("for", "to"):
            if self._stated[-1].kind == "disagreement":  # "against Bob's and for Carol's"
                self._state(self._finding(self._focus.who(people[0]), "agreement", IMPLIED))
        elif is_echo and people and self._latest and clause.tags & {"not", "also"}:
            echo = replace(self._latest, ids=self._focus.who(people[0]))
            if first.text in ("neither", "nor") or "also" in clause.tags:
                self._state(echo)
            elif echo.ids != self._latest.ids:
                self._state(echo.opposite())

    def _read_objection(self, courtesy: Finding, rest: list[Clause], stated: list[Finding]) -> None:
        """ "I see Bob's point, but…" opposes him, unless what follows says otherwise."""
        self._courtesy = None
        if any(clause.tags & {"extend", "also", "undecided"} for clause in rest) or rest[0].asked:
            return
        if not any(f.ids == courtesy.ids or f.kind == "disagreement" for f in stated):
            self._after_but = True
            both_sentences = courtesy.place[0], self._place[1]
            self._state(Finding(courtesy.ids, "disagreement", IMPLIED, both_sentences))

    def _finding(self, ids: Ids, kind: Kind, weight: int) -> Finding:
        return Finding(ids, kind, weight, self._place)

    def _state(self, finding: Finding) -> None:
        if finding.ids:
            self._stated.append(finding)
            self._latest = finding
        for target in finding.ids:
            held = self.found.get(target)
            if held is None or finding.overrules(held, after_but=self._after_but):
                self.found[target] = finding


def _turns_from_past(clause: Clause, rest: list[Clause]) -> bool:
    """ "I backed Bob at first, but…" and "…, now…" promise a change of mind."""
    if any("undecided" in each.tags for each in (clause, *rest)):
        return False
    return clause.joint == "but" or "still" in clause.tags


def _is_plain(claim: Claim, clause: Clause) -> bool:
    """ "I agree with Bob" and "I think Bob is wrong", whatever reasons follow."""
    is_own = clause.tokens[0].tag == "me" and clause.joint != "although"
    return is_own and claim.target.tag == "name" and claim.tag in _OUTRIGHT


def _is_echo(clause: Clause) -> bool:
    subject = max((n for n, token in enumerate(clause.tokens) if token.tag == "me"), default=0)
    return all(t.tag in _ECHOES and t.text not in _KNOWS for t in clause.tokens[subject:])
