"""What the preview serves for a project as it stands: the site's files, made when asked for."""

import shutil
import threading
import time
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from mkdocs.config.config_options import Hooks

from rulewright.epub.publishing import with_ebooks
from rulewright.pdf.documents.listing import Document
from rulewright.pdf.printing import print_all
from rulewright.project.build.checking import Checked
from rulewright.project.build.staging import stage
from rulewright.project.search.index import search_files
from rulewright.site.builders import SiteJob, run_mkdocs
from rulewright.site.config_values import names_in
from rulewright.site.offline import address_of
from rulewright.site.on_request import Maker, can_make_on_request, site_on_request
from rulewright.site.theme import ASSETS, SEARCH_FILES, has_our_search
from rulewright.support.digests import digest
from rulewright.support.memory.steps import depends_on, is_hurried, is_wanted
from rulewright.support.problems import Problems

# They share a cache, from which each clears the last one's files.
_printing = threading.Lock()


@dataclass(frozen=True)
class Showing:
    problems: Problems
    # By address. With errors there are none, since what was last made may now be a secret.
    files: dict[str, Maker] = field(default_factory=dict)
    # Otherwise it has only the pages that were open, and nothing else has been checked.
    is_whole: bool = True
    # Changes with the styles, scripts and pictures, which a tab must reload to get.
    look: str = ""
    # Whether the pages' scripts are all known to work on content that arrives later.
    can_swap: bool = False

    def find(self, name: str) -> str | None:
        return next((each for each in spellings(name) if each in self.files), None)


def spellings(name: str) -> list[str]:
    """The files that an address may mean."""
    if not name or name.endswith("/"):
        return [f"{name}index.html"]
    return [name, f"{name}/index.html", f"{name}.html"]


def site_job(checked: Checked, scratch: Path) -> SiteJob:
    project, config = checked.project, checked.config | {"strict": False}
    return SiteJob(project.root, project.config, config, scratch / "pages", scratch / "site")


def showing_of(checked: Checked, scratch: Path, problems: Problems) -> Showing:
    job, late = site_job(checked, scratch), _made_when_asked_for(checked, scratch)
    if not can_make_on_request(job):
        return Showing(problems, _built(job, checked, late, problems), look=str(time.time_ns()))
    staged = {name: _maker(content) for name, content in checked.files.items()}
    files = site_on_request(job, staged | late, problems)
    if is_hurried():
        directory_urls = bool(job.config["use_directory_urls"])
        others = (path for path in checked.edition.drafts if not is_wanted(path))
        early = late.keys() - checked.on_demand.keys()
        for name in (*early, *(address_of(path, directory_urls) for path in others)):
            files.pop(name, None)
    can_swap = job.config["extra_javascript"] == checked.defaults["extra_javascript"]
    return Showing(problems, files, not is_hurried(), _look(checked), can_swap)


def _maker(content: bytes | Path) -> Maker:
    return content.read_bytes if isinstance(content, Path) else lambda: content


def _made_when_asked_for(checked: Checked, scratch: Path) -> dict[str, Maker]:
    late: dict[str, Maker] = {
        str(each.path): partial(_printed, each, checked, scratch / "pdf")
        for each in checked.documents
    }
    if has_our_search(checked.project.config.values):
        kept = checked.edition.fences.cache.caches["site"]
        indexes = cache(partial(search_files, checked, kept))
        late |= {name: partial(lambda name: indexes()[name], name) for name in SEARCH_FILES}
    return late | checked.on_demand


def _printed(document: Document, checked: Checked, folder: Path) -> bytes:
    with _printing:
        found = Problems()
        made = print_all([document], checked.manuscript, folder, found, lambda done, total: None)
        made = with_ebooks(made, checked.manuscript, checked.edition, folder / "epub", found)
        found.add(*checked.problems.errors)
        found.raise_errors()
        return made[document.path].read_bytes()


def _built(
    job: SiteJob, checked: Checked, late: dict[str, Maker], problems: Problems
) -> dict[str, Maker]:
    """By a whole run of MkDocs, which has to see a file in order to link to it."""
    stage(checked.files | dict.fromkeys(late, b""), job.staged)
    shutil.rmtree(job.site, ignore_errors=True)
    for hook in names_in(job.config.get("hooks")):
        depends_on(job.root / hook)
    # MkDocs would go on with each hook as it first was.
    Hooks._load_hook.cache_clear()
    run_mkdocs(job, problems)
    files = {file.relative_to(job.site).as_posix(): file for file in job.site.rglob("*")}
    return {name: late.get(name, file.read_bytes) for name, file in files.items() if file.is_file()}


def _look(checked: Checked) -> str:
    def mark(content: bytes | Path) -> object:
        if isinstance(content, bytes):
            return content
        depends_on(content)
        return str(content), (status := content.stat()).st_mtime_ns, status.st_size

    theme = (content for name, content in checked.files.items() if name.startswith(ASSETS))
    files = *theme, *checked.edition.content.other_files.values()
    return digest([root.source.text for root in checked.project.config.roots], *map(mark, files))
