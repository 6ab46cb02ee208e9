"""The site as MkDocs would build it, but with each page made only when it is asked for."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import files as mkdocs_files
from mkdocs.structure.nav import Navigation, get_navigation

from rulewright.site.builders import SiteJob, is_self_contained, mkdocs_at_work, mkdocs_config
from rulewright.site.config_values import names_in, theme_overrides
from rulewright.site.theme import has_our_search
from rulewright.support.memory.steps import kept
from rulewright.support.problems import Problems

_LEFT_OUT = (mkdocs_files.InclusionLevel.EXCLUDED, mkdocs_files.InclusionLevel.DRAFT)

Maker = Callable[[], bytes]


def can_make_on_request(job: SiteJob) -> bool:
    """A plugin, a hook, a theme or its search may look at every page in order to make one."""
    config = job.config
    return (
        is_self_contained(config, job.authors)
        and has_our_search(job.authors.values)
        and theme_overrides(config) is None
        and "tags" not in names_in(config.get("plugins"))
        and not config.get("extra_templates")
    )


def site_on_request(
    job: SiteJob, staged: Mapping[str, Maker], problems: Problems
) -> dict[str, Maker]:
    """What makes each of the site's files, by its address. One that can't be made raises."""
    settings = job.config | {"nav": None}
    load = partial(_load, replace(job, config=settings), problems)
    theme = kept("MkDocs", (settings, job.authors), load, problems)
    config = theme.config
    own = [
        mkdocs_files.File(name, str(job.staged), config.site_dir, config.use_directory_urls)
        for name in staged
    ]
    files = mkdocs_files.Files([*theme.files, *sorted(own, key=mkdocs_files.file_sort_key)])
    with mkdocs_at_work(job.authors, problems):
        mkdocs_files.set_exclusions(own, config)
        config["nav"] = job.config["nav"]
        nav = get_navigation(files, config)
        for file in files.documentation_pages():
            assert file.page
            file.content_bytes = staged[file.src_uri]()
            # The menu shows titles and icons from front matter.
            file.page.read_source(config)
    renderer = _PageRenderer(job, theme, files, nav)
    site: dict[str, Maker] = {
        file.dest_uri: staged.get(file.src_uri) or Path(str(file.abs_src_path)).read_bytes
        for file in files
        if file.inclusion not in _LEFT_OUT and not file.is_documentation_page()
    }
    site |= {name: partial(renderer.template, name) for name in config.theme.static_templates}
    pages = files.documentation_pages()
    return site | {file.dest_uri: cache(partial(renderer.page, file)) for file in pages}


@dataclass(frozen=True)
class _LoadedTheme:
    config: MkDocsConfig
    environment: Environment
    files: mkdocs_files.Files


def _load(job: SiteJob, problems: Problems) -> _LoadedTheme:
    job.staged.mkdir(exist_ok=True)
    with mkdocs_at_work(job.authors, problems):
        config = mkdocs_config(job)
        config = config.plugins.on_config(config)
        theme = _LoadedTheme(config, config.theme.get_env(), mkdocs_files.Files([]))
        theme.files.add_files_from_theme(theme.environment, config)
        mkdocs_files.set_exclusions(theme.files, config)
    return theme


class _PageRenderer:
    def __init__(
        self, job: SiteJob, theme: _LoadedTheme, files: mkdocs_files.Files, nav: Navigation
    ) -> None:
        self._job, self._config, self._environment = job, theme.config, theme.environment
        self._files, self._nav = files, nav
        # The menu itself holds which page is being made.
        self._one_at_a_time = threading.Lock()

    def page(self, file: mkdocs_files.File) -> bytes:
        page = file.page
        assert page
        with self._one_at_a_time, mkdocs_at_work(self._job.authors, Problems()):
            page.render(self._config, self._files)
            template = self._environment.get_template(page.meta.get("template", "main.html"))
            page.active = True
            try:
                html = template.render(get_context(self._nav, self._files, self._config, page))
            finally:
                page.active = False
        return html.encode(errors="xmlcharrefreplace")

    def template(self, name: str) -> bytes:
        """Such as the "not found" page, which may be shown at any depth."""
        with self._one_at_a_time, mkdocs_at_work(self._job.authors, Problems()):
            context = get_context(self._nav, self._files, self._config, base_url="/")
            html = self._environment.get_template(name).render(context)
        return html.encode()
