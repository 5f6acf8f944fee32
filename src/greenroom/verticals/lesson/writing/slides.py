"""Writing a slide together with its script."""

from typing import Literal

from greenroom.verticals.canvas.cleaning import echoes
from greenroom.verticals.canvas.compose import lay_out
from greenroom.verticals.canvas.content import as_points
from greenroom.verticals.canvas.drafts import Form, form, read_draft
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.canvas.slide import Content, LayoutName, Slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import MediaOrder, Scene, SlideScene
from greenroom.verticals.lesson.writing.commission import Commission, Finish, keyed
from greenroom.verticals.lesson.writing.scripts import staging_for
from greenroom.verticals.lesson.writing.wording import line, lines
from greenroom.verticals.slides.deck import Deck
from greenroom.verticals.slides.figures import first_unused, kept_figures, uncropped
from greenroom.verticals.slides.writing import illustrated

_PICTORIAL = ("picture", "bullets")


def as_deck(lesson: Lesson, *slides: Slide) -> Deck:
    """The lesson's look around some slides, for the code that lessons share with decks."""
    return Deck.model_construct(
        title=lesson.title, language=lesson.language, theme=lesson.theme, slides=list(slides)
    )


async def write_slide(commission: Commission) -> Finish:
    layout = _layout(commission.scene)
    staging, medium = staging_for(commission, layout), _medium(commission, layout)
    shown, spoken = form(layout, commission.small), staging.form(commission.small)
    asks, fields = f"Give {shown.asks}. {spoken.asks}", shown.fields | spoken.fields
    if commission.small and "points" in fields:
        fields["points"] = keyed(fields["points"], "short_phrases")
    if medium:
        asks += f" Describe in one sentence the {medium} to be made for it, with no lettering."
        fields[f"{medium}_description"] = str
    draft = await commission.fill("SlideScene", Form(asks, fields))
    offered = await kept_figures(
        draft.used if layout in (*_PICTORIAL, "cards") else (), commission.supplies
    )

    def finish(scene: Scene, lesson: Lesson) -> Scene:
        others = [it.slide for it in lesson.scenes if it.type == "slide" and it.id != scene.id]
        picture = first_unused(offered, others)
        content, _ = read_draft(draft.wrote, Content(title=scene.title, picture=picture))
        content.subtitle = content.subtitle.removeprefix(f"{scene.title}: ")
        if echoes(content.subtitle, scene.title):
            content.subtitle = lesson.audience
        content = illustrated(content, as_deck(lesson, *others))
        old = scene.slide if scene.type == "slide" else Slide()
        slide = lay_out(old, "picture" if picture else layout, content, lesson.theme.fonts)
        slide = uncropped(slide).model_copy(update={"status": "ready", "plan": ""})
        fields = commission.ready(scene, draft, staging.script(draft, slide, commission.small))
        fields["key_points"] = scene.key_points or lines(map(to_plain, as_points(content)))[:5]
        wanted = "" if picture else line(draft.get(f"{medium}_description"))
        order = MediaOrder(kind=medium, prompt=wanted) if medium and wanted else None
        return SlideScene(**fields, slide=slide, media=order)

    return finish


def _layout(scene: Scene) -> LayoutName:
    return (
        scene.slide.layout if scene.type == "slide" and scene.slide.layout != "blank" else "cards"
    )


def _medium(commission: Commission, layout: LayoutName) -> Literal["image", "video"] | None:
    """Video is dear, so only the first slide with room for it has one."""
    media, brief = commission.supplies.media, commission.brief
    roomy = [each.id for each in commission.lesson.scenes if _layout(each) in _PICTORIAL]
    if media and roomy[:1] == [commission.scene.id] and media.offers("video", brief.video):
        return "video"
    if media and layout in (*_PICTORIAL, "title") and media.offers("image", brief.pictures):
        return "image"
    return None
