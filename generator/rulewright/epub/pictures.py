"""The pictures of an EPUB, in the formats and sizes that every reader opens."""

import base64
import io
from dataclasses import dataclass, field
from urllib.parse import unquote, unquote_to_bytes, urlsplit
from xml.etree.ElementTree import Element, ParseError, fromstring

import pypdfium2
from PIL import Image, ImageOps

from rulewright.epub.xhtml import SVG, make_standalone, written
from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.html.markup import WEB
from rulewright.support.digests import digest

# Shops ask for a cover 1,600 pixels wide, and some refuse a picture of over four million pixels.
_COVER_WIDTH = 1600
_MOST_PIXELS = 4_000_000
_ENDINGS = {"JPEG": "jpg", "PNG": "png", "GIF": "gif"}


def cover_picture(pdf: bytes) -> bytes:
    """The first page, as a JPEG."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        return _saved(page.render(scale=_COVER_WIDTH / page.get_width()).to_pil(), "JPEG")


@dataclass
class Pictures:
    library: AllowedFiles
    # By their names in the EPUB.
    files: dict[str, bytes] = field(default_factory=dict)
    # The addresses of those that are missing or damaged.
    unread: list[str] = field(default_factory=list)
    _names: dict[str, str] = field(default_factory=dict)

    def take_in(self, chapter: Element) -> None:
        """One that is on the web becomes a link to it, since an EPUB may load nothing."""
        linked = {picture for link in chapter.iter("a") for picture in link.iter("img")}
        for picture in chapter.iter("img"):
            address = picture.get("src", "")
            if address not in self._names:
                self._names[address] = self._added(address)
            if name := self._names[address]:
                picture.set("src", name)
                continue
            picture.text = picture.get("alt")
            if address.startswith(WEB) and picture not in linked:
                picture.tag, picture.attrib = "a", {"href": address}
            else:
                picture.tag, picture.attrib = "span", {}

    def _added(self, address: str) -> str:
        if not address or address.startswith((*WEB, "//")):
            return ""
        try:
            data, ending = _for_readers(self._read(address))
        except (OSError, ValueError, ParseError, SyntaxError, Image.DecompressionBombError):
            self.unread.append(unquote(address)[:100])
            return ""
        name = f"pictures/{digest(data)[:12]}.{ending}"
        self.files[name] = data
        return name

    def _read(self, address: str) -> bytes:
        if address.startswith("data:"):
            kind, _, body = address.partition(",")
            data = unquote_to_bytes(body)
            return base64.b64decode(data) if kind.endswith(";base64") else data
        if not (file := self.library.find(unquote(urlsplit(address).path))):
            raise FileNotFoundError(address)
        return file.read_bytes()


def _for_readers(data: bytes) -> tuple[bytes, str]:
    """A file's ending is often wrong, so this goes by what it holds."""
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        drawing = fromstring(data.lstrip())
        if drawing.tag != f"{{{SVG}}}svg":
            raise ValueError(drawing.tag)
        make_standalone(drawing)
        return written(drawing).encode(), "svg"
    with Image.open(io.BytesIO(data)) as opened:
        opened.load()
        shrink = (_MOST_PIXELS / (opened.width * opened.height)) ** 0.5
        if opened.format in _ENDINGS and shrink >= 1 and opened.mode != "CMYK":
            return data, _ENDINGS[opened.format]
        kind = "PNG" if opened.has_transparency_data or opened.format == "PNG" else "JPEG"
        picture = ImageOps.exif_transpose(opened).convert("RGBA" if kind == "PNG" else "RGB")
    picture.thumbnail((picture.width * shrink, picture.height * shrink))
    return _saved(picture, kind), _ENDINGS[kind]


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, quality=88, icc_profile=None)
    return file.getvalue()
