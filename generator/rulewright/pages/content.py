"""What is in a project's `content/` folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from rulewright.game.catalogues.files import catalogue_files
from rulewright.game.load import rules_file_in
from rulewright.source.entries.notes import MARKDOWN_SUFFIXES
from rulewright.source.yaml_reader import YAML_SUFFIXES
from rulewright.support.locations import composed
from rulewright.support.problems import Problems

# Other tools' own folders, and editors' backups, which could hold the text of a secret page.
_SKIPPED = re.compile(
    r"\..*|node_modules|__pycache__|__init__\.py|_(site|layouts|includes|sass)|#.*#|.*~|~\$.*"
    r"|.*\.(bak|orig|rej|swp|tmp|lock|canvas)|.*\.(md|ya?ml)\.(old|save|backup|txt|\d+)",
    re.IGNORECASE,
)


@dataclass
class Content:
    """The files, each by its path under `content/` unless a comment says otherwise."""

    folder: Path
    # By the game's folder, which is "." for `content/` itself.
    rules_files: dict[str, Path] = field(default_factory=dict)
    campaign_files: dict[PurePosixPath, Path] = field(default_factory=dict)
    # By the path at which each is staged.
    page_files: dict[PurePosixPath, Path] = field(default_factory=dict)
    other_files: dict[PurePosixPath, Path] = field(default_factory=dict)
    # Those that hold a catalogue's entries, with its name. They are never published.
    catalogue_files: dict[PurePosixPath, str] = field(default_factory=dict)
    # Each file or folder that a catalogue names, wherever in the project it lies.
    catalogue_paths: list[Path] = field(default_factory=list)

    def game_folder_of(self, path: PurePosixPath) -> str | None:
        return next((str(above) for above in path.parents if str(above) in self.rules_files), None)

    def path_of(self, file: Path) -> PurePosixPath:
        return PurePosixPath(composed(file.relative_to(self.folder).as_posix()))


def scan_content(folder: Path, root: Path, problems: Problems) -> Content:
    """`root` is the project's folder, which no symbolic link may leave."""
    content = Content(folder)
    pages = {}
    files = list(_files(folder, root.resolve(), (), problems))
    games = (f for f in files if f.stem == "rules" and f == rules_file_in(f.parent))
    named = [each for file in games for each in catalogue_files(file)]
    content.catalogue_paths = [each.path.resolve() for each in named]
    catalogues = {_identity(file): each.catalogue for each in named for file in each.files}
    for file in files:
        path = content.path_of(file)
        suffix = (file.resolve() if file.is_symlink() else file).suffix.lower()
        if catalogues and (name := catalogues.get(_identity(file))):
            content.catalogue_files[path] = name
        elif suffix in YAML_SUFFIXES:
            if file == rules_file_in(file.parent):
                content.rules_files[str(path.parent)] = file
            elif file.parent.name.lower() == "campaigns":
                content.campaign_files[path] = file
        elif suffix in MARKDOWN_SUFFIXES:
            pages[path] = file
        else:
            content.other_files[path] = file
    # A page that is staged under its own name comes first, so that it keeps that name.
    for path in sorted(pages, key=lambda path: (path.name != "index.md", _is_renamed(path), path)):
        content.page_files[_staged_path(path, content)] = pages[path]
        if path.stem == "index":
            content.other_files.pop(path.with_suffix(".html"), None)
    return content


def _identity(file: Path) -> object:
    """The same through a link, and for a name in another case where the disk allows that."""
    status = file.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else file.resolve()


def _is_renamed(path: PurePosixPath) -> bool:
    return path.suffix != ".md" or path.stem.lower() in ("readme", "index")


def _staged_path(path: PurePosixPath, content: Content) -> PurePosixPath:
    stems = [path.stem]
    if path.stem.lower() in ("readme", "index"):
        stems = ["index", "readme"]
    stems += [f"{stems[-1]}-{number}" for number in range(2, 12)]
    paths = (path.with_name(f"{stem}.md") for stem in stems)
    return next(path for path in paths if path not in content.page_files)


def _files(folder: Path, root: Path, above: tuple[Path, ...], problems: Problems) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        problems.error(None, f"can't read {folder}: {error.strerror}")
        return
    above = (*above, folder.resolve())
    for entry in entries:
        if _SKIPPED.fullmatch(entry.name):
            continue
        if not entry.name.isprintable() and re.search("[\0-\x1f\udc80-\udcff]", entry.name):
            problems.error(None, f"the name of {str(entry)!a} is not text", "Rename it.")
        elif entry.is_symlink() and not (entry.exists() and _is_source(entry.resolve(), root)):
            message = f"{entry} is a link to something outside the project's sources"
            problems.error(None, message, "Put a copy of the file in its place.")
        elif entry.is_dir():
            if entry.resolve() not in above:
                yield from _files(entry, root, above, problems)
        elif entry.is_file():
            yield entry


def _is_source(path: Path, root: Path) -> bool:
    if path == root or not path.is_relative_to(root):
        return False
    parts = path.relative_to(root).parts
    is_output = parts[0] in ("build", "site", "site-gm", "site-for")
    return not is_output and not any(p[0] == "." for p in parts)
