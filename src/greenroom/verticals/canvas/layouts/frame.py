"""The pieces that layouts share."""

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import HEIGHT, WIDTH, Color
from greenroom.verticals.canvas.content import as_points
from greenroom.verticals.canvas.sheet import Box, Sheet, block, circle
from greenroom.verticals.canvas.slide import Content
from greenroom.verticals.canvas.sourcing import is_clip

CANVAS = Box(0, 0, WIDTH, HEIGHT)
PAGE = CANVAS.inset(64, 56, 64, 48)
RADIUS = 16


def title_block(
    sheet: Sheet, content: Content, width: float, size: float, color: Color = "text"
) -> el.TextElement:
    """It shrinks a little if that saves a line, which would have held only a word or two."""
    choices = [
        block("title", [content.title], round(size * n), color=color) for n in (1, 0.93, 0.86)
    ]
    return min(choices, key=lambda text: round(sheet.height(text, width) / text.font_size / 1.15))


def subtitle_block(content: Content, size: float, color: Color = "muted") -> el.TextElement:
    return block("subtitle", content.subtitle.split("\n"), size, color=color)


def points_block(content: Content, size: float, gap: float = 0.75) -> el.TextElement:
    """A lone point is a sentence, not a list."""
    points = as_points(content)
    return block("points", points, size, bullets=len(points) > 1, paragraph_gap=gap)


def header(sheet: Sheet, content: Content, page: Box = PAGE) -> Box:
    """Head the page with its title and subtitle, and return the room below them."""
    sheet.shape(Box(page.x, page.y - 18, 48, 5), "accent", radius=3)
    blocks = [title_block(sheet, content, page.width, 38), subtitle_block(content, 19)]
    height = min(sheet.need([blocks], page.width) + 8, 130 if content.subtitle else 96)
    sheet.stack(page._replace(height=height), *blocks, anchor="top")
    return page.inset(top=height + 22)


def body(sheet: Sheet, content: Content) -> Box:
    """As `header`, leaving out a column for an uploaded picture, which no layout drops."""
    area = header(sheet, content)
    if not content.picture:
        return area
    if is_clip(content.picture):
        video(sheet, area.inset(left=area.width - 304), content)
        return area.inset(right=328)
    picture(sheet, area.inset(left=area.width - 220), content, radius=RADIUS, fit="contain")
    return area.inset(right=244)


def video(sheet: Sheet, column: Box, content: Content) -> None:
    sheet.add(el.VideoElement, "figure", column.band(column.width * 9 / 16), src=content.picture)


def picture(sheet: Sheet, box: Box, content: Content, **style: object) -> None:
    sheet.add(el.ImageElement, "figure", box, src=content.picture, emoji=content.emoji, **style)


def orbit(sheet: Sheet, x: float, y: float, radius: float, color: Color) -> None:
    """Rings and moons around a point: with an emoji at its centre, an illustration."""
    sheet.shape(circle(x, y, radius), None, shape="ellipse", stroke=color, opacity=0.35)
    sheet.shape(circle(x, y, radius * 0.84), color, shape="ellipse", opacity=0.12)
    sheet.shape(circle(x, y, radius * 0.63), color, shape="ellipse", opacity=0.2)
    moons = [(0.6, -0.8, 0.08, 1), (-0.96, 0.28, 0.045, 0.8), (0.28, 0.96, 0.03, 0.7)]
    for across, down, size, opacity in moons:
        moon = circle(x + across * radius, y + down * radius, size * radius)
        sheet.shape(moon, color, shape="ellipse", opacity=opacity)
