"""What an EPUB takes from a game's look: its colour, and the face of its titles."""

import re
from typing import NamedTuple

from rulewright.pdf.documents.looks import chosen_look
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.site.theme_colours import as_code, on_light
from rulewright.site.theme_games import GameLook, root_variables
from rulewright.support.files import read_source

_BOLD_FACE = re.compile(r'font-family: "([^"]+)";\s*font-weight: 700;\s*src: url\("([^"]+)"\)')


class EbookLook(NamedTuple):
    colour: str
    # An address such as /templates/fonts/display/Cinzel-Bold.ttf, or nothing.
    title_font: str


def ebook_look(manuscript: Manuscript, folder: str, own: GameLook | None) -> EbookLook:
    """An author's own fonts are left out, since their licences may not allow them in an e-book."""

    def text(name: str) -> str:
        file = manuscript.templates.find(name)
        return read_source(file).text if file else ""

    chosen = chosen_look(manuscript, folder)
    variables = root_variables(text(f"looks/{chosen.name}/look.css")) if chosen.name else {}
    named = None if manuscript.colour_is_set else as_code(variables.get("--rw-colour", ""))
    colour = (own and own.colour) or named
    face = (own and own.face) or variables.get("--rw-display", "").strip("\"' ")
    fonts = {
        family: f"/templates/{place}/{file}"
        for place in ("fonts/display", f"looks/{chosen.name}")
        for family, file in _BOLD_FACE.findall(text(f"{place}/fonts.css"))
    }
    font = "" if "--rw-display" in chosen.families else fonts.get(face, "")
    return EbookLook(on_light(colour) if colour else manuscript.colour, font)
