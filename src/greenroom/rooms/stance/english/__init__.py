"""English phrases by the part they play, in the notation that `lexicon` describes.

Words stand in their dictionary form, and adverbs are left out: "make a good point" also matches
"made a really good point". The longest phrase wins, so "right now" is never read as "right".
"""

from greenroom.rooms.stance.english import blame, grammar, people, praise, verbs

ADVERBS = frozenset(
    """very quite just pretty ever always already altogether somewhat kinda sorta super damn
    plain outright downright such whole both either earlier again almost 100 percent % lol
    tbh imo imho ngl um uh oh ah hmm wow anymore wholehearted unreserved unqualified unequivocal
    staunch emphatic hearty resounding""".split()  # noqa: SIM905
)

# What irregular and informal forms stand for.
FORMS = {
    "be": """am is are was were been being seem seems seemed appear appears looks sounds feels
        remain remains""",
    "have": "has had having",
    "do": "does did",
    "i be": "im",
    "you": "u ya",
    "you be": "youre ur",
    "that be": "thats",
    "though": "tho",
    "bear": "borne bore",
    "break": "broke",
    "bring": "brought",
    "build": """built""",
    "buy": "bought",
    "come": "came",
    "draw": "drew",
    "fall": "fell",
    "find": "found",
    "forget": "forgot forgotten",
    "get": "got gotten",
    "give": "gave given",
    "go": "goes went gone going",
    "hear": "heard",
    "hold": "held",
    "lay": "laid",
    "lose": "lost",
    "make": "made",
    "misunderstand": "misunderstood",
    "run": "ran",
    "say": "said",
    "speak": "spoke",
    "stand": "stood",
    "take": "took taken",
    "tell": "told",
    "understand": "understood",
    "win": "won",
    "write": "wrote written",
}

# A phrase that stands under two tags takes the first.
PHRASES = people.PHRASES | verbs.PHRASES | praise.PHRASES | blame.PHRASES | grammar.PHRASES
