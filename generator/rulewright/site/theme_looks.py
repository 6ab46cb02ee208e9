"""The site's share of each game's look and fonts."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from rulewright.pdf.documents.looks import chosen_look
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.site import theme_colours
from rulewright.site.theme_games import GameLook, root_variables
from rulewright.support.files import read_source
from rulewright.support.problems import Problems


@dataclass
class SiteLooks:
    # Style sheets to import, by their path under the theme's own folder.
    imports: list[str] = field(default_factory=list)
    css: str = ""
    files: dict[str, Path] = field(default_factory=dict)


def site_looks(manuscript: Manuscript, games: list[GameLook], problems: Problems) -> SiteLooks:
    """A look's rules are nested under the pages that have it."""
    scopes: dict[str, GameLook | None] = {":root": games[0] if games else None}
    if len(games) > 1:
        scopes = {f':root:has([data-rw-game="{n}"])': game for n, game in enumerate(games)}
        scopes[":root:not(:has([data-rw-game]))"] = None
    looks, content = SiteLooks(), manuscript.content.resolve()

    def staged(path: Path) -> str:
        name = f"families/{path.relative_to(content).as_posix()}"
        looks.files[name] = path
        return quote(name)

    for scope, game in scopes.items():
        with problems.collecting():
            look = chosen_look(manuscript, game.folder if game else None)
            variables, rules = _named(look.name, manuscript, looks) if look.name else ({}, "")
            colour = theme_colours.as_code(variables.pop("--rw-colour", ""))
            if colour and not (manuscript.colour_is_set or (game and game.colour)):
                variables["--rw-colour-on-light"] = theme_colours.on_light(colour)
                variables["--rw-colour-on-dark"] = theme_colours.on_dark(colour)
            if game and game.face:
                variables.pop("--rw-display", None)
            if look.name or look.families:
                own = " ".join(f"{name}: {value};" for name, value in variables.items())
                looks.css += look.font_faces(staged)
                looks.css += f":where({scope}) {{\n{own} {look.variables}\n{rules}}}\n"
    return looks


def _named(name: str, manuscript: Manuscript, looks: SiteLooks) -> tuple[dict[str, str], str]:
    """Stages a look's fonts, and gives its variables and its rules for the site."""
    files = {
        path.name: path
        for folder in reversed(manuscript.templates.folders)
        for path in sorted((folder / "looks" / name).glob("[!.]*"))
        if path.is_file() and path.resolve().is_relative_to(folder.resolve())
    }
    texts = {n: read_source(files.pop(n)).text for n in ("look.css", "site.css") if n in files}
    files.pop("print.css", None)
    looks.files |= {f"looks/{name}/{own}": path for own, path in files.items()}
    if "fonts.css" in files and (fonts := quote(f"looks/{name}/fonts.css")) not in looks.imports:
        looks.imports.append(fonts)
    return root_variables(texts.get("look.css", "")), texts.get("site.css", "")
