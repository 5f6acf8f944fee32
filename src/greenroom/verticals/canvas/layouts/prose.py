"""Layouts that are mostly words: the opening, bullets, a picture, a statement, the close."""

from greenroom.verticals.canvas.content import as_points
from greenroom.verticals.canvas.layouts import frame
from greenroom.verticals.canvas.layouts.frame import CANVAS, PAGE, RADIUS
from greenroom.verticals.canvas.sheet import Box, Sheet, block, circle
from greenroom.verticals.canvas.slide import Content
from greenroom.verticals.canvas.sourcing import is_clip


def _on_cover(sheet: Sheet, box: Box, content: Content, size: float) -> None:
    sheet.stack(
        box,
        frame.title_block(sheet, content, box.width, size, "onCover"),
        frame.subtitle_block(content, 24, "coverAccent"),
        block("points", as_points(content), 20, color="onCover"),
    )


def title(sheet: Sheet, content: Content) -> None:
    sheet.background = "cover"
    sheet.shape(Box(72, 72, 64, 6), "coverAccent", radius=3)
    if is_clip(content.picture):
        _on_cover(sheet, Box(72, 100, 392, 362), content, 52)
        frame.video(sheet, PAGE.inset(left=424), content)
        return
    _on_cover(sheet, Box(72, 100, 490, 362), content, 64)
    frame.orbit(sheet, 775, 281, 175, "coverAccent")
    frame.picture(sheet, circle(775, 281, 186), content, radius=186)


def plain(sheet: Sheet, content: Content) -> None:
    """A title above full-width points: where any content fits best."""
    if content.title or content.subtitle or content.picture or as_points(content):
        sheet.stack(frame.body(sheet, content), frame.points_block(content, 24, 0.6), anchor="top")


def bullets(sheet: Sheet, content: Content) -> None:
    """A few points would leave a page half empty, so the title takes a panel beside them."""
    side, main = Box(48, 110, 272, 342), Box(416, 48, 528, 466)
    heading = [frame.title_block(sheet, content, side.width, 42, "onCover")]
    heading.append(frame.subtitle_block(content, 19, "coverAccent"))
    points = frame.points_block(content, 27, 0.9)
    crowded = sheet.need([[points]], main.width, 0.8) > main.height
    if content.picture:
        picture(sheet, content)
    elif crowded or not points.paragraphs or sheet.need([heading], side.width, 0.7) > side.height:
        plain(sheet, content)
    else:
        sheet.shape(CANVAS._replace(width=360), "cover")
        sheet.shape(Box(48, 56, 48, 5), "coverAccent", radius=3)
        for index, opacity in enumerate((0.9, 0.5, 0.25)):
            dot = circle(54 + 22 * index, 500, 6)
            sheet.shape(dot, "coverAccent", shape="ellipse", opacity=opacity)
        sheet.stack(side, *heading)
        sheet.stack(main, points)


def picture(sheet: Sheet, content: Content) -> None:
    if is_clip(content.picture):
        _screening(sheet, content)
        return
    panel = CANVAS.inset(left=580)
    area = frame.header(sheet, content, PAGE._replace(width=476))
    sheet.stack(area.inset(bottom=8), frame.points_block(content, 26, 0.9))
    sheet.shape(panel, "cover")
    frame.orbit(sheet, 790, 281, 172, "coverAccent")
    frame.picture(sheet, panel, content.model_copy(update={"emoji": content.emoji or "🖼️"}))


def _screening(sheet: Sheet, content: Content) -> None:
    """A video as large as the points beside it allow."""
    area, points = frame.header(sheet, content), frame.points_block(content, 24, 0.8)
    if points.paragraphs:
        sheet.stack(area.inset(right=528), points)
        frame.video(sheet, area.inset(left=area.width - 496), content)
    else:
        spare = (area.width - area.height * 16 / 9) / 2
        frame.video(sheet, area.inset(left=spare, right=spare), content)


def statement(sheet: Sheet, content: Content) -> None:
    if content.picture:
        title(sheet, content)
        return
    sheet.background = "cover"
    sheet.shape(Box(96, 130, 6, 302), "coverAccent", radius=3)
    frame.orbit(sheet, 900, 466, 56, "coverAccent")
    _on_cover(sheet, Box(140, 64, 700, 434), content, 54)


def closing(sheet: Sheet, content: Content) -> None:
    points = frame.points_block(content, 28, 0.9)
    if not points.paragraphs or is_clip(content.picture):
        (_screening if points.paragraphs else title)(sheet, content)
        return
    sheet.background = "cover"
    frame.orbit(sheet, 136, 132, 68, "coverAccent")
    frame.picture(sheet, circle(136, 132, 76), content, radius=76)
    words = content.model_copy(update={"points": [], "items": []})
    _on_cover(sheet, Box(64, 220, 320, 250), words, 50)
    card = Box(420, 56, 524, 450)
    sheet.shape(card, "background", radius=1.5 * RADIUS)
    sheet.stack(card.inset(40, 32, 40, 32), points)
