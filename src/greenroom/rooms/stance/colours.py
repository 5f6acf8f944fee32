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
        accurate admire adore advantage affordable agreeable approve astute balanced bargain
        beautiful believable benefit bless boost brave brilliant capable charming cheap cheaper
        cheapest cheer clean cleaner cleanest clear clearer clearest clinch closer coherent
        commend confident convenient correct credible decisive delighted dependable deserve
        durable eager ease easier easiest effective efficient effortless elegant encourage
        encouraging enthusiastic essential excite fair fairness faster favorite favourite
        fearless feasible fond fortunate fruitful generous glad harmless healthy heed help
        helpful honest humane ideal impressive improve intuitive love lovely lucid manageable
        merit neat necessary nimble overdue painless persuade plausible pleased popular
        pragmatic precise priceless productive profitable protect proud proven quicker reassure
        refreshing reliable relief relieved rescue resilient responsible reward rigorous robust
        safe safer safest sane satisfy save seamless sharper shine simpler simplest smarter
        smooth smoother solve splendid stable steady straightforward streamline succeed success
        successful superior sustainable thorough thoughtful thrill thrive tidy timeless timely
        triumph trustworthy useful valuable vital wisdom wise wiser worth worthwhile
    """,
    "harm": """
        abandon absurd abuse afterthought aggravate alarm alienate anger angry annoy arbitrary
        awkward backlash bandaid bankruptcy betray biased blame bleed blind bloat bloated
        blunder bottleneck breach brittle broke burden burn burnout burnt bust bypass casualty
        catastrophe catastrophic chaos chaotic cheapen cheat choke churn clog clumsy clutter
        collide complaint complicate conceal confusing confusion contradiction convoluted
        corrupt costly counterfeit crash cripple crisis crude crush damage danger deadlock
        deadly debt deceive defeat deficit degrade delay delusion demolish demoralize deny
        deplete deprive derail destroy deter deteriorate devastate die dilute disappointing
        discourage disgrace dishonest dismay disrupt distort distract distraction doom double
        downside downtime drag drain drawback dread drown dubious embarrass endanger erode
        evaporate exacerbate exclude excuse exhaust expensive exploit failure fake famine fatal
        fatigue fear fiasco fines flood forfeit fragile fraud frustrate furious futile gamble
        gimmick gridlock grief gut hamper hardship harm hassle hasty hazard headache hemorrhage
        hinder hostile humiliate hype ignorant illegal illusion impair impede impossible
        inadequate inconsistent ineffective inefficient inferior inflate injure injury insolvent
        insufficient insult irritate jeopardize kill lag lawsuit layoff lazy leak lethal
        liability lie litigation lose loss meltdown mess messy misery mutiny myth nightmare
        nuisance obscure obsolete obstruct offend outage outrage overload overrun overspend
        overwhelm overwork pain painful panic paralysis paralyze penalize peril pit plummet
        poison pollute pretend punish quit reckless regret resent resign revolt riot risk rot
        ruin ruinous rush sabotage sacrifice scandal scapegoat scare setback shame shortage
        shortfall shrink shun skew slaughter sloppy slow slower slump smother speculation spoil
        squander stagnate stale stall starve stifle stigma strain strangle struggle stuck
        stumble sue suffer suffocate suicide superficial swamp tank tedious threat threaten
        torpedo toxic trample trap trouble ugly undercut undo unethical unfair unhappy unjust
        unlikely unnecessary unpaid unpopular unproven unreliable unrest unsafe unstable
        unsustainable untested upset vague vanish victim violate vulnerable wasteful weaken
        worse worsen wound wreck wrongful
    """,
    "addition": """
        addon adjunct amplify annex append atop attach augment bolt bonus broaden bundle chain
        combine companion complement couple deepen embed enlarge enrich expand expansion extend
        extra graft hang hook incorporate integrate layer merge offshoot overlay pair piggyback
        plug repurpose reuse sequel slot spinoff stack supplement synthesis tack twist variant
        variation weave widen wrap
    """,
}
_SPOILT = re.compile(r"mis(?!s|c)\w{4,}|\w{3,}(?<!regard)(?<!wire)(?<!seam)less|un\w{3,}able")

# A Chinese word takes its colour from its characters, so these reach words that no list holds.
_CHARACTERS: dict[Colour, str] = {
    "harm": "误败亏害险祸废乱糟缺漏偏虚弊毁损垮崩砸赔拖患灾亡死困陷堵"
    "贵慢糊愚蠢荒妄枉徒滥伤惨骗怨忧耗溃危罚劣",
    "gain": "妙佳善良优稳益省赢智睿彻牢",
    "addition": "添加补增扩叠",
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
