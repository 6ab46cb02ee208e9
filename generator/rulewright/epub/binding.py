"""Putting an EPUB together. The same book always gives the same bytes."""

import io
import re
import uuid
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath

from markupsafe import Markup

from rulewright.epub import xhtml
from rulewright.epub.chapters import EpubChapter, aim_links, read_chapter
from rulewright.epub.ebook import Ebook
from rulewright.epub.navigation import ContentsEntry, contents_and_index
from rulewright.epub.pictures import Pictures, cover_picture
from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.job import PageText
from rulewright.renderers.templates import Templates
from rulewright.support.media_types import media_type

_TYPES = {".xhtml": "application/xhtml+xml", ".ncx": "application/x-dtbncx+xml"}
_PROPERTIES = {"contents.xhtml": "nav", "cover.jpg": "cover-image"}
_FOREIGN = {b"<svg ": "svg", b"<math ": "mathml"}


@dataclass(frozen=True)
class ManifestItem:
    id: str
    name: str
    media_type: str
    properties: str


def bound(
    book: Ebook, cover: bytes, templates: Templates, library: AllowedFiles
) -> tuple[bytes, list[str]]:
    """The EPUB, and the pictures that couldn't be read. The cover is a PDF's first page."""

    def made(template: str, **variables: object) -> bytes:
        text = templates.render(f"epub/{template}", book=book, **variables)
        return xhtml.xml_text(text).encode()

    pictures = Pictures(library)

    def page(html: str, kind: str, name: str) -> EpubChapter:
        return read_chapter(PageText(name, "", html), name, pictures, kind)

    notices = {"copyright": book.copyright, "dedication": book.dedication}
    front = [page(html, kind, kind) for kind, html in notices.items() if html]
    chapters: list[EpubChapter] = []
    parts: dict[int, EpubChapter] = {}
    for number, text in enumerate(book.texts):
        if text.part:
            parts[number] = page(text.part, "part", f"part-{len(parts) + 1}")
        chapters.append(read_chapter(text, f"chapter-{number + 1}", pictures))
    aim_links([*front, *chapters])
    contents, entries = contents_and_index(book, chapters, parts)
    if entries:
        contents.append(ContentsEntry(templates.words("print.index"), "index.xhtml"))

    def documents(*pages: EpubChapter | None) -> dict[str, bytes]:
        return {
            name: made("chapter.xhtml", title=each.title, body=Markup(xhtml.written(body)))
            for each in filter(None, pages)
            for name, body in each.documents.items()
        }

    files = {name: made(name) for name in ("cover.xhtml", "title.xhtml")} | documents(*front)
    files["contents.xhtml"] = made("contents.xhtml", contents=contents)
    for number, chapter in enumerate(chapters):
        files |= documents(parts.get(number), chapter)
    if entries:
        files["index.xhtml"] = made("index.xhtml", entries=entries)
    spine = list(files)

    identifier = uuid.uuid5(uuid.NAMESPACE_URL, f"rulewright:{book.identity}").urn
    files["contents.ncx"] = made("contents.ncx", contents=contents, identifier=identifier)
    files |= {"cover.jpg": cover_picture(cover), **pictures.files}
    font = library.find(book.title_font)
    font_name = f"titles{font.suffix.lower()}" if font else ""
    files |= {font_name: font.read_bytes()} if font else {}
    files["book.css"] = made("book.css", font=font_name) + made("own.css")
    manifest = [_item(name, data) for name, data in files.items()]
    files["package.opf"] = made(
        "package.opf",
        identifier=identifier,
        manifest=manifest,
        spine=[item.id for item in manifest if item.name in spine],
    )
    outer = {"mimetype": b"application/epub+zip", "META-INF/container.xml": made("container.xml")}
    return _zipped(outer | {f"EPUB/{name}": data for name, data in files.items()}), pictures.unread


def _item(name: str, data: bytes) -> ManifestItem:
    path = PurePosixPath(name)
    holds = [kind for start, kind in _FOREIGN.items() if path.suffix == ".xhtml" and start in data]
    properties = " ".join([*_PROPERTIES.get(name, "").split(), *holds])
    kind = _TYPES.get(path.suffix) or media_type(path)
    return ManifestItem(re.sub(r"\W", "-", name), name, kind, properties)


def _zipped(files: dict[str, bytes]) -> bytes:
    """Readers know an EPUB by its first file, which must not be compressed."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            out.writestr(
                entry, data, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            )
    return archive.getvalue()
