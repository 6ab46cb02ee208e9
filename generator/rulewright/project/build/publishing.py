"""A whole build: check, print, stage, build the site, and only then replace the last one."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.campaign.player import Player
from rulewright.epub.publishing import with_ebooks
from rulewright.pdf.pango import PangoMissingError
from rulewright.pdf.printing import print_all
from rulewright.project.build import output
from rulewright.project.build.checking import Checked, check_project
from rulewright.project.build.drafting import Progress
from rulewright.project.build.staging import files_digest, stage
from rulewright.project.files.reachable import Files
from rulewright.project.search.index import search_files
from rulewright.project.settings import Project, open_project
from rulewright.project.sources import open_caches, tool_digest
from rulewright.site.builders import BUILDERS, SiteJob, is_self_contained
from rulewright.site.config_values import theme_overrides
from rulewright.site.mkdocs_config import DEFAULTS_FILE, config_text, site_url_of
from rulewright.site.notices import Notices
from rulewright.site.offline import offline_files, too_large_to_keep
from rulewright.site.theme import name_language
from rulewright.support.digests import digest, folder_digest
from rulewright.support.files import advice_on
from rulewright.support.locks import locked
from rulewright.support.problems import Problems, RulewrightError


@dataclass(frozen=True)
class Request:
    gm: bool = False
    pdfs: bool = True
    lenient: bool = False
    builder: str = "mkdocs"
    # In place of the one in mkdocs.yml.
    site_url: str = ""
    player: Player | None = None


@dataclass(frozen=True)
class Built:
    site: Path
    pages: int
    pdfs: int


def build_site(
    folder: Path, request: Request, problems: Problems, progress: Progress
) -> Built | None:
    """None if there were errors. Either way, `problems` has all that was found."""
    try:
        project = open_project(folder, Problems(), request.player)
        output.refuse_unsafe_folders(project, request.gm)
        project.build.mkdir(exist_ok=True)
        with locked(project.build / "lock", "another build of this project"):
            try:
                return _build(project, request, problems, progress)
            except PangoMissingError as missing:
                (why,) = missing.problems
                fix = f"{why.fix}\nTo leave them out without this warning, add --no-pdf."
                problems.warn(None, f"{why.message}, so the site has none", fix)
            # The pages are made again, so that none links to a PDF.
            return _build(project, replace(request, pdfs=False), problems, progress)
    except RulewrightError as error:
        problems.add(*error.problems)
    except OSError as error:
        place = f" {error.filename}" if error.filename else ""
        fix = f"The last site is as it was. {advice_on(error)}".strip()
        problems.error(None, f"can't read or write{place}: {error.strerror or error}", fix)
    return None


def _build(project: Project, request: Request, problems: Problems, progress: Progress) -> Built:
    caches = open_caches(project, request.gm)
    checked = check_project(
        project.root,
        gm=request.gm,
        player=request.player,
        lenient=request.lenient,
        pdfs=request.pdfs,
        builder=request.builder,
        caches=caches,
        progress=progress,
    )
    try:
        index = {} if checked.problems.errors else search_files(checked, caches["site"])
        caches["site"].save(whole_run=not checked.problems.errors)
        checked.problems.raise_errors()
        pdfs = _print(checked, progress) if request.pdfs else {}
        caches["print"].save(whole_run=request.pdfs and not checked.problems.errors)
        checked.problems.raise_errors()
        _publish(checked, checked.files | index | pdfs, request, progress)
    finally:
        problems.add(*checked.problems)
    count = sum(name.endswith(".pdf") for name in pdfs)
    return Built(project.site(request.gm), len(checked.edition.drafts), count)


def _print(checked: Checked, progress: Progress) -> Files:
    made = print_all(
        checked.documents,
        checked.manuscript,
        checked.project.cache(checked.edition.gm) / "pdf",
        checked.problems,
        lambda done, total: progress("Making PDFs", done, total),
    )
    kept = checked.project.cache(checked.edition.gm) / "epub"
    made = with_ebooks(made, checked.manuscript, checked.edition, kept, checked.problems)
    return {str(path): file for path, file in made.items()}


def _publish(checked: Checked, files: Files, request: Request, progress: Progress) -> None:
    project, config = checked.project, checked.config
    if request.site_url:
        config = config | {"site_url": request.site_url}
    overrides = theme_overrides(config)
    version = digest(
        tool_digest(),
        request.builder,
        config_text(config),
        files_digest(files),
        overrides is not None and folder_digest(project.root / overrides),
    )
    directory_urls = bool(config["use_directory_urls"])
    notices = Notices(checked.edition.templates, project.site_name, project.look.colour)
    kept = files.keys() - too_large_to_keep(_explorers_sizes(checked, files))
    files = files | offline_files(kept, version, directory_urls, notices)
    staged, site = project.staged(request.gm), project.site(request.gm)
    stage(files, staged)
    if request.player:
        output.keep_from_git(site.parent)
    elif not request.gm:
        (project.root / DEFAULTS_FILE).write_text(config_text(checked.defaults), encoding="utf-8")

    stamp = project.cache(request.gm) / "published"
    version = digest(version, checked.edition.fences.cache.basis)
    is_known = stamp.is_file() and is_self_contained(config, project.config)
    last = stamp.read_bytes() if is_known else b""
    if last == digest(version, output.signature(site)).encode():
        return
    new = staged.with_name(f"{staged.name}-built")
    shutil.rmtree(new, ignore_errors=True)
    said = Problems()
    try:
        progress("Building the site", 0, 1)
        BUILDERS[request.builder](SiteJob(project.root, project.config, config, staged, new), said)
        name_language(new, project.look.lang)
        notices.mend_not_found(new, site_url_of(config))
        progress("Building the site", 1, 1)
        output.replace_site(new, site)
    finally:
        shutil.rmtree(new, ignore_errors=True)
        checked.problems.add(*said)
    if not list(said):
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_bytes(digest(version, output.signature(site)).encode())


def _explorers_sizes(checked: Checked, files: Files) -> dict[str, int]:
    names = (name for draft in checked.edition.drafts.values() for name in draft.context.data_files)
    return {name: len(data) for name in names if isinstance(data := files[name], bytes)}
