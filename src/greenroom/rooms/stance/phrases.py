"""Folds each noun phrase into one token: "Bob's plan", "what Bob said", "Bob and Carol"."""

from collections.abc import Callable, Collection
from dataclasses import replace

from greenroom.rooms.stance.tokens import (
    AGAINST,
    CUES,
    PEOPLE,
    REFERENTS,
    VERBS,
    VERDICTS,
    WHAT_WAS_SAID,
    Tag,
    Token,
    at,
)

Fold = tuple[list[Token], int] | None
"""What to put in place of the tokens from here up to that place."""

_SIDES = ("side", "camp", "corner")
_BEFORE_NOUNS = ("with", "where", "than", "what", " as")
_SPLIT_VERBS: dict[tuple[str, str], Tag] = {
    **{(verb, "down"): "oppose" for verb in ("turn", "shoot", "vote", "strike")},
    ("throw", "out"): "oppose",
    **{(verb, "into"): "build" for verb in ("turn", "grow")},
    ("bear", "out"): "endorse",
}
_MODIFIERS: frozenset[Tag] = CUES | {"word", "idea", "other", "more", "once", "extend"}
_DESCRIBES: frozenset[Tag] = frozenset({"word", "the", "once", "other"})
_ENDS_RELATIVE: frozenset[Tag] = VERDICTS | {"be", "think", "comma", "stop", "but", "ask", "me"}


def folded(tokens: list[Token]) -> list[Token]:
    tags = {token.tag for token in tokens}
    for rule, starts in _RULES:
        if tags.isdisjoint(starts):
            continue
        # Each rule reads the tokens as the last one left them, and skips what it has folded.
        result, done = list[Token](), 0
        for place in [place for place, token in enumerate(tokens) if token.tag in starts]:
            if place >= done and (fold := rule(tokens, place)):
                result += tokens[done:place] + fold[0]
                done = fold[1]
        tokens = result + tokens[done:]
    return tokens


def _group(tokens: list[Token], start: int) -> Fold:
    """ "Bob, Carol and I". Not "I agree with Bob and Carol is wrong"."""
    if tokens[start].text == "你" and not tokens[start].owns and at(tokens, start + 1).text == "我":
        return [Token("me", "you and i")], start + 2
    if at(tokens, start + 1).tag == "of":
        return None
    members, place, end = [tokens[start]], start + 1, None
    while True:
        link = at(tokens, place)
        if link.tag == "comma" and at(tokens, place + 1).tag == "and" and len(members) > 1:
            place, link = place + 1, tokens[place + 1]
        joined = link.tag == "and" or link.text == "nor"
        step = int(joined or link.tag == "comma")
        member = at(tokens, place + step)
        if member.tag not in ("name", "me", "you") or not (step or member.called):
            break
        if joined and _starts_clause(tokens, start, place + step):
            break
        members.append(member)
        place += step + 1
        if joined or not step:
            end = place, len(members)
    if end is None:
        return None
    members = members[: end[1]]
    ids = tuple(found for member in members for found in member.ids)
    if any(member.tag == "me" for member in members):
        if members[0].owns and at(tokens, end[0]).tag in ("build", "inspires"):
            return [members[0]], end[0]  # "Bob's outline and mine" are only joined.
        with_you = any(member.tag == "you" for member in members)
        return [Token("me", "you and i" if with_you else "we", ids)], end[0]
    return [replace(members[0], ids=ids, owns=members[-1].owns)], end[0]


def _starts_clause(tokens: list[Token], first: int, member: int) -> bool:
    is_object = at(tokens, first - 1).tag in VERBS or at(tokens, first - 1).tag == "prep"
    following = at(tokens, member + 1).tag
    if tokens[member].tag == "me":
        return is_object or at(tokens, first - 1).tag in ("comma", "greeting")
    return is_object and following in ("be", "aux", "say", "think", "right", "wrong", *VERBS)


def _possession(tokens: list[Token], start: int) -> Fold:
    owner, following = tokens[start], at(tokens, start + 1)
    if following.chinese:
        return _chinese_possession(tokens, start)
    if following.tag != "of" and owner.text != "her":
        return None
    first = end = start + 1 + (following.tag == "of")
    if owner.tag == "me" and at(tokens, first).tag in VERDICTS:  # "our best shot"
        return [], first
    while end < first + 5 and at(tokens, end).tag in _MODIFIERS:
        is_predicate = tokens[end].tag in CUES or tokens[end].colour
        if end > first and is_predicate and tokens[end - 1].tag not in CUES:
            break
        end += 1
        if tokens[end - 1].tag == "idea" and at(tokens, end).tag != "idea":
            takes_side = tokens[end - 1].text in _SIDES and at(tokens, start - 1).tag == "prep"
            siding = [Token("endorse", "side with")] if takes_side else []
            return siding + _owning(owner, tokens[first:end]), end
    noun = at(tokens, first)
    if noun.tag == "other" and _is_noun(at(tokens, first + 1)):  # "Bob's customer council"
        return [replace(owner, owns="thing")], first + 2
    if noun.tag == "other":  # In "my friend Bob" it only introduces him.
        return [] if at(tokens, first + 1).tag == "name" else [noun], first + 1
    if noun.tag == "word" and not (
        noun.text.endswith("ing") and at(tokens, first + 1).tag == "the"
    ):
        return [replace(owner, owns="thing")], end
    if noun.tag == "bad" and noun.text != "too" and _is_noun(at(tokens, first + 1)):
        return [replace(owner, owns="idea", epithet="bad")], first + 2  # "Bob's pointless app"
    if owner.text == "her":
        return None
    if (
        noun.tag in ("stop", "comma", "and", "be", "but", "aux") or noun.text == "any"
    ):  # "better than Carol's"
        return [replace(owner, owns="idea")], first
    return [owner, Token("be", "be")], first


def _is_noun(token: Token) -> bool:
    return token.tag == "word" and not token.text.endswith(("s", "ed"))


def _chinese_possession(tokens: list[Token], start: int) -> Fold:
    """All that describes a noun comes before it: 关羽先取荆州的方案."""
    owner, linked, said = tokens[start], True, False
    if at(tokens, start - 1).tag in VERBS and at(tokens, start + 1).tag == "of":
        head = at(tokens, start + 2)
        if head.tag in ("please", "other") or head.text.startswith(("人", "举手")):
            return [Token("other")], start + 2  # 同意关羽的人 are other people.
    for place in range(start + 1, min(start + 12, len(tokens))):
        token = tokens[place]
        if token.tag == "idea" and linked:
            acts = at(tokens, place + 1).tag == "aux" or at(tokens, place + 1).tag in VERBS
            if acts and any(inner.tag in PEOPLE for inner in tokens[start + 1 : place]):
                return None  # 关羽对张飞的方案表示支持
            return [replace(owner, owns="idea")], place + 1 + (at(tokens, place + 1).tag == "idea")
        is_another = token.tag in REFERENTS and tokens[place - 1].tag not in ("prep", "of")
        is_object = token.tag == "it" and (said or tokens[place - 1].tag in VERBS)
        is_verb = token.tag in VERBS and at(tokens, start - 1).text == "把"
        if token.tag in _ENDS_RELATIVE or is_another or is_object or is_verb:
            break
        if (
            (owner.tag in ("me", "other") or owner.called)
            and place == start + 1
            and token.tag != "of"
        ):
            break
        said = said or token.tag == "say"
        linked = token.tag in ("of", "it") or (linked and token.tag in _DESCRIBES)
    pointer = at(tokens, start + 1)
    if pointer.tag == "it" and pointer.text[-1] not in "样么":  # 关羽那套说辞
        has_noun = bool(at(tokens, start + 2).words)
        if has_noun or len(pointer.text) > 1:
            return [replace(owner, owns="idea")], start + 2 + has_noun
    if pointer.tag == "say" and at(tokens, start + 2).tag == "of":  # 关羽抛出的插件机制
        return [replace(owner, owns="idea")], start + 3 + bool(at(tokens, start + 3).words)
    if pointer.tag != "of":
        return None
    noun = at(tokens, start + 2)
    if noun.tag == "other":
        return [noun], start + 3
    if noun.tag == "word":
        return [replace(owner, owns="thing")], start + 3
    return [replace(owner, owns="idea")], start + 2


def _owning(owner: Token, phrase: list[Token]) -> list[Token]:
    """An epithet, as in "Bob's absurd plan", is a verdict too."""
    epithets = [token for token in phrase if token.tag in VERDICTS and token.text != "key"]
    return [replace(owner, owns="idea", epithet=epithets[0].tag if epithets else None)]


def _authorship(tokens: list[Token], start: int) -> Fold:
    """ "What Bob said", "the plan that Bob proposed", "the idea from Bob"."""
    if tokens[start].chinese or at(tokens, start - 1).tag in VERDICTS:
        return None
    place = start + 1 + (at(tokens, start + 1).tag in ("it", "say"))
    if at(tokens, place).text in ("from", "by", "of") and at(tokens, place + 1).tag in PEOPLE:
        return [replace(tokens[place + 1], owns="idea")], place + 2
    author = at(tokens, place)
    verb = place + 1 + (at(tokens, place + 1).tag in ("be", "aux"))
    if author.tag in PEOPLE and not author.owns:
        if at(tokens, verb).tag in ("say", "idea", "word"):
            is_said = tokens[start].tag == "what" and tokens[verb].text == "say"
            return [replace(author, owns="idea", text=WHAT_WAS_SAID * is_said)], verb + 1
        if at(tokens, place + 1).text == "make":
            return [replace(author, owns="idea")], place + 2
    return None


def _described_work(tokens: list[Token], start: int) -> Fold:
    """ "The phased rollout Bob proposed", where the noun is unknown but the verb is not."""
    place = start + 1
    while place < start + 5 and at(tokens, place).tag in ("word", "it"):
        place += 1
    author = at(tokens, place)
    verb = place + 1 + (at(tokens, place + 1).tag in ("be", "aux"))
    has_noun = place > start + 1 and not tokens[start].chinese
    is_author = author.tag in PEOPLE and not author.owns and at(tokens, verb).tag in ("say", "idea")
    return ([replace(author, owns="idea")], verb + 1) if has_noun and is_author else None


def _praise(tokens: list[Token], start: int) -> Fold:
    """ "A good point" and "a bad idea" can be said of a person, which "good" and "bad" cannot."""
    adjective = tokens[start]
    noun = start + 1 + (at(tokens, start + 1).tag in ("of", "good", "bad"))
    if at(tokens, noun).tag != "idea":
        return None
    tag: Tag = "wrong" if adjective.tag in AGAINST else "fair"
    return [Token("right" if adjective.tag == "right" else tag, tokens[noun].text)], noun + 1


def _belief(tokens: list[Token], start: int) -> Fold:
    """In "I doubt Bob is right", what is doubted is a statement and not Bob."""
    verb = tokens[start]
    place = start + 1 + (at(tokens, start + 1).text == "that")
    subject, predicate = at(tokens, place), at(tokens, place + 1)
    is_statement = predicate.tag in ("be", "aux", "right", "wrong", "fair")
    if subject.tag not in PEOPLE or not is_statement or verb.text.endswith(_BEFORE_NOUNS):
        return None
    if verb.chinese and verb.text not in ("怀疑", "相信"):
        return None
    denial = [Token("not", "not")] if verb.tag in AGAINST and verb.text != "hate" else []
    return [*denial, Token("think", "think")], place


def _interjection(tokens: list[Token], start: int) -> Fold:
    """Rejoins a subject to its verb in "Bob, not Carol, is…" and "Bob's, I'm afraid, is…"."""
    if at(tokens, start - 1).tag not in PEOPLE:
        return None
    end = next((p for p in range(start + 1, start + 5) if at(tokens, p).tag == "comma"), start)
    inside, resumed = tokens[start + 1 : end], at(tokens, end + 1)
    if end == start or not (resumed.tag in ("be", "aux", *CUES) or resumed.text == "who"):
        return None
    if len(inside) == 2 and inside[0].tag == "not" and inside[1].tag in PEOPLE:
        return [Token("over", "rather than"), inside[1]], end + 1
    return ([], end + 1) if all(token.tag in ("me", "be", "think") for token in inside) else None


def _cleft(tokens: list[Token], start: int) -> Fold:
    """ "It is Bob who…" says no more than "Bob…"."""
    if at(tokens, start + 1).tag != "be" or at(tokens, start + 2).tag not in PEOPLE:
        return None
    end = start + 3 + 2 * (at(tokens, start + 3).tag == "over")
    return (tokens[start + 2 : end], end + 1) if at(tokens, end).text in ("who", "that") else None


def _insistence(tokens: list[Token], start: int) -> Fold:
    """非用关羽之计不可 denies nothing."""
    end = next((p for p in range(start, start + 10) if at(tokens, p).text == "不可"), start)
    return (
        (tokens[start + 1 : end], end + 1) if tokens[start].text == "非" and end > start else None
    )


def _copied_verb(tokens: list[Token], start: int) -> Fold:
    """驳关羽驳得好 says that it is right to rebut him."""
    verb, person, copy, link, verdict = (at(tokens, start + step) for step in range(5))
    if copy.text != verb.text or link.text != "得" or verdict.tag not in ("good", "right", "fair"):
        return None
    return [Token("right", "right"), Token("prep", "to"), verb, person], start + 5


def _split_verb(tokens: list[Token], start: int) -> Fold:
    """ "Turn Bob's plan down" is "turn down Bob's plan"."""
    person, words = at(tokens, start + 1), (tokens[start].text, at(tokens, start + 2).text)
    if person.tag not in PEOPLE or words not in _SPLIT_VERBS:
        return None
    return [Token(_SPLIT_VERBS[words], " ".join(words)), person], start + 3


# In order, each with the tags that it starts from. "Bob's plan and Carol's" is grouped late.
_RULES: list[tuple[Callable[[list[Token], int], Fold], Collection[Tag]]] = [
    (_group, {"name", "me", "you"}),
    (_possession, REFERENTS),
    (_authorship, {"idea", "what"}),
    (_described_work, {"the"}),
    (_group, {"name", "me", "you"}),
    (_interjection, {"comma"}),
    (_cleft, {"it"}),
    (_split_verb, {"word"}),
    (_insistence, {"not"}),
    (_copied_verb, VERBS),
    (_praise, VERDICTS - {"inspires"}),
    (_belief, VERBS - {"build"}),
]
