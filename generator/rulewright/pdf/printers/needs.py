"""What each printer asks of a paperback's files. Lengths are in inches, as in their guides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

BLEED = 0.125
# Between any text and the trim.
SAFETY = 0.5
LEAST_DPI = 300
# Its width and height, at the foot of the back cover, and its distance from the spine and the trim.
BARCODE = (2.0, 1.2)
BARCODE_INSET = 0.25


class Stock(NamedTuple):
    """A paper that a printer offers."""

    per_page: float
    least_pages: int
    most_pages: int


@dataclass(frozen=True)
class Printer:
    title: str
    sources: tuple[str, ...]
    # The first is the usual one.
    stocks: Mapping[str, Stock]
    # Up to this many pages, this inner margin.
    gutters: tuple[tuple[int, float], ...]
    least_pages_for_spine_text: int
    # Between the spine's text and each fold.
    spine_safety: float
    spine_extra: float = 0
    publishes_spine: bool = True
    bleeds_at_binding: bool = False
    pages_multiple: int = 2
    last_page_blank: bool = False
    # Whether it prints a barcode on every cover, and not only on one with an ISBN.
    adds_barcode: bool = True
    # In percent, the four inks together. With it, files are PDF/X-1a in CMYK, and without it sRGB.
    most_ink: int | None = None

    def gutter(self, pages: int) -> float:
        return next((inner for most, inner in self.gutters if pages <= most), self.gutters[-1][1])

    def padded(self, pages: int) -> int:
        """With the blank pages that must follow."""
        pages += self.last_page_blank
        return pages + -pages % self.pages_multiple

    def spine(self, pages: int, stock: Stock) -> float:
        return pages * stock.per_page + self.spine_extra


PRINTERS = {
    "lulu": Printer(
        "Lulu",
        ("https://assets.lulu.com/media/guides/en/lulu-book-creation-guide.pdf",),
        {"white": Stock(1 / 444, 32, 800), "cream": Stock(1 / 444, 32, 800)},
        ((60, 0.5), (150, 0.625), (400, 1), (600, 1.125), (800, 1.25)),
        least_pages_for_spine_text=81,
        spine_safety=0.125,
        spine_extra=0.06,
        bleeds_at_binding=True,
        adds_barcode=False,
    ),
    "kdp": Printer(
        "KDP",
        (
            "https://kdp.amazon.com/en_US/help/topic/GVBQ3CMEQW3W2VL6",
            "https://kdp.amazon.com/en_US/help/topic/G201953020",
        ),
        {
            "white": Stock(0.002252, 24, 828),
            "cream": Stock(0.0025, 24, 776),
            "standard-colour": Stock(0.002252, 72, 600),
            "premium-colour": Stock(0.002347, 24, 828),
        },
        ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)),
        least_pages_for_spine_text=79,
        spine_safety=0.0625,
    ),
    "drivethrurpg": Printer(
        "DriveThruRPG",
        (
            "https://help.drivethrupartners.com/hc/en-us/articles/12780800178583",
            "https://www.ingramspark.com/hubfs/downloads/file-creation-guide.pdf",
        ),
        # The page counts are those of its press, Lightning Source. The thickness is KDP's.
        {"white": Stock(0.002252, 18, 1200)},
        ((1200, 0.5),),
        least_pages_for_spine_text=48,
        spine_safety=0.0625,
        publishes_spine=False,
        pages_multiple=4,
        last_page_blank=True,
        most_ink=240,
    ),
}
STOCKS = list(dict.fromkeys(name for printer in PRINTERS.values() for name in printer.stocks))
