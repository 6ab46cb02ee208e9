"""The pages of a campaign: its front page, recap, chronicle, history, map and cast."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from rulewright.campaign.edition import CampaignEdition, Member, edition
from rulewright.campaign.past.old_rules import texts_behind
from rulewright.campaign.player import id_in
from rulewright.campaign.replay.events import Campaign, load_campaign
from rulewright.campaign.secrets.censor import VisibleEvent
from rulewright.figures.campaign.chronicle import (
    EVENTS_ON_A_PAGE,
    ChronicleEntry,
    Stretch,
    chronicle_pages,
    entry,
    predecessors,
)
from rulewright.figures.campaign.history import histories, history_pages
from rulewright.figures.campaign.leak_warnings import disclosures
from rulewright.figures.campaign.member import portrait
from rulewright.figures.campaign.recap.shortening import with_most_events
from rulewright.figures.campaign.retirements import retirements
from rulewright.figures.campaign.secret_label import secret_label
from rulewright.figures.campaign.tie_map.arrows import MOST_NAMES, drawings
from rulewright.figures.campaign.tie_map.grid import grids
from rulewright.figures.campaign.ties import parties, ties
from rulewright.figures.downloads import Downloads, href, recap_name
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import secret_title, shown
from rulewright.game.model import Ruleset
from rulewright.language.types.appearance import label_of
from rulewright.language.values import as_text, changes
from rulewright.pages.generated.page import GeneratedPage
from rulewright.pages.generated.recaps import recap_of
from rulewright.pages.links.placeholders import with_old_links
from rulewright.renderers.html.prose import markdown, value_html
from rulewright.renderers.page_context import PageContext
from rulewright.source.secrecy import Secrecy
from rulewright.support.problems import Problems

_RECENT_EVENTS = 5

# The latest replay of each file, which its pages and its sheets share.
_replays: dict[Path, tuple[tuple[list[str], str], Campaign | None, Problems]] = {}


def replayed_once(file: Path, game: Ruleset, problems: Problems) -> Campaign | None:
    """None if the campaign has errors."""
    with problems.collecting():
        key = texts_behind(file), game.digest
        if file not in _replays or _replays[file][0] != key:
            found = Problems()
            campaign = load_campaign(file, game, found)
            found.add(*(disclosures(campaign) if campaign else ()))
            _replays[file] = key, campaign, found
        _, campaign, found = _replays[file]
        problems.add(*found)
        return campaign
    return None


def campaign_edition(file: Path, context: PageContext) -> CampaignEdition | None:
    """None if the campaign has errors, or is a secret that this edition keeps."""
    with context.problems.collecting():
        if campaign := replayed_once(file, context.game, context.problems):
            return edition(campaign, context.gm, id_in(file, context.player))
    return None


def campaign_pages(file: Path, context: PageContext, recap: str = "recap") -> list[GeneratedPage]:
    """In the order of the navigation. `context.path` is that of the first."""
    with context.problems.collecting():
        if campaign := campaign_edition(file, context):
            return list(_Pages(campaign, file.stem, context, recap))
    return []


class _Pages:
    def __init__(
        self, campaign: CampaignEdition, name: str, context: PageContext, recap: str
    ) -> None:
        self.edition = campaign
        self.name = name
        self.recap = recap
        self.context = context
        self.words = context.templates.words
        self.parties = parties(campaign)
        every_tie = ties(campaign, self.words)
        self.ties = [tie for tie in every_tie if not tie.retired]
        self.targets = {tie.path: tie.target for tie in every_tie}
        self.retired = retirements(campaign, self.words)
        self.predecessors = predecessors([s for each in campaign.sessions for s in each.scenes])
        self.histories = histories(campaign, self.words)
        self.chronicle = chronicle_pages(campaign)
        # By the `id` of the scene.
        self.entries: dict[int, ChronicleEntry] = {}
        quoting = replace(context, game=campaign.game if context.gm else campaign.game.for_players)
        self.markdown = lru_cache(None, typed=True)(partial(markdown, context=quoting))
        self.value_html = partial(value_html, context=quoting)
        self.old_markdown = lru_cache(None, typed=True)(self._old_markdown)

    def __iter__(self) -> Iterator[GeneratedPage]:
        words, cast = self.words, self.edition.cast
        kinds = list(dict.fromkeys(member.record for member in cast.values()))
        members = sorted(cast.values(), key=lambda member: kinds.index(member.record))
        yield self._front(members)
        yield self._recap()
        for page, stretches in enumerate(self.chronicle):
            told = [(s, list(map(self._entry, s.scenes))) for s in stretches]
            yield self._part("chronicle", page, len(self.chronicle), stretches=told)
        plots = history_pages(self.histories)
        for page, own in enumerate(plots):
            yield self._part("history", page, len(plots), histories=own)
        yield self._map()
        if cast:
            sheets = self._sheets(self.name, words("cast.sheets"))
            yield self._page("cast/index", "cast", words("cast.title"), cast=members, sheets=sheets)
        recent = self._recent()
        for member in sorted(members, key=lambda member: member.retired):
            yield self._member(member, recent.get(member.id, []))

    def _old_markdown(self, game: Ruleset, text: str) -> Markup:
        quoting = replace(self.context, game=game if self.context.gm else game.for_players)
        return Markup(with_old_links(str(markdown(text, quoting))))

    def _markdown_of(self, told: ChronicleEntry) -> Callable[[str], Markup]:
        return partial(self.old_markdown, told.old_game) if told.old_game else self.markdown

    def _entry(self, scene: VisibleEvent) -> ChronicleEntry:
        if id(scene) not in self.entries:
            told = entry(scene, self.edition.records, self.words)
            self.entries[id(scene)] = told.unlinked(self.predecessors[id(scene)])
        return self.entries[id(scene)]

    @cached_property
    def _starts(self) -> list[tuple[Stretch, str]]:
        """Each session, with its address in the chronicle."""
        return [
            (stretch, self._link(_numbered("chronicle", page), f"session-{stretch.number}"))
            for page, stretches in enumerate(self.chronicle)
            for stretch in stretches
            if stretch.first == 1
        ]

    def _recap(self) -> GeneratedPage:
        words, told = self.words, recap_of(self.edition, self.context)
        offered = Downloads(recap_name(self.name), {"recaps": words("recap.print")})
        return self._page(
            self.recap,
            "recap",
            words("recap.title"),
            recap=with_most_events(told, EVENTS_ON_A_PAGE, words),
            sheets=Markup(self.context.renderer.downloads(offered, self.context)),
            in_chronicle=self._starts[told.number - 1][1] if told.number else "",
        )

    def _front(self, members: list[Member]) -> GeneratedPage:
        house_rules = [
            (
                label_of(" › ".join(map(as_text, change.path))),
                *(shown(value, None, self.words) for value in (change.after, change.before)),
            )
            for change in changes(self.context.game.values, self.edition.game.values)
        ]
        title = self.edition.title
        return self._page(
            "index",
            "index",
            title,
            sessions=self._starts,
            cast=members,
            house_rules=house_rules,
            recap=self._link(self.recap),
            secret=self.edition.heading.secret,
        )

    def _part(self, name: str, page: int, count: int, **values: object) -> GeneratedPage:
        """One page of something that may run to several."""
        title = self.words(f"{name}.title")
        return self._page(
            _numbered(name, page),
            name,
            self.words("campaign.part", title=title, number=page + 1) if count > 1 else title,
            earlier=self._link(_numbered(name, page - 1)) if page else "",
            later=self._link(_numbered(name, page + 1)) if page + 1 < count else "",
            secret=False,
            **values,
        )

    def _map(self) -> GeneratedPage:
        named = dict.fromkeys(party for tie in self.ties for party in (tie.holder, tie.target))
        everyone = [party for party in self.parties.values() if party in named]
        everyone += [party for party in named if not party.slug]
        drawn = drawings(everyone, self.ties, self.words) if 0 < len(everyone) <= MOST_NAMES else {}
        in_grid = self.ties and (not drawn or any(each.crowded for each in drawn.values()))
        pieces, key = grids(everyone, self.ties, self.words) if in_grid else ([], {})
        title = self.words("map.title")
        return self._page(
            "map", "map", title, ties=self.ties, drawings=drawn, grids=pieces, key=key
        )

    def _recent(self) -> dict[str, list[tuple[int, Stretch, int]]]:
        """The last events that name each member, by page, stretch and place in it."""
        found: dict[str, list[tuple[int, Stretch, int]]] = {}
        for page, stretches in enumerate(self.chronicle):
            for stretch in stretches:
                for place, scene in enumerate(stretch.scenes):
                    if self._entry(scene).is_empty:
                        continue
                    for name in scene.after.keys() - self.predecessors[id(scene)]:
                        found.setdefault(name, []).append((page, stretch, place))
        return {name: events[: -_RECENT_EVENTS - 1 : -1] for name, events in found.items()}

    def _member(self, member: Member, recent: list[tuple[int, Stretch, int]]) -> GeneratedPage:
        party, words = self.parties[member.id], self.words
        events = [
            (
                stretch,
                self._entry(stretch.scenes[place]),
                self._link(
                    _numbered("chronicle", page), f"event-{stretch.number}-{stretch.first + place}"
                ),
            )
            for page, stretch, place in recent
        ]
        return self._page(
            f"cast/{member.slug}",
            "member",
            party.name,
            member=member,
            secret=member.secret
            or member.secret_fields.at((member.id, title_field(member.record))),
            portrait=portrait(
                member.record, member.all_values, (member.id,), member.secret_fields, words
            ),
            sheets=self._sheets(f"{self.name}/{member.slug}", words("downloads.this_sheet")),
            targets=self.targets,
            toward=[tie for tie in self.ties if tie.target.slug == member.slug],
            histories=self.histories.get(member.id, []),
            events=events,
        )

    def _sheets(self, name: str, label: str) -> Markup:
        offered = Downloads(name, {"cast": label})
        return Markup(self.context.renderer.downloads(offered, self.context))

    def _page(
        self, name: str, template: str, title: str, secret: Secrecy = False, **values: object
    ) -> GeneratedPage:
        text = self.context.templates.render(
            f"campaign/{template}.md",
            title=title,
            edition=self.edition,
            parties=self.parties,
            retired=self.retired,
            link=self._link,
            secret_label=partial(secret_label, edition=self.edition, words=self.words),
            markdown=self.markdown,
            markdown_of=self._markdown_of,
            value_html=self.value_html,
            **values,
        )
        return GeneratedPage(self._path(name), secret_title(title, secret, self.words), text)

    def _path(self, name: str) -> PurePosixPath:
        return self.context.path.parent / f"{name}.md"

    def _link(self, name: str, anchor: str = "") -> str:
        return href(self._path(name)) + (f"#{anchor}" if anchor else "")


def _numbered(name: str, page: int) -> str:
    return f"{name}-{page + 1}" if page else name
