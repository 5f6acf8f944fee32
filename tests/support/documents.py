"""Documents to upload, made on the spot."""

import io
import random
import textwrap
import zlib

from PIL import Image, ImageDraw

from tests.support.server import ok

FONTS = (
    "/Font<</Latin<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    "/Han<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>>>"
)


def pdf(pages, *, title="", bookmarks=None, pictures=None, drawings=None, trailer="") -> bytes:
    """A PDF with one of these texts on each page, in English or Chinese.

    The keywords go by page number: `bookmarks` has titles, `pictures` lists of a Pillow image
    and its (left, bottom, width, height) on a page of 612×792, `drawings` PDF operators.
    """
    objects = [b"", b""]

    def add(entries, stream=None):
        if stream is None:
            objects.append(f"<<{entries}>>".encode())
        else:
            data = zlib.compress(stream)
            head = f"<<{entries}/Filter/FlateDecode/Length {len(data)}>>stream\n"
            objects.append(head.encode() + data + b"\nendstream")
        return f"{len(objects)} 0 R"

    def image(picture):
        entries = f"/Subtype/Image/Width {picture.width}/Height {picture.height}"
        return add(f"{entries}/ColorSpace/DeviceRGB/BitsPerComponent 8", picture.tobytes())

    leaves = []
    for number, text in enumerate(pages, 1):
        names, content = "", _typeset(text) + (drawings or {}).get(number, "")
        for index, (picture, (x, y, width, height)) in enumerate((pictures or {}).get(number, [])):
            names += f"/I{index} {image(picture)}"
            content += f"\nq {width} 0 0 {height} {x} {y} cm /I{index} Do Q"
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {add('', content.encode())}"
        leaves.append(add(f"{page}/Resources<<{FONTS}/XObject<<{names}>>>>"))
    following = ""
    for number, heading in reversed((bookmarks or {}).items()):
        entries = f"/Title{_string(heading)}/Dest[{leaves[number - 1]}/Fit]"
        following = add(entries + (following and f"/Next {following}"))
    outline = following and f"/Outlines {add(f'/First {following}')}"
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{outline}>>".encode()
    objects[1] = f"<</Type/Pages/Count {len(leaves)}/Kids[{' '.join(leaves)}]>>".encode()
    return _assembled(objects, f"/Info {add(f'/Title{_string(title)}')}{trailer}")


def picture(seed=0, size=(480, 320)):
    """A Pillow image of coloured discs."""
    chance, image = random.Random(seed), Image.new("RGB", size, "ivory")
    for _ in range(12):
        centre = chance.randrange(size[0]), chance.randrange(size[1])
        ImageDraw.Draw(image).circle(centre, min(size) / 6, tuple(chance.randbytes(3)))
    return image


def png(image):
    image.save(saved := io.BytesIO(), "png")
    return saved.getvalue()


def upload(room, name, data):
    """The response to putting a file on a room's shelf."""
    return room.api.post(f"{room.path}/sources", params={"name": name}, content=data)


def excerpt(room, name, data, pages=""):
    """Upload a file, and give what `room.create(sources=[…])` takes."""
    return {"sourceId": ok(upload(room, name, data))["id"], "pages": pages}


def _string(text):
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


def _typeset(text):
    latin = all(ord(letter) < 0x2100 for letter in text)
    font, encoding, width = ("Latin", "cp1252", 105) if latin else ("Han", "utf-16-be", 48)
    lines = (line for block in text.splitlines() for line in textwrap.wrap(block, width))
    shown = "".join(f"<{line.encode(encoding).hex()}>Tj T*\n" for line in lines)
    return shown and f"BT /{font} 10 Tf 12 TL 56 740 Td\n{shown}ET\n"


def _assembled(objects, trailer):
    file, offsets = bytearray(b"%PDF-1.7\n"), []
    for number, body in enumerate(objects, 1):
        offsets.append(len(file))
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    size = len(objects) + 1
    ending = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + f"xref\n0 {size}\n0000000000 65535 f \n{table}{ending}".encode()
