"""All that a curious reader could get out of a published file."""

import gzip
import html
import io
import re
import zipfile

from pypdf import PdfReader
from pypdf.generic import StreamObject


def readable(path):
    return _read(path.name, path.read_bytes())


def _read(name, data):
    if name.endswith(".pdf"):
        reader = PdfReader(io.BytesIO(data))
        numbers = [*(n for each in reader.xref.values() for n in each), *reader.xref_objStm]
        objects = [reader.get_object(number) for number in numbers]
        details = [
            each.get_data().decode(errors="replace") if _is_metadata(each) else str(each)
            for each in objects
            if _is_metadata(each) or not isinstance(each, StreamObject)
        ]
        # Numbers in a PDF's structure are offsets and widths, so only its words are searched.
        words = re.sub(r"\d", "", " ".join(details))
        return words + " ".join(page.extract_text() for page in reader.pages)
    if name.endswith(".epub"):
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            return " ".join(f"{part} {_read(part, book.read(part))}" for part in book.namelist())
    if name.endswith((".ttf", ".otf", ".woff2")):
        return ""
    if name.endswith(".gz"):
        data = gzip.decompress(data)
    return html.unescape(data.decode(errors="replace"))


def _is_metadata(found):
    return isinstance(found, StreamObject) and found.get("/Type") == "/Metadata"
