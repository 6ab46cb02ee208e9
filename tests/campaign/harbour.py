"""A small game, and campaigns of it, for the tests of campaigns."""

import json
import textwrap
from pathlib import PurePosixPath

from helpers import project, run
from rulewright.campaign.edition import edition
from rulewright.campaign.player import Player
from rulewright.campaign.replay.events import load_campaign
from rulewright.game.load import load_game
from rulewright.pages.generated.campaigns import campaign_pages
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.site import SiteRenderer
from rulewright.renderers.templates import Templates
from rulewright.support.problems import Problems

FILE = "content/campaigns/coast.yaml"

RULES = """
title: Harbour
values: {step: 1, bonus: 0, faces: [1, 7043]}
scales:
  mood: [cold, cool, warm]
records:
  bond:
    fields:
      subject: text
      rating: 1..20
      mood: {type: mood, default: cool}
  deal:
    fields:
      entity: text
      binding: {type: text, secret: not revealed}
      revealed: flag
  character:
    fields:
      name: text
      luck: {type: 0..5, default: 3}
      doom: {type: 0.., default: 0, secret: true}
      past: {type: text, secret: true}
      motto: text
      skills: {list: text, size: 0..2}
      bonds: {list: bond}
      grudges: {list: bond, secret: true}
      deals: {list: deal}
    require:
      - require: luck > 0
        message: Nobody starts out of luck.
rules:
  test:
    title: Bond test
    inputs: {bond: bond}
    steps:
      - require: bond.rating > 1
        message: A bond that weak can't be tested.
      - die = d20 - bonus
      - say: The die comes to {die}.
    outcomes:
      holds: {when: die <= bond.rating, then: ['bond.rating = min(20, bond.rating + step)']}
      frays: {then: [bond.rating -= 1]}
  wrapped:
    inputs: {bond: bond}
    steps: [held = test(bond=bond)]
  bargain:
    inputs: {hero: character, id: text, terms: deal}
    steps:
      - say: "{terms.entity} answers."
      - hero.deals[id] = terms
  swear:
    inputs: {hero: character, oath: text}
    steps:
      - say: The oath is {oath}.
      - hero.deals["sworn"] = deal(entity="The Sea", binding=oath)
  whisper:
    inputs: {deal: deal}
    steps:
      - say: It whispers {deal.binding}.
  haunt:
    inputs: {hero: character, size: 0..}
    steps:
      - weight = hero.doom + size
      - hero.doom = weight + d(faces)
      - hero.luck = max(0, hero.luck - 1)
  echo:
    inputs: {hero: character}
    steps:
      - copy = hero
      - for: each
        in: hero.deals
        do: [whisper(deal=each)]
  season:
    inputs: {bonds: {list: bond}}
    steps:
      - for: bond
        in: bonds
        do:
          - say: "{bond.subject} waits."
          - if: bond.mood != "cold"
            then: [die = d20, 'bond.rating = min(20, bond.rating + (1 if die > 10 else 0))']
  census:
    inputs: {hero: character}
    steps:
      - total = 0
      - {for: bond, in: hero.bonds, do: [total += bond.rating]}
      - say: They come to {total}.
    outcomes: {heavy: {when: total > 20}, light: }
  inherit:
    inputs: {hero: character, heir: character}
    steps: [heir.bonds = hero.bonds]
  adopt:
    inputs: {hero: character, heir: character}
    steps: [heir.bonds += hero.bonds]
  share:
    inputs: {bond: bond, heir: character, id: text}
    steps: ['heir.bonds[id] = bond(subject=bond.subject, rating=1)']
  boast:
    inputs: {hero: character, id: text}
    steps:
      - {require: id in hero.bonds, message: There is no such bond.}
      - hero.motto = hero.bonds[id].subject
  trigger:
    inputs: {deal: deal}
    steps:
      - deal.revealed = true
      - say: It reads {deal.binding}.
"""

CAST = """\
title: The Coast  # as the players call it
cast:
  ilsa:
    type: character
    name: Ilsa Marrow
    bonds:
      tobin: {subject: Tobin Reed, rating: 12}
      guild: {subject: The Guild, rating: 2}
  tobin: {type: character, name: Tobin Reed}
sessions:
  - title: The quay
    events:
"""
FIRST_EVENT_LINE = CAST.count("\n") + 1


def with_events(events):
    return CAST + textwrap.indent(textwrap.dedent(events).lstrip("\n"), " " * 6)


def harbour(folder, campaign, **files):
    return project(folder, {"content/rules.yaml": RULES, FILE: campaign, **files})


def cast_of(folder):
    result = run(f"state {FILE} --json", folder)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["cast"]


_TEMPLATES = Templates()
_GAMES = {}


def published(folder, gm=False, player=""):
    """The campaign's pages by name, and under "sheets" all that the press is given. No build."""
    return opened(folder, gm, player)[0]


def problems_of(folder):
    return list(opened(folder, gm=False)[1])


def opened(folder, gm, player=""):
    problems = Problems()
    rules = folder / "content/rules.yaml"
    if (text := rules.read_text()) not in _GAMES:
        _GAMES[text] = load_game(rules, Problems())
    game = _GAMES[text]
    path = PurePosixPath("index.md")
    context = PageContext(
        path,
        game,
        {".": game},
        _TEMPLATES,
        problems,
        SiteRenderer(),
        lambda text, _: str(text),
        ".",
        gm,
        player=Player(folder / FILE, player, player, player) if player else None,
    )
    pages = campaign_pages(folder / FILE, context)
    found = {str(page.path).removesuffix(".md"): page.markdown for page in pages}
    campaign = load_campaign(folder / FILE, game, Problems())
    if seen := campaign and edition(campaign, gm, player):
        found["sheets"] = json.dumps({one.slug: one.values for one in seen.cast.values()})
    return found, problems
