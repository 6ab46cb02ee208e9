"""The site's look: its settings, the MkDocs defaults that give it, and the files that they name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

from markupsafe import Markup

from rulewright.campaign.player import Player
from rulewright.figures.text.words import Words
from rulewright.renderers.html.own_roll_script import OWN_SCRIPT
from rulewright.renderers.mirroring import mirrored
from rulewright.renderers.templates import Templates
from rulewright.site import theme_colours
from rulewright.site.config_values import Config, merged, options_of, theme_of
from rulewright.site.theme_games import GameLook
from rulewright.site.theme_looks import SiteLooks
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key
from rulewright.support.files import read_source
from rulewright.support.media_types import PICTURES
from rulewright.support.problems import did_you_mean

ASSETS = "assets/rulewright"
SEARCH_INDEX = f"{ASSETS}/search-index.js"
# Where MkDocs has always put an index. Our search doesn't read these, but other programs may.
MKDOCS_INDEXES = ("search/search_index.json", "search/search_index.js")
SEARCH_FILES = (SEARCH_INDEX, *MKDOCS_INDEXES)
SETTINGS = {
    "colour": Key(
        'The colour of headings, links and figures: a name, or a code such as "#1f5c7a".'
    ),
    "logo": Key("A picture for the header and the browser's tab, as a path under content/."),
    "lang": Key("The language of the pages and PDFs, as a tag such as de or pt-BR."),
}

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
_MATERIALS_LANG = re.compile(rb'(?<=<html lang=")[\w-]+(?=" class="no-js">)')
# One game's chapters belong in the sidebar, and so do more games than fit across the screen.
_GAMES_IN_TABS = range(2, 8)


@dataclass(frozen=True)
class Look:
    colour: str = "#8a2b1e"
    # Relative to `content/`, and so to the staged pages.
    logo: str | None = None
    lang: str = "en"
    # Otherwise each game's pages take the colour of its PDFs.
    colour_is_set: bool = False


def read_look(settings: Mapping[str, Node], content: Path, theme_language: str = "en") -> Look:
    return Look(
        _read_colour(settings["colour"]) if "colour" in settings else Look.colour,
        _read_logo(settings["logo"], content) if "logo" in settings else None,
        _read_lang(settings["lang"]) if "lang" in settings else theme_language,
        "colour" in settings,
    )


def _read_colour(node: Node) -> str:
    example = 'Write a name such as teal, or a code in quotes: "#1f5c7a".'
    if not node.text():
        node.fail("the colour is empty; without quotes, YAML takes # as a comment", example)
    code = theme_colours.as_code(node.text())
    return code or node.fail(f'"{node.text()}" is not a colour', example)


def _read_logo(node: Node, content: Path) -> str:
    name = node.text().replace("\\", "/")
    path, root = (content / name).resolve(), content.resolve()
    if not (path.is_relative_to(root) and path.suffix.lower() in PICTURES and path.is_file()):
        pictures = sorted(
            found.relative_to(root).as_posix()
            for found in root.rglob("*")
            if found.suffix.lower() in PICTURES
        )
        fix = did_you_mean(name, pictures) or f"Put the picture in {content.name}/."
        node.fail(f'there is no picture "{name}" in {content.name}/', fix)
    return path.relative_to(root).as_posix()


def _read_lang(node: Node) -> str:
    if not _LANGUAGE_TAG.fullmatch(node.text()):
        node.fail(f'"{node.text()}" is not a language tag', "Write one such as en, de or pt-BR.")
    return node.text()


def _is_material(author: Config) -> bool:
    return theme_of(author).get("name", "material") in ("material", "zensical")


def has_our_search(author: Config) -> bool:
    """An author who turns the theme's search on wants that one, and one who turns it off, none."""
    return _is_material(author) and "enabled" not in options_of(author.get("plugins"), "search")


def site_defaults(look: Look, words: Words, author: Config, games: int = 0) -> Config:
    """The MkDocs settings that a project has unless its `mkdocs.yml` says otherwise."""
    defaults: Config = {
        # A browser opens a folder on disk as a list of files, not as its index page.
        "use_directory_urls": False,
        "extra_css": [f"{ASSETS}/rulewright.css"],
        "extra_javascript": [f"{ASSETS}/rulewright.js"],
        "plugins": {"search": {}},
    }
    if not _is_material(author):
        return defaults
    defaults["theme"] = _material(look, words, tabs=games in _GAMES_IN_TABS)
    # Names a local copy of the shim for the theme's search, which would else come from a CDN.
    defaults["extra"] = {"generator": False, "polyfills": [f"{ASSETS}/vendor/iframe-worker.js"]}
    offline: Config = {} if author.get("use_directory_urls") else {"offline": {}}
    defaults["plugins"] = {"search": {"enabled": False}, **offline}
    return defaults


def _material(look: Look, words: Words, tabs: bool) -> Config:
    def palette(media: str, scheme: str, icon: str, switch: str) -> Config:
        return {
            "media": f"(prefers-color-scheme: {media})",
            "scheme": scheme,
            "primary": "custom",
            "accent": "custom",
            "toggle": {"icon": f"material/{icon}", "name": words(switch)},
        }

    return {
        "name": "material",
        # Zensical's name for Material's layout, which the style sheets are written for.
        "variant": "classic",
        "language": _theme_language(look.lang),
        # Material knows the direction only of the languages that it has words in.
        **({"direction": "rtl"} if words.direction == "rtl" else {}),
        "font": False,
        "favicon": look.logo or f"{ASSETS}/icon.svg",
        **({"logo": look.logo} if look.logo else {}),
        "icon": {"logo": "material/dice-multiple"},
        "palette": [
            palette("light", "default", "weather-night", "site.to_dark"),
            palette("dark", "slate", "weather-sunny", "site.to_light"),
        ],
        "features": [
            "navigation.footer",
            "navigation.indexes",
            "navigation.prune",
            *["navigation.tabs"] * tabs,
            "search.highlight",
            "toc.follow",
        ],
    }


def _theme_language(lang: str) -> str:
    """The nearest language that Material has its own words in."""
    folder = resources.files("material") / "templates" / "partials" / "languages"
    known = {file.name.removesuffix(".html") for file in folder.iterdir()}
    by_folded = {name.lower(): name for name in known}
    return by_folded.get(lang.lower()) or by_folded.get(lang.lower().partition("-")[0], "en")


def name_language(site: Path, lang: str) -> None:
    """Material names only a language that it has words in, and may leave out the region."""
    if lang == _theme_language(lang) and "-" not in lang:
        return
    for page in site.rglob("*.html"):
        html = page.read_bytes()
        page.write_bytes(_MATERIALS_LANG.sub(lang.encode(), html, count=1))


def site_config(defaults: Config, author: Config, gm_words: Words | None = None) -> Config:
    """The author's settings over the defaults. With `gm_words`, the site is named as the GM's."""
    config = merged(defaults, {**author, "theme": theme_of(author)}, keep_needed=True)
    if gm_words and "site_name" in config:
        config["site_name"] = gm_words("site.gm_name", name=config["site_name"])
    return config


def theme_files(
    look: Look,
    templates: Templates,
    gm: bool,
    games: Sequence[GameLook] = (),
    looks: SiteLooks | None = None,
    player: Player | None = None,
    search: bool = True,
) -> dict[str, bytes | Path]:
    """The styles, scripts and fonts, by staged path. A project's own file replaces a built-in."""
    looks = looks or SiteLooks()
    if look.colour_is_set:
        games = [replace(game, colour=None) for game in games]
    found = _assets(templates, [game.face for game in games if game.face])
    edition = {
        "gm": gm,
        "player": player,
        "games": games,
        "colour": (games[0].colour if len(games) == 1 else None) or look.colour,
        "on_light": theme_colours.on_light,
        "on_dark": theme_colours.on_dark,
        "css_string": _css_string,
    }

    def joined(suffix: str) -> bytes:
        parts = [name for name in found if name.endswith(suffix) and "/" not in name]
        parts.sort(key=lambda name: name != f"site{suffix}")
        is_mirrored = suffix == ".css" and templates.words.direction == "rtl"
        files = [found.pop(part) for part in parts]
        texts = [mirrored(file) if is_mirrored else read_source(file).text for file in files]
        texts.insert(0, templates.render(f"site/edition{suffix}", **edition))
        if suffix == ".js":
            # Apart from edition.js, of which a project may have an older copy.
            names = ["site/dice.js", *["site/search.js"] * search]
            texts[1:1] = map(templates.render, names)
        if suffix == ".css" and looks.css:
            # After the site's own, and before the project's.
            texts.insert(2, looks.css)
            texts[:0] = [f'@import url("{address}");' for address in looks.imports]
        return "\n".join(texts).encode()

    # One file of each, so that an author's own `extra_css` has a single entry to keep.
    made = {
        "rulewright.css": joined(".css"),
        "rulewright.js": joined(".js"),
        "icon.svg": templates.render("site/icon.svg", **edition).encode(),
    }
    return {f"{ASSETS}/{name}": content for name, content in (found | looks.files | made).items()}


def _css_string(text: str) -> Markup:
    return Markup('"{}"').format(re.sub(r"[^\w ]", lambda mark: f"\\{ord(mark[0]):x} ", text))


def _assets(templates: Templates, faces: Sequence[str]) -> dict[str, Path]:
    """The built-in files and then the project's, whose styles so come last."""
    found = {}
    for folder in reversed(templates.folders):
        for source, prefix in ((folder / "assets", ""), (folder / "fonts", "fonts/")):
            for path in sorted(source.rglob("*"), key=lambda path: (path.stem, path)):
                inside = path.resolve().is_relative_to(folder.resolve())
                if inside and path.is_file() and not path.name.startswith("."):
                    found[prefix + path.relative_to(source).as_posix()] = path
    if templates.find(OWN_SCRIPT):
        del found["roll-button.js"]
    # Of the faces for titles, a site carries only those that its games use.
    used = ("fonts.css", *(face.replace(" ", "") for face in faces))
    return {
        name: path
        for name, path in found.items()
        if not name.startswith("fonts/display/") or path.name.startswith(used)
    }
