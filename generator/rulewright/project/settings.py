"""A project's folders and settings."""

from dataclasses import dataclass, field
from pathlib import Path

from rulewright.campaign.player import Player
from rulewright.figures.sheets.layout import BOOK_KEYS
from rulewright.pdf import options
from rulewright.site import theme
from rulewright.site.mkdocs_config import AuthorsConfig, read_config
from rulewright.source.nodes import Node
from rulewright.source.project_root import config_file_in, projects_around
from rulewright.source.shapes import Shape
from rulewright.support.problems import Problems, fail, nearest

SETTINGS = Shape("Rulewright's settings", {**theme.SETTINGS, **options.SETTINGS, **BOOK_KEYS})
DOCS_DIR = "build/pages"
# Holds a site for each player.
PLAYERS_DIR = "site-for"


@dataclass(frozen=True)
class Project:
    root: Path
    config: AuthorsConfig
    look: theme.Look
    print_options: options.Options
    book_settings: dict[str, Node] = field(default_factory=dict)
    # With one, every folder that is written to is that player's own.
    player: Player | None = None

    @property
    def content(self) -> Path:
        return self.root / "content"

    @property
    def templates(self) -> Path | None:
        return folder if (folder := self.root / "templates").is_dir() else None

    @property
    def build(self) -> Path:
        return self.root / "build"

    @property
    def site_name(self) -> str:
        return self.config.nodes("site_name")[0].text() if self._is_plain("site_name") else ""

    def _is_plain(self, key: str) -> bool:
        return isinstance(self.config.nodes(key)[0].value, str)

    def staged(self, gm: bool) -> Path:
        if self.player:
            return self.build / "pages-for" / self.player.slug
        return self.build / ("pages-gm" if gm else "pages")

    def cache(self, gm: bool) -> Path:
        if self.player:
            return self.build / "cache" / "for" / self.player.slug
        return self.build / "cache" / ("gm" if gm else "players")

    def site(self, gm: bool) -> Path:
        if self.player:
            # Not beside site_dir, whose parent may be the folder that is published.
            return (self.root / PLAYERS_DIR / self.player.slug).resolve()
        named = self.config.nodes("site_dir")
        folder = self.root / (named[0].text() if named else "site")
        return (folder.parent / f"{folder.name}-gm" if gm else folder).resolve()


def project_root(folder: Path) -> Path:
    """The folder itself, or the project whose content/ it is in."""
    folder = folder.resolve()
    for root in projects_around(folder):
        if root == folder or folder.is_relative_to(root / "content"):
            return root
    fix = "Run this in a project's folder, or make a project with: rulewright new FOLDER"
    fail(None, f"there is no mkdocs.yml in {folder}", fix)


def open_project(
    folder: Path, problems: Problems | None = None, player: Player | None = None
) -> Project:
    """With `problems`, a wrong setting goes there and takes its default, so checking can go on."""
    root, found = project_root(folder), Problems() if problems is None else problems
    config = read_config(config_file_in(root) or root, found)
    _check_folders(root, config, found)
    look, print_options = theme.Look(), options.Options()
    settings = _settings(config, found)
    with found.collecting():
        language = [node.text() for node in config.nodes("theme", "language")]
        look = theme.read_look(settings, root / "content", *language[:1])
    with found.collecting():
        print_options = options.read_options(settings)
    if problems is None:
        found.raise_errors()
    for_books = {key: node for key, node in settings.items() if key in BOOK_KEYS}
    return Project(root, config, look, print_options, for_books, player)


def _check_folders(root: Path, config: AuthorsConfig, problems: Problems) -> None:
    if not config.values.get("site_name"):
        fail(config.where("site_name"), "the site needs a name", "Add the line: site_name: My game")
    docs_dir = config.values.get("docs_dir")
    if not isinstance(docs_dir, str) or Path(docs_dir) != Path(DOCS_DIR):
        fix = f"Keep your pages in content/, and write: docs_dir: {DOCS_DIR}"
        problems.error(config.where("docs_dir"), f"docs_dir must be {DOCS_DIR}", fix)
    if not (root / "content").is_dir():
        problems.raise_errors()
        fail(None, f"there is no content folder in {root}", "Make one, and put your pages in it.")
    for name in ("content", "templates"):
        if not (root / name).resolve().is_relative_to(root):
            fail(None, f"{root / name} is a link to something outside the project")


def _settings(config: AuthorsConfig, problems: Problems) -> dict[str, Node]:
    for holder in (*config.roots, *config.nodes("extra")):
        for name, node in holder.value.items() if isinstance(holder.value, dict) else ():
            is_right = name == "rulewright" and holder not in config.roots
            if (
                not is_right
                and len(name) > 7
                and nearest(name, ["rulewright"])
                and name[:3].lower() == "rul"
            ):
                fix = "Rulewright's settings go under rulewright:, which goes under extra:."
                problems.error(node.key_where, f'nothing reads "{name}" here', fix)
    settings: dict[str, Node] = {}
    for node in reversed(config.nodes("extra", "rulewright")):
        with problems.collecting():
            problems.add(*node.misfits(SETTINGS))
            settings |= node.entries()
    return settings
