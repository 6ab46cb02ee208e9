"""A tag that an author leaves open moves nothing on paper."""

import json

from helpers import project, run
from pdf.paper import Pdf

OMENS = ["Moths gather.", "The flame turns blue.", "A bell rings.", "Silence falls."]


def deck(folder, first):
    rules = {
        "layout": {"decks": {"omens": {"table": "omens"}}},
        "tables": {"omens": {"rows": [first, *OMENS]}},
    }
    project(folder, {"content/index.md": "# Fen", "content/rules.yaml": json.dumps(rules)})
    result = run("print cards omens -o out.pdf", folder)
    assert result.exit_code == 0
    return Pdf((folder / "out.pdf").read_bytes()), result.stderr


def test_cards_print_as_if_the_tag_were_closed(tmp_path):
    faulty, warnings = deck(tmp_path / "faulty", "A <i>cold<i> draught.")
    sound, no_warnings = deck(tmp_path / "sound", "A <i>cold<i> draught.</i></i>")
    assert "this <i> is never closed" in warnings
    assert no_warnings == ""
    [text] = faulty.texts
    assert all(omen in text for omen in OMENS)
    first, second = (pdf.document[0].render().to_pil().tobytes() for pdf in (faulty, sound))
    assert first == second
