"""Finding the rule that a glossary's term comes from: a public section of its game's pages."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from rulewright.blocks.explore import EXPLORE
from rulewright.blocks.odds import ODDS
from rulewright.blocks.rule import RULE
from rulewright.figures.text.glossary import GlossaryTerm, TermSource, glossary, mentions, uses
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.markdown.headings import folded, heading_text
from rulewright.markdown.page import Page
from rulewright.markdown.reading.visibility import meant
from rulewright.markdown.tree import walk
from rulewright.pages.draft import Draft
from rulewright.pages.links.entries import is_out_of_book
from rulewright.pages.links.placeholders import WIKI
from rulewright.pages.links.targets import Targets, split_target
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

_NOT_PROSE = ("open_fence", "code", "reference")
_BOLD = re.compile(r"(\*\*|__)(?=\S)(.+?)\1", re.DOTALL)
_ADDRESS = re.compile(r"(?<=\])\([^()]*\)|`[^`]*`")
# In any language, so short a first word is likely to be one.
_ARTICLE = re.compile(r"^\w{1,3}[ ’']")
_RULE_NAME = re.compile(r"(?m)^name: *(\w+)")


@dataclass
class _PublicSection:
    place: TermSource
    draft: Draft
    page: Page
    # Its heading, and the title of each rule that it shows.
    names: list[str]
    text: str = ""
    has_odds: bool = False

    def fit(self, term: GlossaryTerm) -> tuple[float, ...] | None:
        """The greatest is the likeliest to explain the term."""
        is_named = any(term.is_all_of(n) or term.is_all_of(_ARTICLE.sub("", n)) for n in self.names)
        is_in_heading = mentions(term.pattern, self.names[0])
        count = sum(1 for _ in uses(term.pattern, self.text))
        if not (count or is_named or is_in_heading):
            return None
        bold = (" ".join(found[2].split()).rstrip(".:") for found in _BOLD.finditer(self.text))
        aid = self.page.front_matter.get("aid")
        return (
            # A play aid only repeats the rules, and a page outside the book has no number there.
            not is_out_of_book(self.draft) and (aid is None or meant(aid) is False),
            is_named,
            any(map(term.is_all_of, bold)),
            # Odds discuss a rule, and a front page sums it up.
            not self.has_odds and self.place.path.name != "index.md",
            is_in_heading or count > 1,
            -self.page.order,
            is_in_heading,
            count,
        )


@dataclass
class TermSources:
    drafts: Mapping[PurePosixPath, Draft]
    targets: Targets
    words: Words
    problems: Problems
    # Takes the problems that a lenient build lets pass.
    prose: Problems

    def of_game(self, folder: str, game: Ruleset) -> dict[str, TermSource]:
        """By the term's anchor. One that no public page uses has none."""
        terms, home = glossary(game, self.words), PurePosixPath(folder, "glossary.md")
        sections = [
            (section, " ".join([*section.names, section.text]).lower())
            for path, draft in (sorted(self.drafts.items()) if terms else ())
            if draft.page and draft.page.game_folder == folder and path != home
            for section in _sections(draft, draft.page, game)
        ]
        found = {}
        for term in terms:
            if term.see:
                found[term.anchor] = self._named(term.see, home, game)
                continue
            # Looking for plain letters first is far quicker than the pattern.
            start = re.split(r"[\s'’]", term.name.strip().lower())[0]
            fits = [(fit, s) for s, text in sections if start in text and (fit := s.fit(term))]
            found[term.anchor] = max(fits, key=lambda pair: pair[0])[1].place if fits else None
        return {anchor: place for anchor, place in found.items() if place}

    def _named(self, see: Node, home: PurePosixPath, game: Ruleset) -> TermSource | None:
        if meant(see) is False:
            return None
        target = WIKI + see.text().strip().removeprefix("[[").removesuffix("]]")
        path, anchor = self.targets.find(target, home)
        if path in self.targets.secret_pages:
            fix = "The glossary is public. Name a public page, or write see: false."
            self.problems.error(see.where, "this term leads to a secret page", fix)
            return None
        draft = self.drafts.get(path) if path else None
        if not (draft and draft.page):
            # A page with a mistake in it has no draft, and has been reported.
            if not (path and self.problems.errors):
                message = f'dead link: there is no page "{split_target(target)[0]}"'
                self.prose.error(see.where, message, self.targets.hint(target, home))
            return None
        places = [section.place for section in _sections(draft, draft.page, game)]
        wanted = draft.anchor_for(anchor) if anchor else ""
        if wanted and wanted == draft.headings.get(folded(draft.title)):
            wanted = ""
        if place := next((each for each in places if each.anchor == wanted), None):
            return place
        fix = f"Choose from: {', '.join(each.title for each in places[1:])}." if places[1:] else ""
        self.prose.error(see.where, f'dead link: {path} has no public heading "{anchor}"', fix)
        return None


def _sections(draft: Draft, page: Page, game: Ruleset) -> Iterator[_PublicSection]:
    """The first is the top of the page."""
    if page.secret:
        return
    section = _PublicSection(TermSource(draft.path, "", draft.title), draft, page, [draft.title])
    above: list[tuple[int, str]] = []
    for part in (part for part in walk(page.parts) if not part.secret):
        if part.kind == "heading":
            title = heading_text(part)
            above = [*(outer for outer in above if outer[0] < part.level), (part.level, title)]
            anchor = draft.anchor_for("#".join(name for _, name in above))
            if anchor and title and (title, part.level) != (draft.title, 1):
                yield section
                section = _PublicSection(
                    TermSource(draft.path, anchor, title), draft, page, [title]
                )
        elif part.kind == "fence" and part.head == RULE.name:
            shown = (game.rules.get(name) for name in _RULE_NAME.findall(part.text))
            section.names += [rule.title for rule in shown if rule]
        elif part.kind == "fence":
            section.has_odds |= part.head in (ODDS.name, EXPLORE.name)
        elif part.kind not in _NOT_PROSE:
            section.text += f"\n{_ADDRESS.sub('', part.text)}"
    yield section
