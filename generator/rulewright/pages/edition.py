"""One edition of a project's pages, such as the players', and the rendering of each."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath

from rulewright.blocks.reference.catalogue import CATALOGUE
from rulewright.campaign.player import Player
from rulewright.figures.catalogue.entries import may_hold_secrets
from rulewright.figures.downloads import Downloads, aid_name
from rulewright.figures.text.glossary import TermSource
from rulewright.figures.text.labels import secret_title
from rulewright.game.load import empty_game
from rulewright.game.model import Ruleset
from rulewright.markdown.dialect import plain_text
from rulewright.markdown.escaping import literal
from rulewright.markdown.headings import (
    Slugify,
    heading_text,
    name_headings,
    own_title,
    with_one_title,
)
from rulewright.markdown.page import Page
from rulewright.markdown.reading.parser import parse
from rulewright.markdown.reading.secret_parts import mark_secrets
from rulewright.markdown.reading.visibility import meant
from rulewright.markdown.tree import Line, Part, lines_of, walk
from rulewright.pages.content import Content
from rulewright.pages.draft import Draft
from rulewright.pages.embeds import Embedder
from rulewright.pages.fences import Fences, PlacedBlock
from rulewright.pages.generated.page import GeneratedPage
from rulewright.pages.inline import Inline
from rulewright.pages.links.entries import EntryPlaces
from rulewright.pages.links.placeholders import PageLinks
from rulewright.pages.links.targets import Targets
from rulewright.pages.links.term_sources import TermSources
from rulewright.pages.problem_places import relocated
from rulewright.pages.writer import Writer
from rulewright.renderers.entry_marks import with_entry_ids
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.renderer import PLAIN_SENTENCE, Renderer
from rulewright.renderers.site import SiteRenderer
from rulewright.renderers.templates import Templates
from rulewright.source.nodes import Node
from rulewright.support.locations import Source
from rulewright.support.memory.steps import kept
from rulewright.support.problems import Problems


@dataclass
class Edition:
    content: Content
    # The games whose rules load, by folder, secrets and all.
    games: dict[str, Ruleset]
    # Secret ones too, so that a link to one can be told from a dead link.
    all_pages: dict[PurePosixPath, Page]
    templates: Templates
    fences: Fences
    slugify: Slugify
    problems: Problems
    # Takes the problems that a lenient build lets pass.
    prose: Problems
    gm: bool = False
    pdfs: bool = True
    player: Player | None = None
    # The site's pages so far, written and generated.
    drafts: dict[PurePosixPath, Draft] = field(default_factory=dict)

    @property
    def pages(self) -> list[Page]:
        return [page for page in self.all_pages.values() if self.gm or not page.secret]

    @property
    def campaign_files(self) -> dict[Path, str]:
        """The campaigns of games that load, each with its game's folder."""
        files = self.content.campaign_files
        folders = {file: self.content.game_folder_of(path) for path, file in files.items()}
        return {file: folder for file, folder in folders.items() if folder in self.games and folder}

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.content, self.all_pages.values())

    @cached_property
    def basis(self) -> object:
        """All that a draft is made from, other than the files that drafting it reads."""
        shared = (page for page in self.all_pages.values() if page.names_knowers)
        # These come from the campaigns, and show wherever their page is embedded.
        labels = [
            (page.path, label)
            for page in shared
            for label in (page.secret_label, *(part.secret_label for part in walk(page.parts)))
            if label
        ]
        files = self.content.rules_files, self.content.campaign_files, self.targets.summary()
        return self.templates, self.games, files, labels

    @cached_property
    def entry_places(self) -> EntryPlaces:
        """For use once every written page is drafted."""
        return EntryPlaces(self.drafts, self.games)

    @cached_property
    def term_sources(self) -> dict[str, dict[str, TermSource]]:
        """By each game's folder. For use once every written page is drafted."""
        words = self.templates.words
        sources = TermSources(self.drafts, self.targets, words, self.problems, self.prose)
        found = {}
        for folder, game in self.games.items():
            # A term's `see` may name a page of any game.
            sees = any(isinstance(term.value, dict) for term in game.glossary.values())
            read = [
                draft
                for draft in self.drafts.values()
                if draft.page and (sees or draft.page.game_folder == folder)
            ]
            find = partial(sources.of_game, folder, game)
            found[folder] = kept(
                ("terms", folder, self.gm), (self.basis, read), find, self.problems
            )
        return found

    @cached_property
    def shown_games(self) -> dict[str, Ruleset]:
        return {name: game if self.gm else game.for_players for name, game in self.games.items()}

    @property
    def site(self) -> SiteRenderer:
        return SiteRenderer(self.pdfs)

    def context(self, path: PurePosixPath, renderer: Renderer | None = None) -> PageContext:
        """For the site, unless another renderer is given."""
        folder = self.content.game_folder_of(path)
        game = self.shown_games[folder] if folder in self.games else empty_game()
        return PageContext(
            path=path,
            game=game,
            games=self.shown_games,
            templates=self.templates,
            problems=self.problems,
            renderer=renderer or self.site,
            read_markdown=self._fragment,
            game_folder=folder,
            gm=self.gm,
            player=None if self.gm else self.player,
            campaigns=self._campaigns,
        )

    def _campaigns(self, folder: str | None) -> list[tuple[Path, Ruleset]]:
        files = self.campaign_files.items()
        return [(file, self.games[own]) for file, own in files if own == folder]

    def blocks(self) -> list[PlacedBlock]:
        """Each block and `calc:` of each page, none of them worked out."""
        listed: list[PlacedBlock] = []
        for page in self.pages:
            self._draft(page, self.site, replace(self.fences, listed=listed))
        return listed

    def add_draft(self, page: Page) -> None:
        def add() -> None:
            with self.problems.collecting():
                self.drafts[page.path] = self.draft(page, self.site)

        self.add_kept(page, add, only_for=page.path)

    def add_kept(self, name: Hashable, add: Callable[[], None], only_for: object = None) -> None:
        """Adds the drafts that `add` does, or in the preview those that it added the last time."""

        def added() -> list[Draft]:
            before = len(self.drafts)
            add()
            return list(islice(self.drafts.values(), before, None))

        step = "drafts", name, self.gm
        for draft in kept(step, self.basis, added, self.problems, only_for=only_for):
            self.drafts[draft.path] = draft

    def draft(self, page: Page, renderer: Renderer) -> Draft:
        return self._draft(page, renderer, self.fences)

    def _draft(self, page: Page, renderer: Renderer, fences: Fences) -> Draft:
        context, links = self.context(page.path, renderer), PageLinks()
        embedder = Embedder(self.all_pages, self.targets, self.gm, self.problems, self.prose)
        parts = embedder.shown(page)
        title = self._title(page, parts)
        start = page.source.at()
        parts = with_one_title(
            parts, Part("heading", start, lines=[Line(start, literal(title))], level=1)
        )
        if page.secret or page.secret_label:
            title = secret_title(title, True, self.templates.words)
            parts = _marked_secret(parts, page)
        headings = name_headings(parts, self.slugify)
        context.anchors.update(part.anchor for part in walk(parts) if part.anchor)
        inline = Inline(
            links,
            page.path,
            page.references,
            lambda node: fences.calc(node, context),
            self.problems,
            self.gm,
            page.secret,
        )
        text = Writer(context, inline, fences, self.prose).written(parts)
        if (aid := page.front_matter.get("aid")) and meant(aid) is not False:
            name = aid_name(page.path, context.game_folder or ".")
            offered = Downloads(name, {"aids": self.templates.words("downloads.this_page")})
            text += "\n\n" + inline.html(renderer.downloads(offered, context).strip(), start)
        if page.path.name != "glossary.md":
            text += "\n\n" + inline.html(self._terms(text, links, context), start)
        text, entries = with_entry_ids(text, context.anchors)
        context.anchors.update(entry.anchor for entry in entries)
        has_secrets = embedder.met_secrets or (
            any(part.kind == "fence" and part.head == CATALOGUE.name for part in walk(parts))
            and any(map(may_hold_secrets, self.games.values()))
        )
        return Draft(page.path, title, text, links, context, headings, page, has_secrets, entries)

    def _title(self, page: Page, parts: list[Part]) -> str:
        heading = own_title(parts)
        title = " ".join(page.texts("title")[:1]).strip() or (heading and heading_text(heading))
        if title:
            return " ".join(title.split())
        if page.path.name == "index.md":
            return self.folder_name(page.path.parent)
        return _as_title(page.path.stem)

    def folder_name(self, folder: PurePosixPath) -> str:
        if folder.name and str(folder) in self.games:
            return self.games[str(folder)].title
        if folder.name == "campaigns":
            return self.templates.words("campaign.folder")
        return _as_title(folder.name) or self.templates.words("page.home")

    def _terms(self, text: str, links: PageLinks, context: PageContext) -> str:
        if not context.game.glossary:
            return ""
        return context.renderer.terms(links.filled(text, lambda link: link.label), context).strip()

    def add(self, page: GeneratedPage, context: PageContext) -> None:
        """A page that the author has written takes the place of a generated one."""
        if page.path not in self.drafts:
            links = PageLinks()
            text = links.marked_html(page.markdown, None, page.path, secret=self.gm)
            headings = re.findall(r"(?m)^#+ +(.*?)(?: +\{:.*\})?$", text)
            context.anchors.update(self.slugify(plain_text(heading)) for heading in headings)
            self.drafts[page.path] = Draft(page.path, page.title, text, links, context)

    def _fragment(self, written: str | Node, context: PageContext) -> str:
        text = written if isinstance(written, str) else written.prose()
        if PLAIN_SENTENCE.fullmatch(text):
            return context.renderer.prose(text)
        problems, made = Problems(), ""
        with problems.collecting():
            made = self._as_markdown(text, written, replace(context, problems=problems))
        for found in problems:
            is_placed = not (found.where and found.where.source.path == _label(context))
            context.problems.add(found if is_placed else relocated(found, self.content, context))
        return context.renderer.prose(made)

    def _as_markdown(self, text: str, written: str | Node, context: PageContext) -> str:
        lines = lines_of(Source(_label(context), text))
        if isinstance(written, Node):
            starts = [0, *(found.end() for found in re.finditer("\n", text))]
            places = [written.where_in(text, start) for start in starts]
            lines = [Line(where, line.text) for where, line in zip(places, lines, strict=True)]
        parts = parse(lines, context.problems)
        mark_secrets(parts, context.problems)
        page = Page(context.path, lines[0].start.source, context.game_folder, {}, parts, False)
        parts = Embedder({}, self.targets, context.gm, context.problems, context.problems).shown(
            page
        )
        calc = partial(self.fences.calc, context=context)
        inline = Inline(None, context.path, page.references, calc, context.problems, context.gm)
        return Writer(context, inline, None, context.problems).written(parts)


def _marked_secret(parts: list[Part], page: Page) -> list[Part]:
    """With an empty secret's box under the title, which says whom the page is for."""
    box = Part("admonition", page.source.at(), "!!! secret", secret_label=page.secret_label)
    after = next((n for n, part in enumerate(parts, 1) if part.level == 1), 0)
    return [*parts[:after], box, *parts[after:]]


def _label(context: PageContext) -> Path:
    """For a text that has lost its place in a file."""
    return Path(f"<text shown in {context.path}>")


def _as_title(name: str) -> str:
    words = name if " " in name else re.sub("[-_]+", " ", name).strip() or name
    return words[:1].upper() + words[1:] if words.islower() else words
