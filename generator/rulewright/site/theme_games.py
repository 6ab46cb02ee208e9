"""Each game's own look on the site: the colour and the title face of its PDFs."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import tinycss2

from rulewright.figures.sheets.layout import game_layout
from rulewright.pages.draft import Draft
from rulewright.pages.edition import Edition
from rulewright.site.theme_colours import as_code
from rulewright.support.files import read_source

_TITLE = re.compile(r"\A# .*")


@dataclass(frozen=True)
class GameLook:
    folder: str
    title: str
    colour: str | None
    face: str | None


def game_looks(edition: Edition) -> list[GameLook]:
    looks = []
    for folder, game in edition.games.items():
        variables: dict[str, str] = {}
        with edition.problems.collecting():
            style = game_layout(game).style
            file = style and edition.content.other_files.get(PurePosixPath(folder, style.text()))
            variables = root_variables(read_source(file).text) if file else {}
        face = variables.get("--rw-display", "").partition(",")[0].strip("\"' ")
        colour = as_code(variables.get("--rw-accent", ""))
        looks.append(GameLook(folder, game.title, colour, face or None))
    return looks


def root_variables(css: str) -> dict[str, str]:
    return {
        declaration.name: tinycss2.serialize(declaration.value).strip()
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True)
        if rule.type == "qualified-rule" and tinycss2.serialize(rule.prelude).strip() == ":root"
        for declaration in tinycss2.parse_blocks_contents(rule.content, skip_comments=True)
        if declaration.type == "declaration"
    }


def with_game_mark(text: str, draft: Draft) -> str:
    """Where there are several games, a page tells the style sheet which of them it belongs to."""
    folders, own = list(draft.context.games), draft.context.game_folder
    if len(folders) < 2 or own not in folders:
        return text
    # A game's front page has its name as a title, and needs no running head.
    front = " data-rw-front" * (draft.path == PurePosixPath(own, "index.md"))
    mark = f'\n\n<div hidden data-rw-game="{folders.index(own)}"{front}></div>\n'
    # Early, so that no other colour shows first; but search takes a page to start at its title.
    title = _TITLE.match(text)
    place = title.end() if title else len(text)
    return text[:place] + mark + text[place:]
