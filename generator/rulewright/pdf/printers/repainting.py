"""Changing how some of a page's marks are painted, wherever in its forms they are."""

from collections.abc import Callable, Mapping

from pikepdf import (
    Array,
    Dictionary,
    Name,
    Object,
    Page,
    Pdf,
    Stream,
    parse_content_stream,
    unparse_content_stream,
)

from rulewright.pdf.printers.marks import Instruction, Mark, instruction

# From a mark's instruction to those that take its place.
Change = Callable[[Instruction], list[Instruction]]
Changes = Mapping[tuple[int, ...], Change]


def left_out(marks: list[Mark]) -> Changes:
    """A shape's path must still be ended. WeasyPrint places each run of text by itself."""
    return {
        mark.path: (lambda _: [instruction("n")]) if mark.kind == "shape" else (lambda _: [])
        for mark in marks
    }


def repainted(pdf: Pdf, page: Page, changes: Changes) -> Stream:
    """The page's content as a form. The page stays as it is, as do forms that others share."""
    form = _copy(pdf, page.obj, changes)
    form.BBox = Array(page.mediabox.as_list())
    return form


def paint(pdf: Pdf, page: Page, *forms: Object) -> None:
    """The page then holds these, one above the other, and nothing else."""
    names = {f"/Layer{number}": form for number, form in enumerate(forms)}
    page.obj.Resources = Dictionary(XObject=Dictionary(names))
    page.obj.Contents = pdf.make_stream(" ".join(f"{name} Do" for name in names).encode())


def _copy(pdf: Pdf, holder: Object, changes: Changes) -> Stream:
    inner: dict[int, dict[tuple[int, ...], Change]] = {}
    for path, change in changes.items():
        inner.setdefault(path[0], {})[path[1:]] = change
    known = holder.Resources.get("/XObject", Dictionary())
    drawn: dict[str, Object] = {}
    steps: list[Instruction] = []
    for place, step in enumerate(parse_content_stream(holder)):
        own = inner.get(place, {})
        if () in own:
            steps += own[()](step)
        elif str(step.operator) == "Do":
            found, name = known[str(step.operands[0])], f"/Drawn{place}"
            drawn[name] = _copy(pdf, found, own) if own else found
            steps.append(instruction("Do", Name(name)))
        else:
            steps.append(step)
    form = pdf.make_stream(
        unparse_content_stream(steps) + b"\n", Type=Name.XObject, Subtype=Name.Form
    )
    form.Resources = Dictionary({**holder.Resources.as_dict(), "/XObject": Dictionary(drawn)})
    for key in ("/BBox", "/Matrix", "/Group"):
        if key in holder:
            form[key] = holder[key]
    return form
