"""One tagged PDF from parts that were laid out apart.

pikepdf copies the objects. Its `add_pages_from` would leave the tags behind and drop the
destinations of links between parts, so those are joined here.
"""

from collections.abc import Sequence

from pikepdf import Array, Dictionary, Object, OutlineItem, Pdf

from rulewright.pdf.postprocess.editing import destinations, dictionaries, opened, saved
from rulewright.pdf.postprocess.parts import Bookmark, PdfPart, outline_of


def merged(parts: Sequence[PdfPart], front: Sequence[PdfPart] = ()) -> bytes:
    """`front` goes before `parts`, the first of which gives the title and the language."""
    with opened(parts[0].pdf) as pdf:
        named = destinations(pdf)
        for part in parts[1:]:
            named += _insert(pdf, part, in_front=False)
        for part in reversed(front):
            named += _insert(pdf, part, in_front=True)
        _name_destinations(pdf, named)
        pages = [page for part in (*front, *parts) for page in part.pages]
        if bookmarks := outline_of(pages):
            with pdf.open_outline() as outline:
                outline.root[:] = [_outline_item(bookmark) for bookmark in bookmarks]
        return saved(pdf)


def _insert(pdf: Pdf, part: PdfPart, *, in_front: bool) -> list[Object]:
    """Gives the part's `destinations`."""
    with opened(part.pdf) as source:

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
