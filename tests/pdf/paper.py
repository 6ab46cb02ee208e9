"""Printing a document, and reading it as a viewer shows it."""

import io
import subprocess
from dataclasses import dataclass
from functools import cached_property

import pypdfium2
from PIL import Image, ImageChops
from pypdf import PdfReader
from pypdf.generic import DictionaryObject

from helpers import run

MM = 72 / 25.4
SCALE = 2


def printed(folder, arguments, warnings=()):
    """Any other warning, WeasyPrint's included, fails the test."""
    result = run(f"print {arguments} -o out.pdf", folder)
    said = [
        line.partition("warning: ")[2] for line in result.stderr.splitlines() if line[:1] != " "
    ]
    assert (result.exit_code, said) == (0, list(warnings)), result.stderr
    return Pdf((folder / "out.pdf").read_bytes())


def ink(picture):
    """The box around all that isn't white, or None."""
    return ImageChops.invert(picture.convert("L")).point(lambda v: 255 * (v > 90)).getbbox()


def darkness(picture):
    return sum(picture.convert("L").histogram()[:128])


def crop(picture, box, page_height, inset=0):
    left, bottom, right, top = map(float, box)
    edges = (left + inset, page_height - top + inset, right - inset, page_height - bottom - inset)
    return picture.crop([round(edge * SCALE) for edge in edges])


def tags_under(tag):
    for kid in (each.get_object() for each in tag["/K"]):
        if isinstance(kid, DictionaryObject) and "/S" in kid:
            yield tag, kid
            yield from tags_under(kid)


def tags(pdf):
    """Each tag with the one that holds it, in reading order."""
    return list(tags_under(pdf.reader.root_object["/StructTreeRoot"]))


@dataclass
class Pdf:
    data: bytes

    @cached_property
    def reader(self):
        return PdfReader(io.BytesIO(self.data))

    @cached_property
    def document(self):
        document = pypdfium2.PdfDocument(self.data)
        document.init_forms()
        return document

    @cached_property
    def texts(self):
        """Each page's text, with single spaces."""
        return [" ".join(page.get_textpage().get_text_range().split()) for page in self.document]

    @property
    def text(self):
        return " ".join(self.texts)

    def size(self, box="trimbox"):
        box = getattr(self.reader.pages[0], box)
        return round(box.width / MM), round(box.height / MM)

    def places(self, word):
        """The page and the box (left, bottom, right, top) of each time that the word stands."""
        found = []
        for number, page in enumerate(self.document):
            text = page.get_textpage()
            search = text.search(word, match_case=True)
            while match := search.get_next():
                text.count_rects(*match)
                found.append((number, text.get_rect(0)))
        return found

    def page_of(self, word):
        return self.places(word)[-1][0]

    def outside(self, margin):
        """The letters that stand within this many millimetres of the paper's edge, or beyond."""
        letters = []
        for page in self.document:
            text, (width, height) = page.get_textpage(), page.get_size()
            for index in range(text.count_chars()):
                left, bottom, right, top = text.get_charbox(index)
                if min(left, bottom, width - right, height - top) < margin * MM:
                    letters.append(text.get_text_range(index, 1).strip())
        return "".join(letters)

    def unseen(self, words):
        """The words that aren't there, or that leave no ink where they should stand."""
        pictures = [self.picture(number) for number in range(len(self.document))]
        height = self.document[0].get_height()
        return [
            word
            for word in words
            if not any(ink(crop(pictures[page], box, height)) for page, box in self.places(word))
        ]

    def picture(self, page=0, viewer="pdfium"):
        if viewer == "pdfium":
            return self.document[page].render(SCALE).to_pil().convert("RGB")
        command = ["pdftoppm", "-r", str(72 * SCALE), "-f", str(page + 1), "-singlefile"]
        result = subprocess.run(command, input=self.data, capture_output=True, check=True)
        assert result.stderr == b""
        return Image.open(io.BytesIO(result.stdout))
