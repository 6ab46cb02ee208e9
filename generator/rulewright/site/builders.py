"""Running MkDocs or Zensical on the staged pages."""

import contextlib
import gzip
import importlib.util
import io
import logging
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from rulewright.site.config_values import Config, names_in, theme_of, theme_overrides
from rulewright.site.mkdocs_config import AuthorsConfig, config_text
from rulewright.site.zensical_warnings import warnings_in
from rulewright.support.problems import Problem, Problems, fail

# These plugins read nothing but the staged pages.
_SELF_CONTAINED = frozenset({"search", "offline", "tags", "material/search", "material/offline"})


@dataclass(frozen=True)
class SiteJob:
    root: Path
    # For the place in mkdocs.yml that a builder's message is about.
    authors: AuthorsConfig
    config: Config
    staged: Path
    site: Path


Builder = Callable[[SiteJob, Problems], None]


def run_mkdocs(job: SiteJob, problems: Problems) -> None:
    with mkdocs_at_work(job.authors, problems), contextlib.chdir(job.root):
        loaded = mkdocs_config(job)
        try:
            build(loaded)
        finally:
            loaded.plugins.on_shutdown()
    _undate_sitemap(job.site)


def mkdocs_config(job: SiteJob) -> MkDocsConfig:
    text = config_text(job.config | {"docs_dir": str(job.staged), "site_dir": str(job.site)})
    loaded = load_config(io.StringIO(text), config_file_path=str(job.authors.roots[0].source.path))
    loaded.plugins.on_startup(command="build", dirty=False)
    return loaded


@contextlib.contextmanager
def mkdocs_at_work(authors: AuthorsConfig, problems: Problems) -> Iterator[None]:
    """Notes what MkDocs says or raises, and then raises any errors."""
    with _listening(authors, problems):
        try:
            yield
        except OSError:
            raise
        except Abort as error:
            if not problems.errors:
                problems.error(authors.where("strict"), f"MkDocs: {error.message}")
        except Exception as error:
            # Themes, plugins and hooks are other people's code, and may raise anything.
            problems.error(authors.where(), f"MkDocs stopped: {type(error).__name__}: {error}")
    problems.raise_errors()


def is_self_contained(config: Config, authors: AuthorsConfig) -> bool:
    """Whether the site is made from nothing but the staged files, the settings and the theme."""
    text = config_text(authors.values)
    reads_more = any(word in text for word in ("!ENV", "snippets", "include")) or config.get(
        "hooks"
    )
    return not reads_more and _SELF_CONTAINED.issuperset(names_in(config.get("plugins")))


@contextlib.contextmanager
def _listening(authors: AuthorsConfig, problems: Problems) -> Iterator[None]:
    class BuilderLog(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message = record.getMessage()
            key = re.match(r"Config value '(\w+)'", message)
            where = authors.where(key[1]) if key else None
            is_error = record.levelno >= logging.ERROR
            problems.add(
                Problem(where, f"MkDocs: {message}", "", "error" if is_error else "warning")
            )

    logger, listener = logging.getLogger("mkdocs"), BuilderLog(logging.WARNING)
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)


def _undate_sitemap(site: Path) -> None:
    """MkDocs gives every page the day of the build, which would make two builds differ."""
    sitemap = site / "sitemap.xml"
    if sitemap.is_file():
        text = re.sub(rb"\s*<lastmod>[^<]*</lastmod>", b"", sitemap.read_bytes())
        sitemap.write_bytes(text)
        sitemap.with_suffix(".xml.gz").write_bytes(gzip.compress(text, mtime=0))


def run_zensical(job: SiteJob, problems: Problems) -> None:
    """Its settings go beside the staged pages and the site, since it keeps its cache there."""
    if not importlib.util.find_spec("zensical"):
        wanted = next(r for r in metadata.requires("rulewright") or () if r.startswith("zensical"))
        fix = f'Install it with: pip install "{wanted.partition(";")[0]}"'
        fail(None, "Zensical is not installed", fix)
    config = job.config | {"docs_dir": job.staged.name, "site_dir": job.site.name}
    if (overrides := theme_overrides(config)) is not None:
        config["theme"] = theme_of(config) | {"custom_dir": str(job.root / overrides)}
    file = job.staged.with_name("zensical.yml")
    file.write_text(config_text(config), encoding="utf-8")
    try:
        zensical = [sys.executable, "-X", "utf8", "-m", "zensical"]
        command = [*zensical, "build", "--clean", "-f", str(file)]
        run = subprocess.run(command, cwd=job.root, capture_output=True, check=False)
    finally:
        file.unlink()
        shutil.rmtree(file.with_name(".cache"), ignore_errors=True)
    problems.add(*warnings_in(run.stderr.decode(errors="replace"), job.authors))
    if run.returncode:
        said = (run.stderr or run.stdout).decode(errors="replace").strip().splitlines()
        fail(job.authors.where(), f"Zensical stopped: {said[-1] if said else run.returncode}")


BUILDERS: dict[str, Builder] = {"mkdocs": run_mkdocs, "zensical": run_zensical}
