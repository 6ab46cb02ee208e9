"""`rulewright keep`: the past stays as it was played, and new rules apply from there on."""

import json
import os
import random
import re
import shutil
import subprocess
from dataclasses import dataclass, field, replace

import pytest

from helpers import CHECKOUT, project, run, write
from rulewright.campaign.past.rules_copy import RulesCopy
from rulewright.game.load import game_at
from rulewright.project.build.checking import check_project
from rulewright.project.build.generated_pages import add_campaigns
from rulewright.project.settings import open_project
from rulewright.project.sources import read_edition
from rulewright.renderers.templates import Templates
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.cache import Cache
from rulewright.support.locations import Source
from rulewright.support.problems import Problems

FILE = "content/campaigns/vale.yaml"
COMMAND = f"rulewright keep {FILE}\n"
TEMPLATES = Templates()
LINE = "The rules change here"
START = """\
# Our Tuesday game
cast:
  ada: {type: hero, name: Ada, coin: 40, pack: [gear.rope]}
  bo: {type: hero, name: Bo, coin: 40}
"""


@dataclass
class Game:
    """A game with something of each kind to change."""

    fee: int = 1
    house_fee: int | None = None
    wager: str = "wager"
    die: int = 6
    omens: list[str] = field(default_factory=lambda: ["Crows", "Fog", "A bell"])
    prices: dict[str, int] = field(default_factory=lambda: {"rope": 2, "lamp": 3, "map": 5})
    most: int = 999
    more_fields: str = ""

    def save(self, folder):
        rules = f"""
            values: {{fee: {self.fee}}}
            records:
              item: {{fields: {{name: text, price: 0..9}}}}
              hero:
                fields:
                  name: text
                  coin: ..{self.most}
                  doom: {{type: 0.., default: 0, secret: true}}
                  pack: {{list: item}}
                  {self.more_fields}
            catalogues:
              gear: {{record: item, from: gear.csv}}
            tables:
              omen: {{rows: {json.dumps(self.omens)}}}
            glossary: {{Coin: What a hero pays in Coin.}}
            rules:
              {self.wager}:
                inputs: {{who: hero}}
                steps:
                  - {{require: who.coin >= fee, message: Too poor.}}
                  - die = d{self.die}
                outcomes:
                  won:
                    when: die >= 4
                    text: "You win `calc: fee`."
                    then: ["who.coin = min(who.coin + fee, {self.most})"]
                  lost: {{then: [who.coin -= fee]}}
              buy:
                inputs: {{who: hero, thing: item}}
                steps: [who.coin -= thing.price]
              brood:
                inputs: {{who: hero}}
                steps: [who.doom += d4]
        """
        rows = "".join(f"{name.title()},{price}\n" for name, price in self.prices.items())
        write(folder, {"content/rules.yaml": rules, "content/gear.csv": f"name,price\n{rows}"})
        text = re.sub(r"(?m)^values:.*\n", "", (folder / FILE).read_text())
        house = "" if self.house_fee is None else f"values: {{fee: {self.house_fee}}}\n"
        (folder / FILE).write_text(text.replace("cast:", house + "cast:"))
        return folder


def ok(command, folder):
    result = run(command, folder)
    assert result.exit_code == 0, result.output
    return result.output


def refused(command, folder):
    before = (folder / FILE).read_bytes(), sorted((folder / "content").rglob("*.yaml"))
    result = run(command, folder)
    assert result.exit_code == 1, result.output
    assert ((folder / FILE).read_bytes(), sorted((folder / "content").rglob("*.yaml"))) == before
    return result.output


def cast_of(folder):
    return json.loads(run(f"state {FILE} --json", folder).stdout)["cast"]


def pages_of(folder, gm=False):
    """The campaign's alone, with no check of the rules."""
    problems, caches = Problems(), {"site": Cache()}
    edition = read_edition(open_project(folder), caches, problems, problems, gm=gm, pdfs=False)
    add_campaigns(replace(edition, templates=TEMPLATES))
    pages = {str(path): each.text for path, each in edition.drafts.items()}
    assert not problems.errors, problems.errors[0]
    return pages


def story(folder, gm=False):
    """Each event of the chronicle but the marks, and each plot."""
    pages = pages_of(folder, gm)
    events = re.split(r'<li id="event-[\d-]+"', pages["campaigns/vale/chronicle.md"])[1:]
    words = [" ".join(re.sub("<[^>]*>", " ", each).split()) for each in events]
    plots = re.findall(r' d="M[^"]*"', pages["campaigns/vale/history.md"])
    return [each for each in words if LINE not in each], plots


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = Game().save(project(tmp_path_factory.mktemp("played"), {FILE: START}))
    for event in ("wager who=ada --dice 2", "buy who=ada thing=gear.lamp", "omen --dice 2"):
        ok(f"play {FILE} {event}", folder)
    return folder


@pytest.fixture
def vale(played, tmp_path):
    """Ada has lost a coin, bought a lamp for three and seen fog, which leaves her 36."""
    return shutil.copytree(played, tmp_path / "vale")


def changed(game, chance):
    kind = chance.choice(["fee", "house", "name", "die", "omens", "price", "entry", "field"])
    number = chance.randint(1, 3)
    prices = dict(chance.sample(sorted(game.prices.items()), len(game.prices)))
    first = next(iter(prices))
    return replace(
        game,
        **{
            "fee": {"fee": game.fee % 3 + 1},
            "house": {"house_fee": None if game.house_fee else number},
            "name": {"wager": game.wager + "s"},
            "die": {"die": 10 - game.die},
            "omens": {"omens": [f"Sign {chance.random()}" for _ in range(number + 1)]},
            "price": {"prices": game.prices | {first: game.prices[first] % 9 + 1}},
            "entry": {"prices": {f"{n}s" if n == first else n: p for n, p in prices.items()}},
            "field": {"more_fields": "" if game.more_fields else "grit: {type: 1..3, default: 2}"},
        }[kind],
    )


def play_at_random(game, coins, chance, folder):
    who, die = chance.choice(list(coins)), chance.randint(1, game.die)
    thing, fee = chance.choice(list(game.prices)), game.house_fee or game.fee
    event, gain = chance.choice(
        [
            (f"{game.wager} who={who} --dice {die}", fee if die >= 4 else -fee),
            (f"buy who={who} thing=gear.{thing}", -game.prices[thing]),
            (f"brood who={who}", 0),
            ("omen", 0),
        ]
    )
    ok(f"play {FILE} {event}", folder)
    coins[who] += gain


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_play_through_random_changes(tmp_path, seed):
    chance, game, coins = random.Random(seed), Game(), {"ada": 40, "bo": 40}
    folder, gm = game.save(project(tmp_path, {FILE: START})), bool(seed % 2)
    for _ in range(3):
        for _ in range(3):
            play_at_random(game, coins, chance, folder)
        state, told = cast_of(folder), story(folder, gm)
        assert {name: each["coin"] for name, each in state.items()} == coins
        if is_ahead := chance.random() < 0.3:
            ok("keep", folder)
        game = changed(changed(game, chance), chance)
        game.save(folder)
        if not is_ahead:
            run(f"state {FILE}", folder)
            ok("keep", folder)
        if chance.random() < 0.5:
            shutil.rmtree(folder / "build")
        for name, member in cast_of(folder).items():
            assert member.pop("grit", None) == (2 if game.more_fields else None)
            assert member == {key: each for key, each in state[name].items() if key != "grit"}
        assert story(folder, gm) == told
    assert (folder / FILE).read_text().startswith("# Our Tuesday game\n")


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Game(fee=2), "who.coin is 38, but 39 is expected"),
        (Game(house_fee=2), "who.coin is 38, but 39 is expected"),
        (Game(fee=50), "Too poor."),
        (Game(wager="bet"), '"wager" is not a rule'),
        (Game(omens=["Crows", "Snow"]), "Fog"),
        (Game(die=1), "d1"),
        (Game(prices={"rope": 2}), 'has no entry "lamp"'),
        (Game(prices={"lamp": 3}), 'has no entry "rope"'),
    ],
)
def test_each_kind_of_failure_names_the_command_which_mends_it(vale, game, message):
    before = cast_of(vale)
    said = refused(f"state {FILE}", game.save(vale))
    assert message in said
    assert said.count(COMMAND) == refused(f"play {FILE} --note Later.", vale).count(COMMAND) == 1
    ok(COMMAND.removeprefix("rulewright"), vale)
    assert cast_of(vale) == before


def test_hundreds_of_failures_are_told_as_a_few(vale):
    with (vale / FILE).open("a") as file:
        file.write("      - {rule: omen, dice: [1], expect: {outcome: Crows}}\n" * 300)
    cast_of(vale)
    said = refused(f"state {FILE}", Game(omens=["Snow", "Fog", "A bell"]).save(vale))
    assert (said.count(f"{FILE}:"), said.count(COMMAND)) == (5, 1)
    assert "295 later events fail too." in said


def test_a_slip_under_the_same_rules_is_not_blamed_on_them(vale):
    with (vale / FILE).open("a") as file:
        file.write("      - {rule: wagr}\n")
    assert "keep" not in refused(f"state {FILE}", vale)


def test_a_clean_replay_under_other_rules_displaces_nothing(tmp_path):
    events = "sessions: [{events: [{rule: wager, with: {who: ada}, dice: [1]}]}]\n"
    folder = Game().save(project(tmp_path, {FILE: START + events}))
    assert cast_of(folder)["ada"]["coin"] == 39
    assert cast_of(Game(house_fee=5).save(folder))["ada"]["coin"] == 35
    assert '1 event with no "expect"' in ok("keep", Game(fee=7).save(folder))
    assert cast_of(folder)["ada"]["coin"] == 39


def test_changes_that_were_played_through_each_get_a_mark(vale):
    Game(prices={"rope": 9, "lamp": 3}).save(vale)
    ok(f"play {FILE} wager who=bo --dice 1", vale)
    # No event so far buys a map, so this one needs none.
    Game(prices={"rope": 9, "lamp": 3, "map": 1}).save(vale)
    ok(f"play {FILE} wager who=bo --dice 1", vale)
    assert "price was 9, and is 2" in ok("keep", Game(fee=3).save(vale))
    assert cast_of(vale)["ada"]["pack"]["rope"]["price"] == 2
    events = re.findall(r"- (rule\w*):", (vale / FILE).read_text())
    assert events == ["rule"] * 3 + ["rules_until_here", "rule", "rule", "rules_until_here"]


def test_a_change_that_stops_no_event_is_warned_of(vale):
    assert "warning" not in ok(f"state {FILE}", Game(more_fields="oath: text").save(vale))
    said = ok(f"state {FILE}", Game(prices={"rope": 9, "lamp": 3}).save(vale))
    assert "ada.pack.rope.price was 2, and is 9" in said and COMMAND in said
    assert COMMAND in ok(f"play {FILE} wager who=bo --dice 1", vale)
    ok(f"play {FILE} --undo", vale)
    ok("keep", vale)
    assert "warning" not in ok(f"state {FILE}", vale)
    assert cast_of(vale)["ada"]["pack"]["rope"]["price"] == 2


def test_the_wrong_rules_can_be_replaced(tmp_path):
    events = "sessions: [{events: [{rule: wager, with: {who: ada}, dice: [1]}]}]\n"
    folder = Game(fee=5).save(project(tmp_path, {FILE: START + events}))
    assert "Used the rules as they are now" in ok("keep --note Dearer.", folder)
    ok("keep --was fee=2", folder)
    assert cast_of(folder)["ada"]["coin"] == 38
    assert (folder / FILE).read_text().endswith("old-rules/vale-2.yaml, note: Dearer.}]}]\n")


def test_a_house_rule_applies_from_the_last_mark(vale):
    ok("keep", vale)
    ok(f"play {FILE} --correct campaign values.fee=5", vale)
    ok(f"play {FILE} wager who=ada --dice 6", vale)
    assert cast_of(vale)["ada"]["coin"] == 36 + 5
    ok(f"play {FILE} --erase 4", vale)
    assert cast_of(vale)["ada"]["coin"] == 40 - 5 - 3 + 5


def test_a_change_that_was_accepted_by_hand_stays_accepted(vale):
    Game(omens=["Crows", "Snow"]).save(vale)
    ok(f"state {FILE}", write(vale, {FILE: (vale / FILE).read_text().replace("Fog", "Snow")}))
    ok("keep", Game(fee=2).save(vale))
    assert "Snow" in story(vale)[0][-1]


def test_an_event_that_was_typed_for_the_new_rules_is_left_to_them(vale):
    with (Game(wager="bet", fee=4).save(vale) / FILE).open("a") as file:
        file.write("      - {rule: bet, with: {who: ada}, dice: [6]}\n")
    assert "Today's rules play the last 1 event." in ok("keep", vale)
    assert cast_of(vale)["ada"]["coin"] == 36 + 4


def test_the_past_can_be_corrected_by_the_rules_of_its_time(vale):
    ok("keep", Game(fee=9, wager="bet").save(vale))
    ok(f"play {FILE} bet who=ada --dice 1", vale)
    ok(f"play {FILE} --correct 1 --dice 6", vale)
    ok(f"play {FILE} --correct 2 thing=gear.map", vale)
    ok(f"play {FILE} --correct 3 brood who=bo --dice 2", vale)
    assert (cast_of(vale)["ada"]["coin"], cast_of(vale)["bo"]["doom"]) == (40 + 1 - 5 - 9, 2)


def test_a_mark_ahead_of_the_edit_shows_once_the_rules_differ(vale):
    assert "Any change that you make" in ok("keep", vale)
    text = (vale / FILE).read_text()
    assert "nothing has been played since" in ok("keep", vale)
    assert (vale / FILE).read_text() == text
    assert LINE not in pages_of(vale)["campaigns/vale/chronicle.md"]
    assert pages_of(Game(fee=2).save(vale))["campaigns/vale/chronicle.md"].count(LINE) == 1


def test_undo_takes_back_a_mark_unless_the_past_needs_it(vale):
    text = (vale / FILE).read_text()
    ok("keep", vale)
    ok(f"play {FILE} --undo", vale)
    assert (vale / FILE).read_text() == text
    ok("keep", Game(fee=2).save(vale))
    assert "the events above need it" in refused(f"play {FILE} --undo", vale)
    assert [file.name for file in (vale / "content/campaigns/old-rules").iterdir()] == [
        "vale-1.yaml"
    ]


def git(folder, *arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *who, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "init")
    git(folder, "add", "content", "mkdocs.yml")
    git(folder, "commit", "-m", "Save")


def test_git_has_the_rules_even_after_the_edit_is_committed(vale):
    before = cast_of(vale)
    commit(vale)
    # The first of these replays cleanly, but with another rope.
    commit(Game(prices={"rope": 9, "lamp": 3}).save(vale))
    commit(Game(house_fee=2, prices={"rope": 9}).save(vale))
    shutil.rmtree(vale / "build")
    assert "Used the rules in git at" in ok("keep", vale)
    assert cast_of(vale) == before
    assert "wager" not in ok("diff --set fee=3", vale).partition("Campaign")[2]


@pytest.mark.parametrize("source", ["../copy", "../copy/content", "HEAD", None])
def test_with_no_memory_the_old_rules_can_be_named(vale, source):
    shutil.rmtree(vale / "build")
    shutil.copytree(vale, vale.parent / "copy")
    said = refused("keep", Game(house_fee=2).save(vale))
    assert "can't find the rules" in said and f"{COMMAND.strip()} --from" in said
    refused("keep --was fee=3", vale)
    refused("keep --from nowhere", vale)
    if source == "HEAD":
        commit(vale.parent / "copy")
        shutil.move(vale.parent / "copy/.git", vale)
    ok(f"keep --from {source}" if source else "keep --was fee=1", vale)
    ok(f"play {FILE} wager who=ada --dice 1", vale)
    assert cast_of(vale)["ada"]["coin"] == 36 - 2


def test_a_memory_that_is_damaged_or_cant_be_written_stops_nothing(vale):
    for file in (vale / "build").rglob("*.*"):
        file.write_text("[[")
    assert cast_of(vale)["ada"]["coin"] == 36
    ok("keep", vale)
    shutil.rmtree(vale / "build")
    write(vale, {"build": "In the way"})
    assert cast_of(vale)["ada"]["coin"] == 36


def test_fields_that_need_a_value_are_asked_for(vale):
    Game(most=38, more_fields="grit: 1..3").save(vale)
    said = refused("keep", vale)
    assert "bo.coin (40)" in said and "ada.coin" not in said and "ada.grit, bo.grit" in said
    assert "bo.coin: 39 is outside" in refused(
        "keep --set bo.coin=39 --set ada.grit=1 --set bo.grit=2", vale
    )
    ok("keep --set bo.coin=38 --set ada.grit=1 --set bo.grit=2", vale)
    assert [(each["coin"], each["grit"]) for each in cast_of(vale).values()] == [(36, 1), (38, 2)]
    assert pages_of(vale)
    assert "--set ada.grit=\n" in refused("keep", Game(most=38).save(vale))
    ok("keep --set ada.grit= --set bo.grit=", vale)
    assert cast_of(vale)["bo"]["coin"] == 38


def test_renamed_things_keep_their_values_and_their_secrets(tmp_path):
    rules = """
        scales: {mood: [cold, warm]}
        records:
          tie: {fields: {name: text, mood: mood}}
          hero: {fields: {name: text, luck: 0..5, ties: {list: tie}}}
          boat: {fields: {name: text}}
    """
    campaign = """
        cast:
          ada: {type: hero, luck: 4, ties: {a: {name: Open, mood: cold}, c: {mood: warm}}}
          gull: {type: boat}
        sessions:
          - events:
              - add: {ada.ties.b: {name: MARKER, mood: warm, secret: true}}
              - set: {ada.ties.a.mood: warm}
              - set: {ada.ties.a.mood: cold}
              - retire: ada.ties.c
    """
    folder = project(tmp_path, {"content/rules.yaml": rules, FILE: campaign})
    ok("keep", folder)
    for old, new in (("cold", "icy"), ("hero", "rider"), ("ties", "bonds"), ("luck", "fortune")):
        rules = rules.replace(old, new)
    write(folder, {"content/rules.yaml": rules.replace("boat", "cart")})
    assert COMMAND in refused(f"state {FILE}", folder)
    names = "hero=rider", "hero.ties=bonds", "hero.luck=fortune", "mood.cold=icy"
    assert 'Did you mean "luck"' in refused("keep --rename hero=rider --rename hero.lck=x", folder)
    ok(["keep", "--remove", "gull", *(f"--rename={each}" for each in names)], folder)
    (ada,) = cast_of(folder).values()
    assert (ada["fortune"], ada["bonds"]["a"]["mood"]) == (4, "icy")
    assert "is retired" in refused(f"play {FILE} --set ada.bonds.c.mood=icy", folder)
    assert (folder / FILE).read_text().count("rules_until_here") == 1
    assert "MARKER" not in str(pages_of(folder))
    assert "MARKER" in str(pages_of(folder, gm=True))


def test_old_rules_and_old_secrets_are_never_published(tmp_path):
    rules = """
        records:
          foe: {fields: {name: text}}
          hero: {fields: {name: text, past: {type: text, secret: true}, vow: text}}
        catalogues:
          foes: {record: foe, items: {a: {name: MARKER1, secret: true}, b: {name: MARKER2}}}
        rules:
          fight: {inputs: {foe: foe}, steps: [say: "{foe.name} attacks."]}
          recall: {inputs: {who: hero}, steps: [say: "{who.past} and {who.vow}"]}
          unplayed: {text: MARKER5}
    """
    campaign = """
        cast: {ada: {type: hero, name: Ada, past: MARKER3}}
        sessions:
          - events:
              - {rule: fight, with: {foe: foes.a}}
              - {rule: fight, with: {foe: foes.b}}
              - set: {ada.vow: MARKER4}
              - {rule: recall, with: {who: ada}}
    """
    now = """
        records:
          foe: {fields: {name: text}}
          hero: {fields: {name: text, vow: {type: text, secret: true}}}
        catalogues:
          foes: {record: foe, items: {b: {name: MARKER2, secret: true}}}
    """
    folder = project(tmp_path, {"content/rules.yaml": rules, FILE: campaign})
    ok("keep", folder)
    checked = check_project(write(folder, {"content/rules.yaml": now}), pdfs=False)
    assert not checked.problems.errors
    assert list(checked.edition.games) == ["."] and len(checked.edition.campaign_files) == 1
    for name, each in checked.files.items():
        assert "old-rules" not in name
        assert b"MARKER" not in (each if isinstance(each, bytes) else each.read_bytes()), name
    assert set(re.findall(r"MARKER(\d)", str(pages_of(folder, gm=True)))) == set("1234")


def test_an_old_text_links_only_to_what_is_still_there(tmp_path):
    text = "[a](/a.md#here), [b](/a.md#gone), [c](/gone.md) and [[Gone]]"
    files = {
        "content/rules.yaml": f'rules: {{flee: {{outcomes: {{away: {{text: "{text}"}}}}}}}}',
        FILE: "sessions: [{events: [{rule: flee}]}]",
    }
    ok("keep", project(tmp_path, files))
    write(tmp_path, {"content/rules.yaml": "title: New", "content/a.md": "# A\n\n## Here"})
    checked = check_project(tmp_path, pdfs=False)
    assert not list(checked.problems)
    chronicle = checked.files["campaigns/vale/chronicle.md"].decode()
    assert re.findall(r'href="([^"]*(?:#here|one)[^"]*)"', chronicle) == ["../../a.html#here"]
    assert "a, b, c and Gone" in re.sub("<[^>]*>", "", chronicle)


def test_a_later_file_holds_only_what_changed_and_edits_to_it_show(vale):
    ok("keep", Game(prices={"rope": 2, "axe": 4, "lamp": 3}).save(vale))
    ok(f"play {FILE} buy who=bo thing=gear.axe", vale)
    ok("keep", Game().save(vale))
    second = vale / "content/campaigns/old-rules/vale-2.yaml"
    assert second.read_text().splitlines()[2:] == [
        "same_as: vale-1.yaml",
        "without:",
        "  entries of gear: [map]",
        "entries of gear:",
        "  axe: {name: Axe, price: 4}",
        "places:",
        "  entries of gear: {axe: 2}",
    ]
    assert "Axe" in story(vale)[0][-1]
    second.write_text(second.read_text().replace("Axe", "Adze"))
    assert "Adze" in story(vale)[0][-1]
    second.with_name("vale-1.yaml").unlink()
    assert "old-rules/vale-1.yaml are missing" in refused(f"state {FILE}", vale)


@pytest.mark.parametrize("name", ["../rules.yaml", "old-rules/../vale.yaml", os.devnull, "3"])
def test_a_mark_names_nothing_outside_its_folder(tmp_path, name):
    campaign = f"sessions: [{{events: [{{rules_until_here: {name}}}]}}]"
    folder = project(tmp_path, {"content/rules.yaml": "title: A", FILE: campaign})
    assert "must name a file in the folder old-rules" in refused(f"state {FILE}", folder)


def test_every_campaign_of_a_project_is_kept_at_once(vale):
    other = shutil.copy(vale / FILE, vale / "content/campaigns/far away.yaml")
    ok("check", vale)
    assert 'keep "content/campaigns/far away.yaml"' in refused("check", Game(fee=2).save(vale))
    assert ok("keep", vale).count("kept 3 events") == 2
    assert "far-away-1.yaml" in other.read_text()
    ok("check", vale)


@pytest.mark.parametrize(
    "file",
    [
        *sorted(CHECKOUT.glob("content/*/rules.yaml")),
        *CHECKOUT.glob("tests/cases/harrow/**/rules.yaml"),
    ],
    ids=lambda file: file.parent.name,
)
def test_a_copy_of_a_game_reads_back_the_same(file):
    game = game_at(file)
    copy = RulesCopy.of(game, {})
    text = copy.text()
    read = RulesCopy({}).changed_by(parse_yaml(text, Source(file, text).at(), Problems()))
    again = read.as_game(game)
    assert read.is_like(copy) and again.values == game.values
    for name, catalogue in game.catalogues.items():
        assert [*again.catalogues[name].entries.items()] == [*catalogue.entries.items()]
