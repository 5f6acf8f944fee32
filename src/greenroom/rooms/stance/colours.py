"""Guesses whether a word speaks of gain, harm or addition."""

import re
from functools import cache, lru_cache

from greenroom.rooms.stance.lexicon import stems
from greenroom.rooms.stance.tokens import Colour, Tag, Token

_COLOURS: dict[Tag, Colour] = {
    **dict.fromkeys(("right", "fair", "good", "yes", "indeed"), "gain"),
    **dict.fromkeys(("wrong", "bad", "no", "never"), "harm"),
    **dict.fromkeys(("extend", "build", "inspires"), "addition"),
}
_WORDS: dict[Colour, str] = {
    "gain": """
        advantage affordable bargain beautiful benefit boost cheap cheaper cheapest clean cleaner
        cleanest clear clearer clearest clinch closer coherent confident credible decisive deserve
        delighted easier easiest effective efficient encouraging enthusiastic essential faster
        favorite favourite fruitful glad heed help helpful honest impressive improve lovely lucid
        necessary overdue painless pragmatic precise productive protect proven refreshing reliable
        resilient responsible rigorous robust safe safer safest sane save simpler simplest smarter
        solve splendid straightforward succeed success successful superior sustainable thorough
        thoughtful tidy timely useful valuable wisdom wiser worth worthwhile
    """,
    "harm": """
        abuse afterthought alienate angry annoy arbitrary awkward backlash bandaid betray biased
        bleed blind bloat bloated bottleneck brittle burden burn burnout bust catastrophe
        catastrophic chaos chaotic cheat choke churn clumsy complicate confusing contradiction
        convoluted costly crash cripple crude damage danger debt delay delusion demoralize derail
        destroy die dilute disappointing disrupt distract distraction double downside drag drain
        drawback drown dubious endanger erode exclude excuse exhaust expensive exploit failure
        fatal fiasco fragile frustrate futile gamble gimmick harm hassle hasty headache hinder hype
        illegal illusion impossible inadequate inconsistent ineffective inefficient inferior
        inflate insufficient insult jeopardize kill lawsuit lazy leak liability lose loss mess
        messy myth nightmare obsolete offend overload overwhelm pain painful penalize pit punish
        regret resent revolt ruinous rush sabotage sacrifice scare slow slower sloppy speculation
        squander stale stall starve stifle strain suffer suicide superficial tank threaten torpedo
        toxic trap trouble ugly undercut unethical unlikely unproven unreliable unsafe untested
        unsustainable upset vague violate vulnerable wasteful weaken worsen wreck
    """,
    "addition": """
        append attach bolt bundle couple enlarge enrich extra graft hang hook layer overlay slot
        stack tack twist variant weave widen wrap
    """,
}
_SPOILT = re.compile(r"mis(?!s|c)\w{4,}|\w{3,}(?<!regard)(?<!wire)(?<!seam)less|un\w{3,}able")

# A Chinese word takes its colour from its characters, so these reach words that no list holds.
_CHARACTERS: dict[Colour, str] = {
    "harm": "误败亏害险祸废乱糟缺漏偏虚弊毁损垮崩砸赔拖患灾亡死困陷堵"
    "贵慢糊愚蠢荒妄枉徒滥伤惨骗怨忧耗溃危罚劣",
    "gain": "妙佳善良优稳益省赢智睿彻牢",
    "addition": "添加补增扩延叠续",
}


def colour(token: Token) -> Colour | None:
    if token.tag == "word":
        return token.colour or _guess(token.text)
    return _COLOURS.get(token.tag)


@lru_cache(maxsize=4096)
def _guess(word: str) -> Colour | None:
    if not word.isascii():
        return next(
            (c for c, known in _CHARACTERS.items() if not set(word).isdisjoint(known)), None
        )
    listed = next(filter(None, map(_listed().get, (word, *stems(word)))), None)
    return listed or ("harm" if _SPOILT.fullmatch(word) else None)


@cache
def _listed() -> dict[str, Colour]:
    return {word: colour for colour, words in _WORDS.items() for word in words.split()}
