"""A site that is built again whenever its sources change. Each PDF is made when asked for."""

import shutil
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import watchfiles

from rulewright.campaign.player import Player
from rulewright.epub.publishing import with_ebooks
from rulewright.pdf.printing import print_all
from rulewright.project.build.checking import Checked, check_project
from rulewright.project.build.staging import stage
from rulewright.project.settings import open_project, project_root
from rulewright.project.sources import open_caches
from rulewright.site.builders import SiteJob, run_mkdocs
from rulewright.site.config_values import theme_overrides
from rulewright.support.cache import Cache
from rulewright.support.problems import Problems, RulewrightError

# In milliseconds: long enough for an editor to finish saving.
_QUIET = 20
# MkDocs would call each link to a PDF dead, since none is made until a reader asks for it.
_UNCHECKED = {"links": {"not_found": "ignore"}}


@dataclass(frozen=True)
class Showing:
    """The outcome of one build. After a failed one, `site` and `checked` are the last good ones."""

    number: int = 0
    problems: Problems = field(default_factory=Problems)
    site: Path | None = None
    checked: Checked | None = None


class Preview:
    def __init__(
        self, folder: Path, scratch: Path, *, gm: bool, lenient: bool, player: Player | None = None
    ) -> None:
        self.root = project_root(folder)
        self.showing = Showing()
        self.changed = threading.Condition()
        self._scratch = scratch
        self._gm, self._player = gm, player
        self._lenient = lenient
        # They may lie outside content/. These are known after a failed build too.
        self._catalogue_paths: list[Path] = []
        self._printing = threading.Lock()
        self._caches: dict[str, Cache] = open_caches(
            open_project(self.root, Problems(), player), gm
        )
        # A build may be running too, and the files are its own.
        for cache in self._caches.values():
            cache.file = None

    def rebuild(self) -> Problems:
        last = self.showing
        showing = replace(last, number=last.number + 1, problems=Problems())
        # The site before the last, which nobody is reading any more.
        site = self._scratch / ("b" if last.site and last.site.name == "a" else "a")
        try:
            checked = check_project(
                self.root,
                gm=self._gm,
                player=self._player,
                lenient=self._lenient,
                caches=self._caches,
            )
            self._catalogue_paths = checked.edition.content.catalogue_paths
            showing.problems.add(*checked.problems)
            self._caches["site"].save(whole_run=not checked.problems.errors)
            checked.problems.raise_errors()
            project, staged = checked.project, self._scratch / "pages"
            stage(checked.files, staged)
            shutil.rmtree(site, ignore_errors=True)
            config = checked.config | {"strict": False, "validation": _UNCHECKED}
            job = SiteJob(project.root, project.config, config, staged, site)
            run_mkdocs(job, showing.problems)
            showing = replace(showing, site=site, checked=checked)
        except RulewrightError as error:
            showing.problems.add(*error.problems)
        except OSError as error:
            showing.problems.error(None, f"can't read or write {error.filename}: {error.strerror}")
        with self.changed:
            self.showing = showing
            self.changed.notify_all()
        return showing.problems

    def changes(self) -> Iterator[object]:
        """Yields once as soon as it is watching, and then after each change."""
        watching = False
        for changes in watchfiles.watch(
            self.root,
            watch_filter=self._is_source,
            step=_QUIET,
            rust_timeout=_QUIET * 5,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if changes or not watching:
                watching = True
                yield changes

    def _is_source(self, change: watchfiles.Change, name: str) -> bool:
        parts = Path(name).relative_to(self.root).parts
        if not parts or any(part.startswith(".") or part.endswith("~") for part in parts):
            return False
        checked = self.showing.checked
        # A game may extend one that is outside content/.
        if checked and any(Path(name) in game.files for game in checked.edition.games.values()):
            return True
        if any(map(Path(name).resolve().is_relative_to, self._catalogue_paths)):
            return True
        overrides = checked and theme_overrides(checked.config)
        folders = ("content", "templates", *(Path(overrides).parts[:1] if overrides else ()))
        return parts[0] in folders or (len(parts) == 1 and name.endswith((".yml", ".yaml")))

    def pdf(self, path: str) -> bytes | None:
        """Raises if it can't be made. Pages go on being built meanwhile."""
        checked = self.showing.checked
        wanted = [one for one in checked.documents if str(one.path) == path] if checked else []
        if not (checked and wanted):
            return None
        with self._printing:
            found, cache = Problems(), self._scratch / "pdf"
            made = print_all(wanted, checked.manuscript, cache, found, lambda done, total: None)
            made = with_ebooks(made, checked.manuscript, checked.edition, cache / "epub", found)
            found.add(*checked.problems.errors)
            found.raise_errors()
            return made[wanted[0].path].read_bytes()
