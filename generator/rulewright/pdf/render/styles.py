"""What a style sheet brings besides its rules, kept apart so that it reaches no other document."""

from weasyprint.css.counters import CounterStyle
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher

# What one @font-face or @counter-style declares, which only WeasyPrint reads.
Descriptors = dict[str, object]


class FontFaces(list[Descriptors]):
    """Takes the place of WeasyPrint's fonts while a sheet is read, and notes each @font-face."""

    def add_font_face(self, face: Descriptors, fetcher: URLFetcher) -> None:
        self.append(face)


class Fonts(FontConfiguration):  # type: ignore[misc]
    """Fonts for all documents whose style sheets have the same faces."""

    def __init__(self) -> None:
        super().__init__()
        self.is_shared = True

    def load(self, face: Descriptors, fetcher: URLFetcher) -> None:
        super().add_font_face(face, fetcher)

    def add_font_face(self, face: Descriptors, fetcher: URLFetcher) -> None:
        """WeasyPrint calls this for a face in one document's own HTML or drawings."""
        self.is_shared = False
        self.load(face, fetcher)


class Counters(CounterStyle):  # type: ignore[misc]
    """Each @counter-style of some sheets. WeasyPrint would write its built-in ones over them."""

    def __init__(self, own: dict[str, Descriptors]) -> None:
        super().__init__(own)
        self._own = own

    def __setitem__(self, name: str, style: Descriptors) -> None:
        super().__setitem__(name, self._own.get(name, style))
