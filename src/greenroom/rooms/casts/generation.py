"""A cast that a model invents from a description. Whatever it writes makes a valid universe."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, Literal

from pydantic import BaseModel, create_model

from greenroom.core import limits
from greenroom.core.phrase import Phrase, clip
from greenroom.core.records import Language, Persona
from greenroom.models.llm import Llm, Prompt
from greenroom.rooms.casts.naming import NAME_CHARS, Names, color_at
from greenroom.rooms.casts.previews import CastOrder, CastPreview, preview
from greenroom.rooms.universe import Relationship, Universe
from greenroom.rooms.universe.writing import write
from greenroom.verticals.canvas.cleaning import clean_heading, clean_text
from greenroom.verticals.canvas.drafts import one_of, several
from greenroom.verticals.slides import languages

Ties = dict[tuple[int, int], str]
"""Types, by the places of two agents in the cast."""

FACES = ("🦊", "🦉", "🐙", "🐯", "🐧", "🐢", "🐝", "🐳", "🦁", "🐼", "🐰", "🦄")
MUTUAL = ("ally", "rival", "peer")
PERSONA_CHARS = 1_500
SMALL_DESCRIPTION_CHARS, SMALL_TOKENS_EACH = 1_000, 220

UNNAMED = Phrase("Agent", "角色")
RULES = Phrase(
    "You invent characters for a group discussion.", "你为一场多人讨论创作角色。全部用中文写。"
)
TASK = Phrase(
    "Invent {count} characters for this, unlike each other, and give the group a short title. "
    "Each has a short personal name, a job of two or three words, and a personality: {length}, "
    'beginning with "You", on what they want and how they talk. Then give their relationships, '
    "by name, with both allies and rivals. Write in {tongue}.",
    "为此创作 {count} 个各不相同的角色，并给这个群体起一个简短的名字。"
    "每人有姓名、几个字的身份，以及性格：{length}，以“你”开头，写此人想要什么、怎么说话。"
    "然后用姓名写出他们之间的关系，既要有盟友（ally），也要有对手（rival）。用中文写。",
)
SHORT, FULL = Phrase("two short sentences", "两句短话"), Phrase("four sentences", "四句话")


class Character(BaseModel):
    name: str
    job: str
    personality: str


class Tie(BaseModel):
    name: str
    is_the: Literal["ally", "rival", "peer", "mentor", "superior"]
    of: str


async def generate(order: CastOrder, llm: Llm) -> CastPreview:
    limits.LABEL_CHARS.check(len(order.description))
    limits.GENERATED_AGENTS.check(order.size or 0)
    small, description = llm.profile.small, order.description.strip()
    # A small model fills a list to its limit.
    least, most = (order.size, order.size) if order.size else (4, 4) if small else (3, 8)
    tongue = _tongue(description)
    language: Language = "zh" if "Chinese" in tongue else "en"
    task = TASK(
        language,
        tongue=tongue,
        count=most if least == most else f"{least}–{most}",
        length=(SHORT if small else FULL)(language),
    )
    told = clip(description, SMALL_DESCRIPTION_CHARS) if small else description
    draft: Any = await llm.fill(
        _schema(least, most, small),
        Prompt(RULES(language), [f"<description>\n{told}\n</description>"], task),
        max_tokens=SMALL_TOKENS_EACH * (most + 1) if small else None,
    )
    cast = list(_personas(draft.characters, language))
    ties = _completed(_resolved(draft.relationships, cast), len(cast))
    title = _heading(draft.title) or clip(description, NAME_CHARS)
    world = Universe(title, description, cast, relationships=list(_relationships(ties, cast)))
    return preview(write(world))


def _tongue(description: str) -> str:
    """Named wherever it can be told, as a small model strays otherwise."""
    english = languages.choices(description, small=True) == ["English"]
    unsure = "English" if english else "the language of the description"
    return languages.evident(description) or unsure


def _schema(least: int, most: int, small: bool) -> type[BaseModel]:
    # A small model cannot see the choices, and every further field costs it seconds.
    further: dict[str, Any] = {} if small else {"department": str, "avatar": one_of(*FACES)}
    character = create_model("Character", __base__=Character, **further)
    return create_model(
        "Cast",
        title=str,
        characters=several(character, least, most),
        relationships=several(Tie, 1, most if small else 3 * most),
    )


def _personas(characters: Iterable[Character], language: Language) -> Iterator[Persona]:
    names, faces = Names(), list(FACES)
    for place, character in enumerate(characters):
        further, job = dict(character), _heading(character.job)
        agent_id, name = names.claim(_heading(character.name) or job or UNNAMED(language))
        faces.remove(face := further["avatar"] if further.get("avatar") in faces else faces[0])
        yield Persona(
            id=agent_id,
            name=name,
            title=job,
            department=_heading(further.get("department", "")),
            persona=clip(clean_text(character.personality), PERSONA_CHARS),
            avatar=face,
            color=color_at(place),
        )


def _heading(text: str) -> str:
    return clip(clean_heading(text), NAME_CHARS).lstrip("@ ")


def _resolved(written: Iterable[Tie], cast: Sequence[Persona]) -> Ties:
    """The first for each pair, of those that name two agents."""
    ties: Ties = {}
    for tie in written:
        one, other = _place(tie.name, cast), _place(tie.of, cast)
        if one is not None and other is not None and one != other and (other, one) not in ties:
            ties.setdefault((one, other), tie.is_the)
    return ties


def _place(written: str, cast: Sequence[Persona]) -> int | None:
    """Of the one agent with that name, with that job, or with a name that is partly the same."""
    name = _heading(written).lower()
    exact = [n for n, each in enumerate(cast) if name in (each.name.lower(), each.title.lower())]
    names = enumerate(each.name.lower() for each in cast)
    found = exact or [n for n, each in names if name in each or each in name]
    return found[0] if name and len(found) == 1 else None


def _completed(written: Ties, size: int) -> Ties:
    """With a rival, an ally where there is room for one, and nobody left out."""
    ties = dict(written)

    def degree(place: int) -> int:
        return sum(place in pair for pair in ties)

    for kind in ("rival", "ally"):
        free = [p for p in combinations(range(size), 2) if p not in ties and p[::-1] not in ties]
        if free and kind not in ties.values():
            ties[min(free, key=lambda pair: sum(map(degree, pair)))] = kind
    for place in range(size):
        if not degree(place):
            ties[place, min((n for n in range(size) if n != place), key=degree)] = "peer"
    return ties


def _relationships(ties: Ties, cast: Sequence[Persona]) -> Iterator[Relationship]:
    for (one, other), kind in ties.items():
        yield Relationship(cast[one].id, cast[other].id, kind)
        if kind in MUTUAL:
            yield Relationship(cast[other].id, cast[one].id, kind)
