"""The parts that words play in taking a stance. Both languages share them."""

from dataclasses import dataclass
from typing import Literal

Colour = Literal["gain", "harm", "addition"]

Tag = Literal[
    # Who or what is spoken of.
    "name",
    "you",
    "he",
    "me",
    "other",  # an outsider, or a belonging that is no opinion: "the board", "laptop"
    "it",
    "idea",  # whatever can be agreed with: "plan", "point"
    # What the holder of an opinion does.
    "agree",  # these two need no object
    "disagree",
    "endorse",  # these two take a person or an idea
    "oppose",
    "like",  # these two take only an idea: liking Bob is no stance
    "dislike",
    "grant",  # politeness, which a "but" turns into opposition: "I hear you"
    "build",
    "extend",  # adds to whatever was just cited: "we could also"
    # What is said of a person or an idea.
    "right",
    "wrong",
    "fair",  # praise that a "but" takes back: "has a point"
    "good",  # these two count only of an idea
    "bad",
    "inspires",
    "scoff",  # opposes even as a question: "are you serious?"
    "gain",  # these two only colour the talk around an idea
    "harm",
    "undecided",
    # Answers, which count when they stand alone.
    "yes",
    "no",
    "indeed",
    "never",
    # What changes the force of those.
    "not",
    "more",
    "think",
    "say",
    "claim",
    "if",
    "maybe",
    "once",
    "still",
    "recant",
    "ask",
    "rhetorical",
    "tag question",
    "please",
    "over",  # the side that is not taken: "unlike", "rather than"
    "under",  # the side that is: 不如
    # Grammar.
    "and",
    "but",
    "although",
    "because",
    "comma",
    "stop",
    "as",
    "be",
    "aux",
    "of",
    "the",
    "prep",
    "what",
    "also",
    "greeting",
    "filler",
    "word",  # anything else
]

PEOPLE: frozenset[Tag] = frozenset({"name", "you", "he"})
REFERENTS: frozenset[Tag] = PEOPLE | {"me", "other"}
VERBS: frozenset[Tag] = frozenset(
    {"agree", "disagree", "endorse", "oppose", "like", "dislike", "grant", "build"}
)
VERDICTS: frozenset[Tag] = frozenset({"right", "wrong", "fair", "good", "bad", "inspires"})
CUES: frozenset[Tag] = VERBS | VERDICTS
GOVERNS: frozenset[Tag] = frozenset({"prep", "over", "and"})
"""A person after one of these is not the subject."""
AGAINST: frozenset[Tag] = frozenset({"disagree", "oppose", "dislike", "wrong", "bad"})


@dataclass(slots=True)
class Token:
    tag: Tag
    text: str = ""
    ids: tuple[str, ...] = ()
    """Those named. On "me", those named with the speaker, as in "Bob and I"."""
    owns: Literal["idea", "thing"] | None = None
    """Set when the token stands for something of theirs, such as "Bob's plan"."""
    epithet: Tag | None = None
    """A verdict passed on that thing along the way, as in "Bob's absurd plan"."""
    colour: Colour | None = None
    doubts: bool = False
    """A verb of saying that holds what is said at arm's length: "claims"."""
    called: bool = False
    """It was written as an `@mention`."""

    @property
    def chinese(self) -> bool:
        return self.text >= "\u2e80"

    @property
    def words(self) -> int:
        """How many unknown words it holds. A Chinese word is about two characters."""
        if self.tag != "word":
            return 0
        return (len(self.text) + 1) // 2 if self.chinese else 1


@dataclass(frozen=True, slots=True)
class Claim:
    """What one verb or verdict says."""

    tag: Tag
    target: Token
    negated: bool
    is_own: bool
    """The clause gives it to nobody but the speaker."""
    needs_view: bool = False
    """ "I agree that we need tests" is about Bob only if he has just held a view."""


WHAT_WAS_SAID = "what was said"
"""The text of the token that "what Bob said" folds into."""
EDGE = Token("stop")
UNSAID = Token("it")
"""The target of "I disagree" or "That's wrong": whatever is under discussion."""


def at(tokens: list[Token], place: int) -> Token:
    """The token there, or a stop beyond either end."""
    return tokens[place] if 0 <= place < len(tokens) else EDGE


def backwards(place: int) -> range:
    """The places before a cue that can bear on it, nearest first."""
    return range(place - 1, max(-1, place - 16), -1)
