"""Cuts a sentence into clauses, and tells which of them the speaker really asserts."""

from dataclasses import dataclass, field

from greenroom.rooms.stance.tokens import CUES, PEOPLE, REFERENTS, VERBS, Tag, Token, at

_JOINTS: frozenset[Tag] = frozenset({"comma", "stop", "but", "although", "because"})
_OPENERS: frozenset[Tag] = REFERENTS | CUES | {"it", "not", "also", "extend", "if"}


@dataclass(slots=True)
class Clause:
    joint: Tag
    """What ties it to the clause before."""
    tokens: list[Token] = field(default_factory=list)
    tags: frozenset[Tag] = frozenset()
    part: int = 0
    """Clauses with only commas between them share a part."""
    calls: tuple[str, ...] = ()
    """Those whom it addresses by name."""
    asked: bool = False
    supposed: bool = False


def clauses(tokens: list[Token]) -> list[Clause]:
    found = _cut(tokens)
    for clause in found:
        _take_vocative(clause)
        clause.tags = frozenset([token.tag for token in clause.tokens])
    _mark_questions(found, any(token.text == "?" for token in tokens))
    _mark_conditions(found)
    return found


def _cut(tokens: list[Token]) -> list[Clause]:
    found = [Clause("stop")]
    for place, token in enumerate(tokens):
        last, after = found[-1], at(tokens, place + 1)
        if token.tag in _JOINTS or (token.tag == "and" and _joins_clauses(last, token, after)):
            if token.tag == "although" and token.chinese and last.tokens:  # It follows its subject.
                last.joint = "although"
            elif last.tokens:
                found.append(Clause(token.tag, part=last.part + (token.tag != "comma")))
            elif token.tag != "comma" and last.joint != "but":
                last.joint, last.part = token.tag, last.part + 1
        elif token.tag == "if" and last.tokens and not token.chinese:
            found.append(Clause("if", [token], part=last.part))
        elif token.text != "?":
            last.tokens.append(token)
    return [clause for clause in found if clause.tokens]


def _joins_clauses(clause: Clause, joint: Token, after: Token) -> bool:
    if joint.chinese or joint.text == "or":
        return False
    has_verb = any(token.tag in CUES or token.tag in ("be", "say") for token in clause.tokens)
    return not clause.tokens or has_verb or after.tag in _OPENERS


def _take_vocative(clause: Clause) -> None:
    """Moves a name that only calls its bearer out of the clause."""
    tokens = [token for token in clause.tokens if token.tag != "greeting"]
    first, second, last = at(tokens, 0), at(tokens, 1), at(tokens, len(tokens) - 1)
    if first.tag == "name" and not first.owns:
        is_subject = second.tag in ("be", "aux", "say", "think", "and")
        new_subject = second.tag in ("you", "me") or (second.tag == "it" and not second.chinese)
        thanked = clause.tokens[0].tag == "greeting" and second.tag == "prep"
        if len(tokens) == 1 or new_subject or thanked or (first.called and not is_subject):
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
        asking = asking or (has_mark and (inverted or "ask" in clause.tags))
        clause.asked = asking or any(t.tag == "ask" and t.chinese for t in clause.tokens)
    if has_mark and said and not asking and not _is_tag_question(said[-1]):
        said[-1].asked = True
    for clause in said:
        if clause.asked and _expects_yes(clause):
            clause.asked, clause.tokens = False, clause.tokens[:1] + clause.tokens[2:]
        elif "rhetorical" in clause.tags:
            clause.asked = False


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
        if "if" not in clause.tags:
            continue
        clause.supposed = True
        if clause.joint == "if":
            main = found[place - 1]
            waits = any(token.text in ("would", "will", "could") for token in main.tokens)
            settled = main.tokens[-1:] and main.tokens[-1].text == "that"
            main.supposed |= not settled and (waits or bool(main.tags & (VERBS | {"right"})))
        elif clause.joint != "although" and (clause.tags & PEOPLE or not _is_aside(clause)):
            for later in found[place + 1 :]:
                if later.joint in ("stop", "but"):
                    break
                later.supposed = True


def _is_aside(clause: Clause) -> bool:
    """ "Before we go on" and "whatever the cost" set no condition on what follows."""
    return any(t.text in ("before", "hope", "无论", "不管", "不论") for t in clause.tokens)
