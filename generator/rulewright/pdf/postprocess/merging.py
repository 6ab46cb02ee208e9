"""One tagged PDF from parts that were laid out apart.

pikepdf copies the objects. Its `add_pages_from` would leave the tags behind and drop the
destinations of links between parts, so those are joined here.
"""

from collections.abc import Mapping, Sequence

from pikepdf import Array, Dictionary, Object, OutlineItem, Pdf

from rulewright.pdf.postprocess.editing import destinations, dictionaries, opened, saved
from rulewright.pdf.postprocess.parts import Bookmark, PdfPart, outline_of


def merged(parts: Sequence[PdfPart], front: Sequence[PdfPart] = ()) -> bytes:
    """`front` goes before `parts`, the first of which gives the title and the language."""
    bookmarks = outline_of([page for part in (*front, *parts) for page in part.pages])
    with opened(parts[0].pdf) as pdf:
        _extend(pdf, [part.pdf for part in front], [part.pdf for part in parts[1:]], bookmarks)
        return saved(pdf)


def joined(pdfs: Sequence[bytes], title: str) -> bytes:
    """Of finished PDFs, each with its own bookmarks."""
    bookmarks: list[Bookmark] = []
    pages = 0
    for each in pdfs:
        with opened(each) as pdf:
            places = {page.obj.objgen: place for place, page in enumerate(pdf.pages, pages)}
            bookmarks += (_bookmark(item, places) for item in pdf.open_outline().root)
            pages += len(places)
    with opened(pdfs[0]) as pdf:
        _extend(pdf, [], pdfs[1:], bookmarks)
        with pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as metadata:
            metadata["dc:title"] = pdf.docinfo.Title = title
        return saved(pdf)


def _bookmark(item: OutlineItem, places: Mapping[tuple[int, int], int]) -> Bookmark:
    assert isinstance(item.destination, Array)
    page, _, left, top, _ = item.destination.as_list()
    children = [_bookmark(child, places) for child in item.children]
    state = "closed" if item.is_closed else "open"
    return item.title, (places[page.objgen], float(left), float(top)), children, state


def _extend(
    pdf: Pdf, before: Sequence[bytes], after: Sequence[bytes], bookmarks: list[Bookmark]
) -> None:
    named = destinations(pdf)
    for part in after:
        named += _insert(pdf, part, in_front=False)
    for part in reversed(before):
        named += _insert(pdf, part, in_front=True)
    _name_destinations(pdf, named)
    if bookmarks:
        with pdf.open_outline() as outline:
            outline.root[:] = [_outline_item(bookmark) for bookmark in bookmarks]


def _insert(pdf: Pdf, part: bytes, *, in_front: bool) -> list[Object]:
    """Gives the part's `destinations`."""
    with opened(part) as source:

        def copied(item: Object) -> Object:
            return pdf.copy_foreign(source.make_indirect(item))

        _shift_tag_keys(source, len(pdf.Root.StructTreeRoot.ParentTree.Nums) // 2)
        for place, page in enumerate(source.pages, 0 if in_front else len(pdf.pages)):
            pdf.pages.insert(place, page)
        _join_tags(pdf, source, in_front=in_front)
        if "/AcroForm" in source.Root:
            form = copied(source.Root.AcroForm)
            if "/AcroForm" in pdf.Root:
                pdf.Root.AcroForm.Fields.extend(form.Fields.as_list())
            else:
                pdf.Root.AcroForm = form
        return list(copied(Array(destinations(source))).as_list())


def _shift_tag_keys(pdf: Pdf, by: int) -> None:
    """Pages and annotations find their tags by number, and each part counts from 0."""
    entries = pdf.Root.StructTreeRoot.ParentTree.Nums
    for place in range(0, len(entries), 2):
        entries[place] = int(entries[place]) + by
    for page in pdf.pages:
        page.obj.StructParents = int(page.obj.StructParents) + by
        for annotation in page.obj.get("/Annots", Array()).as_list():
            if "/StructParent" in annotation:
                annotation.StructParent = int(annotation.StructParent) + by


def _join_tags(pdf: Pdf, source: Pdf, *, in_front: bool) -> None:
    """Puts what the source's one Document tag holds under the PDF's."""
    ours, theirs = pdf.Root.StructTreeRoot, pdf.copy_foreign(source.Root.StructTreeRoot)
    document, replaced = ours.K[0], source.Root.StructTreeRoot.K[0].objgen
    for tag in dictionaries(source):
        if "/P" in tag and tag.P.objgen == replaced:
            pdf.copy_foreign(tag).P = document
    held, more = document.K.as_list(), theirs.K[0].K.as_list()
    document.K = Array([*more, *held] if in_front else [*held, *more])
    ours.ParentTree.Nums.extend(theirs.ParentTree.Nums.as_list())


def _name_destinations(pdf: Pdf, named: list[Object]) -> None:
    """pikepdf's `NameTree` may encode a name afresh, and a link finds it by its bytes."""
    firsts: dict[str, tuple[Object, Object]] = {}
    for name, place in zip(named[::2], named[1::2], strict=True):
        firsts.setdefault(str(name), (name, place))
    if firsts:
        listed = Array([item for name in sorted(firsts) for item in firsts[name]])
        pdf.Root.Names = Dictionary(Dests=Dictionary(Names=listed))


def _outline_item(bookmark: Bookmark) -> OutlineItem:
    label, (page, left, top), children, state = bookmark
    item = OutlineItem(label, page, "XYZ", left=left, top=top, zoom=0)
    item.children, item.is_closed = [_outline_item(child) for child in children], state == "closed"
    return item
