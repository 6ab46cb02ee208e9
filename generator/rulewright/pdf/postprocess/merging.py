"""One tagged PDF from parts that were laid out apart, each forgotten once it is drawn."""

import io
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import pydyf
from weasyprint import DEFAULT_OPTIONS, Document
from weasyprint.pdf import generate_pdf
from weasyprint.pdf.anchors import add_outlines

from rulewright.pdf.postprocess import tags

_REFERENCE = re.compile(rb"(\d+) 0 R")
_OPTIONS = {**DEFAULT_OPTIONS, "pdf_variant": "pdf/ua-1", "pdf_version": "1.7", "pdf_tags": True}
_POINTS_PER_PIXEL = 0.75
# These hold keys of the tree that leads from what is drawn to its tags.
_TAG_KEYS = ("StructParent", "StructParents")


class _Bookmarked(NamedTuple):
    """All that WeasyPrint needs of a page to list its bookmarks."""

    bookmarks: list[Any]
    height: float


class _Skeleton(NamedTuple):
    """The objects that a PDF has one of, and that its parts hang from."""

    pages: Any
    tags: Any
    document: Any
    parents: Any


def object_at(pdf: Any, reference: bytes) -> Any:
    return pdf.objects[int(reference.split()[0])]


def pages_of(pdf: Any) -> list[Any]:
    return [object_at(pdf, reference) for reference in pdf.page_references]


def written(pdf: Any) -> bytes:
    """Writing adds objects to a PDF, so a copy is written."""
    copy = pydyf.PDF()
    copy.objects, copy.catalog, copy.info = list(pdf.objects), pdf.catalog, pdf.info
    copy.write(output := io.BytesIO(), _OPTIONS["pdf_version"], compress=True)
    return output.getvalue()


class Binding:
    def __init__(self, finish: Callable[[Any], None]) -> None:
        """`finish` may change each part's `pydyf.PDF`."""
        self._finish = finish
        self._pdf: Any = None
        self._bookmarked: list[_Bookmarked] = []
        self._destinations: dict[str, Any] = {}

    def add(self, document: Document, *, in_front: bool = False) -> None:
        place = slice(0, 0) if in_front else slice(len(self._bookmarked), None)
        self._bookmarked[place] = [_Bookmarked(p.bookmarks, p.height) for p in document.pages]
        own = {name for page in document.pages for name in page.anchors}
        for page in document.pages:
            page.bookmarks = []
            tags.drop_inner_links(page)
            # WeasyPrint would drop a link to another part.
            wanted = {target for kind, target, _, _ in page.links if kind == "internal"}
            page.anchors.update(dict.fromkeys(wanted - own, (0, 0, 0, 0)))
        part = generate_pdf(document, None, 1, **_OPTIONS)
        tags.mend(part)
        self._finish(part)
        _let_go_of_layout(part)
        if self._pdf is None:
            self._pdf, names = part, part.catalog.pop("Names", {})
        else:
            names = _join(self._pdf, part, in_front).get("Names", {})
        pairs = names.get("Dests", {}).get("Names", [])
        for name, destination in zip(pairs[::2], pairs[1::2], strict=True):
            if name.string in own:
                self._destinations.setdefault(name.string, destination)

    def close(self) -> Any:
        """The whole `pydyf.PDF`."""
        pages = Document(self._bookmarked, None, None, None, None, None)
        add_outlines(self._pdf, pages.make_bookmark_tree(_POINTS_PER_PIXEL, transform_pages=True))
        names = pydyf.Array()
        for name in sorted(self._destinations):
            names += [pydyf.String(name), self._destinations[name]]
        if names:
            destinations = pydyf.Dictionary({"Names": names})
            self._pdf.catalog["Names"] = pydyf.Dictionary({"Dests": destinations})
        return self._pdf


def _let_go_of_layout(pdf: Any) -> None:
    """WeasyPrint's streams hold on to fonts, pictures and boxes."""
    for number, item in enumerate(pdf.objects):
        if isinstance(item, pydyf.Stream):
            data = b"\n".join(map(pydyf._to_bytes, item.stream))
            pdf.objects[number] = pydyf.Stream([data], item.extra, item.compress)
            pdf.objects[number].number = number


def _skeleton(pdf: Any) -> _Skeleton:
    root = object_at(pdf, pdf.catalog["StructTreeRoot"])
    document, parents = object_at(pdf, root["K"][0]), object_at(pdf, root["ParentTree"])
    return _Skeleton(pdf.pages, root, document, parents)


def _join(pdf: Any, part: Any, in_front: bool) -> Any:
    """Moves a part's objects into the PDF, and gives the part's catalog."""
    ours, theirs = _skeleton(pdf), _skeleton(part)
    numbers = {their.number: our.number for our, their in zip(ours, theirs, strict=True)}
    moving = [item for item in part.objects[1:] if item.number not in numbers]
    moving = [item for item in moving if item is not part.catalog]
    numbers |= {item.number: number for number, item in enumerate(moving, len(pdf.objects))}
    keys = len(ours.parents["Nums"]) // 2

    def moved(item: Any) -> Any:
        if isinstance(item, bytes) and (found := _REFERENCE.fullmatch(item)):
            return b"%d 0 R" % numbers[int(found[1])]
        if isinstance(item, dict):
            return pydyf.Dictionary(
                {k: v + keys if k in _TAG_KEYS else moved(v) for k, v in item.items()}
            )
        if isinstance(item, list):
            return pydyf.Array(map(moved, item))
        if isinstance(item, pydyf.Stream):
            return pydyf.Stream(item.stream, moved(item.extra), item.compress)
        return item

    for item in moving:
        pdf.add_object(moved(item))
    kids = [word for n in theirs.pages["Kids"][::3] for word in (numbers[n], 0, "R")]
    for held, more in ((ours.pages["Kids"], kids), (ours.document["K"], theirs.document["K"])):
        place = 0 if in_front else len(held)
        held[place:place] = moved(more)
    ours.pages["Count"] += theirs.pages["Count"]
    ours.parents["Nums"] += [
        entry + keys if isinstance(entry, int) else entry for entry in moved(theirs.parents["Nums"])
    ]
    catalog = moved(part.catalog)
    if form := catalog.get("AcroForm"):
        fields, form["Fields"] = form["Fields"], pydyf.Array()
        pdf.catalog.setdefault("AcroForm", form)["Fields"] += fields
    return catalog
