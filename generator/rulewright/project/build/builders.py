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
from importlib import metadata
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from rulewright.project.settings import Project
from rulewright.site.config_values import Config, theme_of, theme_overrides
from rulewright.site.mkdocs_config import config_text
from rulewright.site.zensical_warnings import warnings_in
from rulewright.support.problems import Problem, Problems, fail

Builder = Callable[[Project, Config, Path, Path, Problems], None]


def run_mkdocs(
    project: Project, config: Config, staged: Path, site: Path, problems: Problems
) -> None:
    text = config_text(config | {"docs_dir": str(staged), "site_dir": str(site)})
    with _listening(project, problems), contextlib.chdir(project.root):
        try:
            file = project.config.roots[0].source.path
            loaded = load_config(io.StringIO(text), config_file_path=str(file))
            loaded.plugins.on_startup(command="build", dirty=False)
            try:
                build(loaded)
            finally:
                loaded.plugins.on_shutdown()
        except OSError:
            raise
        except Abort as error:
            if not problems.errors:
                problems.error(project.config.where("strict"), f"MkDocs: {error.message}")
        except Exception as error:
            # Themes, plugins and hooks are other people's code, and may raise anything.
            problems.error(
                project.config.where(), f"MkDocs stopped: {type(error).__name__}: {error}"
            )
    problems.raise_errors()
    _undate_sitemap(site)


@contextlib.contextmanager
def _listening(project: Project, problems: Problems) -> Iterator[None]:
    class BuilderLog(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message = record.getMessage()
            key = re.match(r"Config value '(\w+)'", message)
            where = project.config.where(key[1]) if key else None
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


def run_zensical(
    project: Project, config: Config, staged: Path, site: Path, problems: Problems
) -> None:
    """Its settings go in `build/`, since it keeps its cache beside them."""
    if not importlib.util.find_spec("zensical"):
        wanted = next(r for r in metadata.requires("rulewright") or () if r.startswith("zensical"))
        fix = f'Install it with: pip install "{wanted.partition(";")[0]}"'
        fail(None, "Zensical is not installed", fix)
    config = config | {"docs_dir": staged.name, "site_dir": site.name}
    if (overrides := theme_overrides(config)) is not None:
        config["theme"] = theme_of(config) | {"custom_dir": str(project.root / overrides)}
    file = project.build / "zensical.yml"
    file.write_text(config_text(config), encoding="utf-8")
    try:
        command = [
            sys.executable,
            "-X",
            "utf8",
            "-m",
            "zensical",
            "build",
            "--clean",
            "-f",
            str(file),
        ]
        run = subprocess.run(command, cwd=project.root, capture_output=True, check=False)
    finally:
        file.unlink()
        shutil.rmtree(project.build / ".cache", ignore_errors=True)
    problems.add(*warnings_in(run.stderr.decode(errors="replace"), project.config))
    if run.returncode:
        said = (run.stderr or run.stdout).decode(errors="replace").strip().splitlines()
        fail(project.config.where(), f"Zensical stopped: {said[-1] if said else run.returncode}")


BUILDERS: dict[str, Builder] = {"mkdocs": run_mkdocs, "zensical": run_zensical}
