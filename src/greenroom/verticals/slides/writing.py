"""The second round of generation: one call for each slide."""

from greenroom.models.llm import Llm, Prompt
from greenroom.sources.reading import joined, reading_of
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief, Change, Vertical
from greenroom.verticals.canvas.compose import lay_out
from greenroom.verticals.canvas.content import read_content, read_title
from greenroom.verticals.canvas.drafts import draft_schema, form, read_draft
from greenroom.verticals.canvas.motifs import motif_for
from greenroom.verticals.canvas.slide import Content, Slide
from greenroom.verticals.slides import prompts
from greenroom.verticals.slides.deck import Deck
from greenroom.verticals.slides.figures import first_unused, kept_figures, uncropped

_SOURCE_CHARS = {True: 850, False: 10_000}
"""By whether the model is small."""
_PICTURED = ("bullets", "picture")
_PICTURED_PASSAGES = 2


def illustrated(content: Content, deck: Deck) -> Content:
    """The content with an emoji, which its own words choose if nobody else has."""
    used = {e.emoji for slide in deck.slides for e in slide.elements if e.type == "image"}
    texts = content.title, " ".join(content.points), deck.title
    emoji = content.emoji or motif_for(*texts, avoid=used) or motif_for(*texts) or "💡"
    return content.model_copy(update={"emoji": emoji})


def _context(deck: Deck, brief: Brief, small: bool) -> list[str]:
    shared = [*prompts.topic(brief), prompts.language_of(deck)]
    if small:
        return shared
    lines = (f"{number}. {read_title(slide)}" for number, slide in enumerate(deck.slides, 1))
    return [*shared, "The deck's slides:\n" + "\n".join(lines)]


async def write_slide(
    deck: Deck, slide_id: str, brief: Brief, llm: Llm, supplies: Supplies = Vertical.supplies
) -> Change[Deck]:
    planned = deck.find(slide_id)
    if planned is None:
        return lambda newest: newest
    small, title = llm.profile.small, read_title(planned)
    query = f"{title} {planned.plan}"
    # The source is indexed already. A thread here could let a later slide overtake the first.
    passages = (supplies.reading or reading_of(brief.source)).relevant(query, _SOURCE_CHARS[small])
    covers = f" It covers: {planned.plan}" if planned.plan else ""
    task = (
        f'{prompts.quoted(joined(passages))}Write the slide "{title}".{covers}\n'
        f"Give {form(planned.layout, small).asks}, and {prompts.notes_wanted(llm.profile)}."
    )
    prompt = Prompt(prompts.rules(llm.profile), _context(deck, brief, small), task)
    schema = draft_schema(planned.layout, small)
    draft = await llm.fill(schema, prompt, max_tokens=prompts.slide_tokens(llm.profile))
    nearest = passages[:_PICTURED_PASSAGES] if planned.layout in _PICTURED else []
    figures = await kept_figures(nearest, supplies)

    def written(slide: Slide, newest: Deck) -> Slide:
        content, notes = read_draft(draft, read_content(slide))
        done = slide.model_copy(
            update={"status": "ready", "plan": "", "notes": slide.notes or notes}
        )
        if not content.picture and (figure := first_unused(figures, newest.slides)):
            content = content.model_copy(update={"picture": figure})
            return uncropped(lay_out(done, "picture", content, newest.theme.fonts))
        return lay_out(done, planned.layout, illustrated(content, newest), newest.theme.fonts)

    def change(newest: Deck) -> Deck:
        slide = newest.find(slide_id)
        # Someone may have deleted it meanwhile, or written it themselves.
        if slide is None or slide.status == "ready":
            return newest
        return newest.with_slide(written(slide, newest))

    return change
