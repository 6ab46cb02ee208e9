"""WeasyPrint with a project's files, fonts and style sheets, each read once for many jobs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from weasyprint import CSS, HTML, LOGGER, Document
from weasyprint.urls import URLFetcher, URLFetcherResponse

from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.job import WRITTEN_STYLE, Remark
from rulewright.pdf.render.styles import Counters, Descriptors, FontFaces, Fonts
from rulewright.renderers.mirroring import mirrored
from rulewright.support.media_types import media_type

# A file that is refused has a remark of its own, as has a character with no glyph.
_UNREAD = "not a file of the project"
# The address of the style sheet that is written here, for the fonts that a project adds.
_ADDED_FONTS = ""


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, library: AllowedFiles, remarks: list[Remark], asked: set[str]) -> None:
        super().__init__()
        self._library, self._remarks, self._asked = library, remarks, asked

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        parts = urlsplit(url)
        if parts.scheme == "data":
            return super().fetch(url)
        address = unquote(parts.path) if parts.scheme == "file" and not parts.netloc else url
        self._asked.add(address)
        if path := self._library.find(address):
            return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": media_type(path)})
        self._remarks.append(Remark("file", address))
        raise FileNotFoundError(_UNREAD)


class _WeasyPrintLog(logging.Handler):
    """WeasyPrint only logs what goes wrong, and carries on."""

    def __init__(self, remarks: list[Remark]) -> None:
        super().__init__(logging.WARNING)
        self._remarks = remarks

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if not message.startswith(".notdef glyph") and _UNREAD not in message:
            # A damaged picture is replaced by its description, so the document is still whole.
            is_error = record.levelno >= logging.ERROR and "load image" not in message
            self._remarks.append(Remark("error" if is_error else "warning", message))


@dataclass
class _Notes:
    """What went wrong in work that jobs share, and the addresses that it asked for."""

    remarks: list[Remark] = field(default_factory=list)
    asked: set[str] = field(default_factory=set)


@dataclass
class _Style:
    css: CSS
    faces: FontFaces
    counters: dict[str, Descriptors]
    notes: _Notes


class Resources:
    def __init__(self, library: AllowedFiles) -> None:
        # What has gone wrong, and the addresses that were asked for, since `styles` was called.
        self.remarks: list[Remark] = []
        self.asked: set[str] = set()
        self._library = library
        self._mirrors: dict[str, _Style] = {}
        self._fetcher = _Fetcher(library, self.remarks, self.asked)
        self._styles = {
            _ADDED_FONTS: self._read(_ADDED_FONTS, string=_font_faces(library.added_fonts))
        }
        # By the addresses of the style sheets whose faces they hold.
        self._font_sets: dict[tuple[str, ...], tuple[Fonts, _Notes]] = {}
        self._fonts: Fonts | None = None
        self._counters: dict[str, Descriptors] = {}

    def styles(self, addresses: tuple[str, ...], is_mirrored: bool = False) -> list[CSS]:
        """Starts a job."""
        read = self._mirrored if is_mirrored else self._style
        styles = {address: read(address) for address in (_ADDED_FONTS, *addresses)}
        self._fonts, loading = self._font_set(tuple(a for a in styles if styles[a].faces))
        self._counters = {k: v for style in styles.values() for k, v in style.counters.items()}
        notes = [*(style.notes for style in styles.values()), loading]
        self.remarks[:] = [remark for each in notes for remark in each.remarks]
        self.asked.clear()
        self.asked.update(*(each.asked for each in notes))
        return [style.css for style in styles.values()]

    def html(self, text: str) -> HTML:
        return HTML(string=text, base_url="file:///content/", url_fetcher=self._fetcher)

    def css(self, text: str) -> CSS:
        return CSS(string=text, url_fetcher=self._fetcher)

    def render(self, html: HTML, cascade: list[CSS]) -> Document:
        # WeasyPrint remembers the elements as they were when it last looked.
        html.wrapper_element = type(html.wrapper_element).from_html_root(html.etree_element)
        fillable = html.etree_element.find(".//main[@data-form]") is not None
        options = {"stylesheets": cascade, "pdf_forms": fillable, "presentational_hints": True}
        return html.render(self._fonts, Counters(self._counters), **options)

    @contextmanager
    def listening(self) -> Iterator[None]:
        listener = _WeasyPrintLog(self.remarks)
        LOGGER.addHandler(listener)
        try:
            yield
        finally:
            LOGGER.removeHandler(listener)

    def _style(self, address: str) -> _Style:
        if address not in self._styles:
            url = address if address.startswith(WRITTEN_STYLE) else f"file://{quote(address)}"
            self._styles[address] = self._read(address, url=url)
        return self._styles[address]

    def _mirrored(self, address: str) -> _Style:
        style = self._style(address)
        if address not in self._mirrors:
            file = address.startswith("/templates/") and self._library.find(address)
            if file and not style.faces:
                url = f"file://{quote(address)}"
                style = replace(
                    style, css=self._read(address, string=mirrored(file), base_url=url).css
                )
            self._mirrors[address] = style
        return self._mirrors[address]

    def _read(self, address: str, **source: str) -> _Style:
        faces, notes = FontFaces(), _Notes()
        counters: dict[str, Descriptors] = {}
        with self._noting(address, notes):
            css = CSS(
                **source, url_fetcher=self._fetcher, font_config=faces, counter_style=counters
            )
        return _Style(css, faces, counters, notes)

    def _font_set(self, addresses: tuple[str, ...]) -> tuple[Fonts, _Notes]:
        if addresses not in self._font_sets or not self._font_sets[addresses][0].is_shared:
            fonts, notes = self._font_sets[addresses] = Fonts(), _Notes()
            for address in addresses:
                with self._noting(address, notes):
                    for face in self._styles[address].faces:
                        fonts.load(face, self._fetcher)
        return self._font_sets[addresses]

    @contextmanager
    def _noting(self, origin: str, notes: _Notes) -> Iterator[None]:
        self.remarks.clear()
        self.asked.clear()
        yield
        notes.remarks += [remark._replace(origin=origin) for remark in self.remarks]
        notes.asked |= self.asked


def _font_faces(fonts: list[str]) -> str:
    """Each added font is a family named after its file, and a fallback for all text."""
    families = ['"' + PurePosixPath(font).stem.replace('"', "") + '"' for font in fonts]
    faces = [
        f'@font-face {{ font-family: {family}; src: url("file://{quote(font)}") }}'
        for family, font in zip(families, fonts, strict=True)
    ]
    stack = ", ".join(["var(--rw-text)", '"Source Serif 4"', '"Noto Sans Symbols 2"', *families])
    return "\n".join([*faces, f":root {{ font-family: {stack} }}"])
