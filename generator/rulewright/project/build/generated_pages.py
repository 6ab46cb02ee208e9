"""The pages that nobody writes: glossaries, campaigns, and a home page where there is none."""

import itertools
import json
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePosixPath

from rulewright.campaign.edition import CampaignEdition, Member
from rulewright.campaign.past.old_rules import texts_behind
from rulewright.figures.campaign.member import name_of
from rulewright.figures.campaign.recap.risk_rules import listed_risks
from rulewright.figures.campaign.recap.summary import recapped_session
from rulewright.figures.campaign.secret_label import secret_label
from rulewright.figures.sheets.secret_tags import tagged
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import secret_title
from rulewright.figures.text.words import Words
from rulewright.pages.edition import Edition
from rulewright.pages.generated.campaigns import campaign_edition, campaign_pages
from rulewright.pages.generated.glossary import glossary_page
from rulewright.pages.generated.home import HOME, home_page
from rulewright.pages.generated.page import GeneratedPage
from rulewright.pages.generated.recaps import printed_forms
from rulewright.pages.navigation import Nav
from rulewright.pdf.documents.manuscript import PrintedCast, PrintedMember, PrintedRecap
from rulewright.project.settings import Project
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.pdf import PdfRenderer
from rulewright.site.mkdocs_config import is_excluded
from rulewright.support.files import read_source
from rulewright.support.memory.steps import kept


def add_campaigns(edition: Edition) -> list[PrintedCast]:
    """Adds their pages, and gives their casts."""
    for game in edition.games.values():
        for record in game.records.values():
            with edition.problems.collecting():
                listed_risks(game, record)
    casts = []
    for file in edition.campaign_files:
        recap = _free_page(edition, _home(file, edition).with_stem("recap"))
        edition.targets.add_behind(recap)
        make = partial(_cast, file, edition)
        cast = kept(("cast", file, edition.gm), edition.basis, make, edition.problems)
        casts += [cast] if cast else []
        # A menu may show these, and the rules may make one secret. Then it can't be put off.
        names = cast and (cast.title, *((one.id, one.title) for one in cast.members))
        add = partial(_add_campaign, file, recap.stem, edition)
        edition.add_kept((file, names), add, only_for=recap.parent)
    return casts


def _add_campaign(file: Path, recap: str, edition: Edition) -> None:
    context, as_rows = _context(file, edition), partial(_as_rows, file, recap)
    with edition.problems.collecting():
        rows = edition.fences.cache.remembered((texts_behind(file), recap), context, as_rows)
        for path, title, markdown in json.loads(rows):
            page = GeneratedPage(PurePosixPath(path), title, markdown)
            edition.add(page, replace(context, path=page.path, anchors=set()))


def _free_page(edition: Edition, wanted: PurePosixPath) -> PurePosixPath:
    """An author's page, file or folder of that name keeps its address, on any file system."""
    folder = f"{wanted.parent}/"
    paths = map(str, (*edition.drafts, *edition.content.other_files))
    own = (path.removeprefix(folder).partition("/")[0] for path in paths if path.startswith(folder))
    taken = {name.casefold().removesuffix(".md").removesuffix(".html") for name in own}
    names = (f"{wanted.stem}-{n}" if n > 1 else wanted.stem for n in itertools.count(1))
    return wanted.with_stem(next(name for name in names if name not in taken))


def _as_rows(file: Path, recap: str, context: PageContext) -> str:
    pages = campaign_pages(file, context, recap)
    return json.dumps([[str(page.path), page.title, page.markdown] for page in pages])


def _cast(file: Path, edition: Edition) -> PrintedCast | None:
    if not (campaign := campaign_edition(file, _context(file, edition))):
        return None
    words = edition.templates.words
    members = [_printed(one, campaign, words) for one in campaign.cast.values()]
    title = secret_title(campaign.title, campaign.heading.secret, words)
    folder, recap = edition.campaign_files[file], _recap(file, campaign, edition)
    return PrintedCast(folder, file.stem, title, members, campaign.game, recap)


def _recap(file: Path, campaign: CampaignEdition, edition: Edition) -> PrintedRecap | None:
    """Both answers are kept between builds, since each takes a pass over every event."""
    context, words = _context(file, edition), edition.templates.words
    remembered = partial(edition.fences.cache.remembered, ("recap", texts_behind(file)))
    if remembered(context, lambda _: str(recapped_session(campaign, words))) == "0":
        return None

    @cache
    def forms() -> list[str]:
        on_paper = replace(context, renderer=PdfRenderer())
        found: list[str] = json.loads(
            remembered(on_paper, lambda own: json.dumps(printed_forms(campaign, own)))
        )
        return found

    return PrintedRecap(forms, read_source(file))


def _printed(member: Member, campaign: CampaignEdition, words: Words) -> PrintedMember:
    secrets = {path[1:]: secrecy for path, secrecy in member.secret_fields.items()}
    if whole := member.secret or campaign.heading.secret:
        secrets[()] = whole
    tags = {path: secret_label(secrecy, campaign, words) for path, secrecy in secrets.items()}
    values = tagged(member.record, member.in_play, tags)
    printed = PrintedMember(member.slug, member.record, values, member.where)
    retired = tuple(
        secret_title(name_of(record, entry, path[-1]), member.secret_fields.at(path), words)
        for path, record, entry in member.record.records_in(member.values, (member.id,))
        if path in member.retired_entries
    )
    printed = replace(printed, is_retired=member.retired, retired_entries=retired)
    if secrecy := whole or secrets.get((title_field(member.record),)):
        return replace(printed, secret_title=secret_title(printed.title, secrecy, words))
    return printed


def _home(file: Path, edition: Edition) -> PurePosixPath:
    return edition.content.path_of(file).with_suffix("") / "index.md"


def _context(file: Path, edition: Edition) -> PageContext:
    """A campaign is replayed on the whole game, and has its own way to keep secrets."""
    context = edition.context(_home(file, edition))
    return replace(context, game=edition.games[edition.campaign_files[file]])


def add_glossaries(edition: Edition) -> None:
    for folder in edition.games:
        context = edition.context(PurePosixPath(folder, "glossary.md"))
        with edition.problems.collecting():
            if page := glossary_page(context):
                edition.add(page, context)


def add_home_page(edition: Edition, project: Project, authors_nav: Nav | None) -> None:
    """So that the site's address leads somewhere."""
    if HOME in edition.drafts or HOME.with_suffix(".html") in edition.content.other_files:
        return
    settings = project.config.values
    shown = {path: each for path, each in edition.drafts.items() if not is_excluded(settings, path)}
    edition.add(home_page(edition, shown, project.site_name, authors_nav), edition.context(HOME))
