"""Cuts a sentence into clauses, and tells which of them the speaker really asserts."""

from dataclasses import dataclass, field

from greenroom.rooms.stance.holders import is_speaker, source
from greenroom.rooms.stance.tokens import (
    CUES,
    EDGE,
    PEOPLE,
    REFERENTS,
    VERBS,
    Tag,
    Token,
    at,
)

_JOINTS: frozenset[Tag] = frozenset({"comma", "stop", "but", "although", "because"})
_OPENERS: frozenset[Tag] = REFERENTS | CUES | {"it", "not", "also", "extend", "if"}

_DENIALS = ("不是", "不正是", "不就是")
_APOLOGIES = ("sorry", "no offense", "no offence", "抱歉", "对不起", "对不住", "不好意思")
# These unsettle their own clause and no other.
_NO_CONDITION = (
    *("before", "hope", "even if", "whether or not", "never say", "be not say"),
    *("unless", "never claimed", "除非"),
    *("do not say", "not claim", "没说", "没有说", "没说过", "从来没说过", "从没说过"),
    *("就算", "即使", "即便", "哪怕", "无论", "不管", "不论", "希望", "并不是说"),
)


@dataclass(slots=True)
class Clause:
    joint: Tag
    """What ties it to the clause before."""
    opener: str = ""
    tokens: list[Token] = field(default_factory=list)
    tags: frozenset[Tag] = frozenset()
    part: int = 0
    """Clauses with only commas between them share a part."""
    calls: tuple[str, ...] = ()
    """Those whom it addresses by name."""
    addressee: tuple[str, ...] = ()
    """Those whom "you" means from here on, who may be called only later: "You're right, Bob"."""
    apologises: bool = False
    asked: bool = False
    supposed: bool = False
    reported: bool = False
    """It is the content of "Carol says:"."""
    own_until: int = 0
    """Where it stops being the speaker's own words and starts to report another's."""

    @property
    def past(self) -> bool:
        return "once" in self.tags and "still" not in self.tags

    @property
    def recalled(self) -> bool:
        return "think" in self.tags or any(token.text == "thought" for token in self.tokens)


def clauses(tokens: list[Token]) -> list[Clause]:
    found = _cut(tokens)
    for clause in found:
        _take_vocative(clause)
        clause.tags = frozenset([token.tag for token in clause.tokens])
    _mark_questions(found, any(token.text == "?" for token in tokens))
    _mark_conditions(found)
    _mark_reports(found)
    _mark_addressees(found)
    return found


def _cut(tokens: list[Token]) -> list[Clause]:
    found = [Clause("stop")]
    for place, token in enumerate(tokens):
        last, after = found[-1], at(tokens, place + 1)
        if token.tag in _JOINTS or (token.tag == "and" and _joins_clauses(last, token, after)):
            if last.tokens:
                found.append(Clause(token.tag, token.text, part=last.part + (token.tag != "comma")))
            elif token.tag != "comma" and last.joint != "but":
                last.joint, last.opener, last.part = token.tag, token.text, last.part + 1
        elif token.tag == "if" and last.tokens and not token.chinese:
            found.append(Clause("if", token.text, [token], part=last.part))
        elif token.text != "?":
            last.tokens.append(token)
    return [clause for clause in found if clause.tokens]


def _joins_clauses(clause: Clause, joint: Token, after: Token) -> bool:
    if joint.chinese or joint.text in ("or", "plus"):
        return False
    has_verb = any(token.tag in CUES or token.tag in ("be", "say") for token in clause.tokens)
    return not clause.tokens or has_verb or after.tag in _OPENERS


def _take_vocative(clause: Clause) -> None:
    """Moves a name that only calls its bearer out of the clause."""
    tokens = [token for token in clause.tokens if token.tag != "greeting"]
    clause.apologises = any(token.text in _APOLOGIES for token in clause.tokens)
    first, second, last = at(tokens, 0), at(tokens, 1), at(tokens, len(tokens) - 1)
    if first.tag == "name" and not first.owns:
        is_subject = second.tag in ("be", "aux", "say", "think", "and")
        new_subject = second.tag in ("you", "me") or (second.tag == "it" and not second.chinese)
        if len(tokens) == 1 or new_subject or (first.called and not is_subject):
            clause.calls, tokens = first.ids, tokens[1:]
    elif last.tag == "name" and not last.owns and len(tokens) > 1:
        follows_verdict = tokens[-2].tag in ("right", "wrong", "fair", "yes", "no", "indeed")
        if follows_verdict or tokens[-2].tag in ("you", "it", "never") or tokens[-2].owns:
            clause.calls, tokens = last.ids, tokens[:-1]
    clause.tokens = tokens


def _mark_questions(found: list[Clause], has_mark: bool) -> None:
    """A question mark covers the last clause, and reaches back to one that is worded as such."""
    said = [clause for clause in found if clause.tokens]
    asking = False
    for clause in said:
        first = clause.tokens[0]
        inverted = first.tag in ("be", "aux", "what") and not first.chinese
        is_premise = asking and clause.opener == "when"  # "Why argue when Bob is right?"
        asking = asking or (has_mark and (inverted or "ask" in clause.tags))
        asks = any(token.tag == "ask" and token.chinese for token in clause.tokens)
        clause.asked = asks or (asking and not is_premise)
    if has_mark and said and not asking and not _is_tag_question(said[-1]):
        said[-1].asked = True
    for clause in said:
        if clause.asked and _expects_yes(clause):
            clause.asked, clause.tokens = False, clause.tokens[2:]
        elif "rhetorical" in clause.tags:
            clause.asked = False
        elif _asks_with_denial(clause):
            clause.asked, clause.tokens = False, [t for t in clause.tokens if t.text != "不是"]


def _asks_with_denial(clause: Clause) -> bool:
    """不是对的吗 and 这不正是关键嘛 both assert."""
    is_asked = clause.asked or _is_tag_question(clause)
    return is_asked and any(token.text in _DENIALS for token in clause.tokens)


def _is_tag_question(clause: Clause) -> bool:
    return "tag question" in clause.tags


def _expects_yes(clause: Clause) -> bool:
    """ "Isn't Bob right?" asserts that he is. "Don't you agree with Bob?" still asks."""
    verb, negation, subject = (at(clause.tokens, place) for place in range(3))
    if verb.tag not in ("be", "aux") or negation.tag != "not" or verb.chinese:
        return False
    return subject.tag in ("name", "it") and not clause.tags & VERBS - {"grant"}


def _mark_conditions(found: list[Clause]) -> None:
    """A condition unsettles what follows from it, and a stance that waits on it."""
    for place, clause in enumerate(found):
        leading = next((t for t in clause.tokens if t.tag == "undecided" or t.tag in VERBS), EDGE)
        clause.supposed |= leading.tag == "undecided"
        if "if" not in clause.tags and not (place == 0 and _is_inverted(found)):
            continue
        clause.supposed = True
        if clause.joint == "if":
            main = found[place - 1]
            waits = any(token.text in ("would", "will", "could") for token in main.tokens)
            takes_stance = bool(main.tags & (VERBS | {"right"}))
            main.supposed |= (waits or takes_stance) and not _is_aside(clause)
        elif clause.joint != "although" and not _is_aside(clause):
            for later in found[place + 1 :]:
                if later.joint in ("stop", "but") or later.opener in ("so", "所以"):
                    break
                later.supposed = True


def _is_inverted(found: list[Clause]) -> bool:
    """ "Had Bob been right, we would…". Not "Not only is Bob right, he was first"."""
    clause, outcome = found[0], found[-1]
    if outcome is not clause and not outcome.tags & {"aux", "once", "please"}:
        return False
    verb, subject = at(clause.tokens, 0), at(clause.tokens, 1)
    return verb.text in ("have", "be", "should") and subject.tag in REFERENTS and not clause.asked


def _is_aside(clause: Clause) -> bool:
    """ "Before we go on" and "whatever the cost" set no condition on what follows."""
    return any(token.text in _NO_CONDITION for token in clause.tokens)


def _mark_reports(found: list[Clause]) -> None:
    """What follows "Carol says," is hers, unless the speaker comes back with "but" or "I"."""
    if len(found) > 1 and found[-1].joint == "comma" and _opens_report(found[-1]):
        for clause in found[:-1] if len(found[-1].tokens) == 2 else ():  # "…, Carol says."
            clause.reported = True
    is_open = False
    for clause in found:
        if is_open and clause.joint not in ("but", "and") and at(clause.tokens, 0).tag != "me":
            clause.reported = True
        clause.own_until = 0 if clause.reported else _report_start(clause)
        is_open = _opens_report(clause)


def _report_start(clause: Clause) -> int:
    for place, token in enumerate(clause.tokens):
        if token.tag == "be" and _spells_out_idea(clause.tokens, place):
            return place
        if token.tag in ("say", "think") and not is_speaker(source(clause.tokens, place)):
            return place
    return len(clause.tokens)


def _spells_out_idea(tokens: list[Token], verb: int) -> bool:
    """ "Bob's plan is to…" says what it is, and not how good."""
    owner, following = at(tokens, verb - 1), at(tokens, verb + 1)
    is_theirs = owner.owns == "idea" and owner.tag in PEOPLE
    return is_theirs and (following.tag == "extend" or following.text in ("to", "that"))


def _opens_report(clause: Clause) -> bool:
    last = at(clause.tokens, len(clause.tokens) - 1)
    is_open = last.tag in ("say", "think") or at(clause.tokens, 0).text == "accord to"
    return is_open and clause.joint != "although" and _report_start(clause) < len(clause.tokens)


def _mark_addressees(found: list[Clause]) -> None:
    opening: dict[int, Clause] = {}
    for clause in found:
        first = opening.setdefault(clause.part, clause)
        clause.addressee = clause.calls
        first.addressee = first.addressee or clause.calls
    if found and not found[0].addressee and not found[0].tags & {"name"}:
        found[0].addressee = next((clause.calls for clause in found if clause.calls), ())
