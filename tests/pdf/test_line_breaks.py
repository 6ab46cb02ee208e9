"""A line is filled as far as its words go."""

from weasyprint import HTML
from weasyprint.formatting_structure import boxes

import rulewright.pdf.render.typesetter  # noqa: F401

TEXT = "Once a day, stop to make tea and clear <b>one</b> chill."


def test_no_line_breaks_after_its_first_word_while_there_is_room_for_more():
    paragraphs = "".join(f'<p style="width: {n}px">{TEXT}</p>' for n in range(180, 330))
    document = HTML(string=f"<style>@page {{size: 400px 20000px}}</style>{paragraphs}").render()
    found = [
        box for box in document.pages[0]._page_box.descendants() if isinstance(box, boxes.LineBox)
    ]
    lines = [
        "".join(t.text for t in line.descendants() if isinstance(t, boxes.TextBox))
        for line in found
    ]
    assert "Once" not in map(str.strip, lines)
    assert " ".join(" ".join(lines).split()) == " ".join(
        [TEXT.replace("<b>", "").replace("</b>", "")] * 150
    )
