"""The bleed of each page, and the crop marks outside it."""

import pydyf

from rulewright.pdf.postprocess.objects import object_at, pages_of

_POINTS_PER_MM = 72 / 25.4
_HAIRLINE = 0.25
# In points, between the bleed and a mark.
_CLEARANCE = 2


def mark(pdf: pydyf.PDF, bleed: float) -> None:
    """`bleed` is in millimetres. The page is wider than that, to leave room for the marks."""
    bleed *= _POINTS_PER_MM
    for page in pages_of(pdf):
        left, bottom, right, top = page["TrimBox"]
        page["BleedBox"] = pydyf.Array([left - bleed, bottom - bleed, right + bleed, top + bleed])
        near, far = bleed + _CLEARANCE, left - page["MediaBox"][0]
        marks = pydyf.Stream([b"/Artifact BMC"])
        marks.push_state()
        marks.set_line_width(_HAIRLINE)
        for x, across in ((left, -1), (right, 1)):
            for y, up in ((bottom, -1), (top, 1)):
                marks.move_to(x + across * near, y)
                marks.line_to(x + across * far, y)
                marks.move_to(x, y + up * near)
                marks.line_to(x, y + up * far)
        marks.stroke()
        marks.pop_state()
        marks.end_marked_content()
        # The page itself stops at its bleed.
        marks.rectangle(
            left - bleed, bottom - bleed, right - left + 2 * bleed, top - bottom + 2 * bleed
        )
        marks.clip()
        marks.end()
        object_at(pdf, page["Contents"]).stream[:0] = marks.stream
