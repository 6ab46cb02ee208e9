"""Catalogues, derived fields and records that extend others, as rules and inputs meet them."""

import json
from fractions import Fraction

import pytest

import rulewright
from helpers import project, run, write
from rulewright.engine.conditions import secret_fields
from rulewright.engine.derived import over_fields, with_derived
from rulewright.game.load import game_at
from rulewright.source.nodes import Node

RULES = """
title: Fen
values: {edge: 1}
scales: {suit: [cups, coins]}
records:
  item:
    fields: {name: text, weight: {type: 0..9, default: 1}}
  creature:
    fields:
      name: text
      hp: {type: 0..20, default: 5}
      might: {type: 0..20, default: 10}
      curse: {type: 0..3, default: 0, secret: true}
      bonus: {is: floor((might - 10) / 2) + edge}
      hit: {is: bonus * 2}
      doom: {is: curse + 1}
      dread: {is: doom > 2}
    require:
      - {require: bonus < 6, message: Too strong.}
  hunter:
    extends: creature
    fields:
      might: {default: 14, label: Brawn}
      weapon: {type: item, default: gear.club}
      pets: {list: creature}
      load: {is: weapon.weight + count(pets)}
  card:
    fields: {rank: 1..3, suit: suit}
catalogues:
  beasts:
    record: creature
    items:
      wolf: {name: Wolf, hp: 6, might: 12}
      bear: {name: Bear, hp: 14, might: 19}
      wyrm: {name: Wyrm, hp: 20, curse: 2, secret: true}
  gear: {record: item, items: {club: {name: Club, weight: 3}}}
  cards: {record: card, every: [rank, suit], items: {joker: {rank: 3, suit: cups}}}
rules:
  strike:
    inputs: {by: creature, at: creature}
    steps:
      - at.hp = clamp(at.hp - d4 - by.bonus, 0, 20)
  tame:
    inputs: {hero: hunter, beast: creature}
    steps:
      - hero.pets["new"] = beast
  mob:
    inputs: {pack: {list: creature}}
    steps:
      - total = 0
      - {for: each, in: pack, do: [total += each.hp]}
"""


def game_with(tmp_path, steps=(), rules=RULES):
    listed = "".join(f"      - {step}\n" for step in steps)
    text = rules + (f"  main:\n    steps:\n{listed}" if steps else "")
    return write(tmp_path, {"rules.yaml": text})


def fault(tmp_path, steps=(), rules=RULES):
    with pytest.raises(rulewright.RulewrightError) as caught:
        rulewright.load_game(game_with(tmp_path, steps, rules))
    return str(caught.value)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["x = beasts.wolf.hp + beasts['bear'].hp"], 20),
        (["x = beasts.bear.hit"], 10),
        (["x = [count(beasts), count(cards), cards['2_coins'].rank]"], [3, 7, 2]),
        (["x = 0", "{for: b, in: beasts, do: [x += b.hp]}"], 40),
        (["x = ['wolf' in beasts, 'cat' in beasts, beasts.bear in beasts]"], [True, False, True]),
        (["a = beasts.wolf", "b = a", "b.hp = 1", "x = [a.hp, beasts.wolf.hp]"], [1, 6]),
        (["a = beasts.bear", "strike(by=beasts.wolf, at=a)", "x = a.hp < 12"], True),
        (["a = [beasts.wolf]", "{for: b, in: a, do: [b.hp -= 1]}", "x = a[1].hp"], 5),
        (["a = beasts.wolf", "{if: 1 < 2, then: [a = hunter(hp=9)]}", "x = a.hp"], 9),
        (["x = (beasts.wolf if 1 > 2 else hunter()).bonus"], 3),
        (["x = mob(pack=beasts).total + mob(pack=[beasts.wolf, beasts.wolf]).total"], 52),
        (["h = hunter()", "tame(hero=h, beast=hunter())", "x = h.load"], 4),
        (["h = hunter()", "h.might = 10", "x = h.bonus"], 1),
        (["h = hunter(name='Wolf', hp=6, might=12)", "x = h == beasts.wolf"], True),
        (["a = beasts.wolf", "x = [a == 'wolf', a == beasts.bear]"], [True, False]),
    ],
)
def test_a_rule_reads_entries_and_derived_fields(tmp_path, steps, expected):
    steps = [s if s[0] == "{" else json.dumps(s) for s in steps]
    game = rulewright.load_game(game_with(tmp_path, steps))
    assert game.roll("main", seed=1).values["x"] == expected
    wanted = tuple(expected) if isinstance(expected, list) else expected
    assert game.odds("main", of="x").chances == {wanted: 1}


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("beasts.wolf.hp = 1", "a catalogue can't be changed"),
        ("x = beasts.wolff", '"beasts" has no entry "wolff"'),
        ("x = beasts.hp", '"beasts" has no entry "hp"'),
        ("x = hunter(bonus=2)", '"bonus" is worked out from other fields'),
        ("strike(by=gear.club, at=beasts.wolf)", 'takes a "creature" record'),
        ("tame(hero=beasts.wolf, beast=beasts.wolf)", 'takes a "hunter" record'),
    ],
)
def test_a_misuse_in_a_rule_is_named(tmp_path, step, message):
    assert message in fault(tmp_path, [step])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bonus * 2", "hit + 1", "may not depend on itself: hit → hit"),
        ("curse + 1", "1 if dread else 0", "may not depend on itself"),
        ("bonus * 2", "d6", "may not roll dice"),
        ("bonus * 2", "bonos", 'Did you mean "bonus"'),
        ("bonus * 2", "12 / (hp - 6)", "for beasts.wolf, this divides by zero"),
        ("might: 19", "might: 20", "beasts.bear is not allowed: Too strong."),
        ("hp: 14", "hp: 21", "21 is outside 0..20"),
        ("hp: 14", "bonus: 1", '"bonus" is worked out from other fields'),
        ("{default: 14, label: Brawn}", "text", "can't be given another type"),
        ("  creature:\n", "  creature:\n    extends: hunter\n", "may not extend itself"),
        ("extends: creature", "extends: creture", 'Did you mean "creature"'),
        ("joker:", "1_cups:", 'two entries have the id "1_cups"'),
        ("wolf: {name: Wolf,", "wolf: {like: beasts.bear,", 'depend on "beasts" itself'),
        ("rank: 1..3", "rank: 1..", "has no end of possible values"),
    ],
)
def test_a_fault_in_a_declaration_is_named_once(tmp_path, old, new, message):
    assert old in RULES
    found = fault(tmp_path, rules=RULES.replace(old, new))
    assert message in found
    assert found.count("rules.yaml:") <= 2, found


def test_an_entry_stands_wherever_a_record_is_written(tmp_path):
    game = rulewright.load_game(game_with(tmp_path))
    # The bear takes d4 + 2 from the wolf.
    left = {total: Fraction(1, 4) for total in (8, 9, 10, 11)}
    assert (
        game.odds("strike", {"by": "beasts.wolf", "at": "beasts.bear"}, of="at.hp").chances == left
    )
    for at in ({"at": {"like": "beasts.bear", "hp": 4}}, {"at": "beasts.bear", "at.hp": 4}):
        found = game.odds("strike", {"by": "beasts.wolf", **at}, of="[at.hp, at.might]")
        assert found.chances == {(0, 19): Fraction(3, 4), (1, 19): Fraction(1, 4)}
    assert game.roll("mob", {"pack": "beasts"}).values["total"] == 40
    assert game.roll("mob", {"pack": ["beasts.wolf"] * 2}).values["total"] == 12
    hero = game.roll("tame", {"hero": {"like": "beasts.wolf"}}).values["hero"]
    assert (hero["might"], hero["weapon"]["name"]) == (12, "Club")
    with pytest.raises(rulewright.RulewrightError, match=r"write \{like: beasts.wolf\}"):
        game.roll("tame", {"hero": "beasts.wolf"})


def test_derived_fields_follow_house_rules_and_secrets(tmp_path):
    game = game_at(game_with(tmp_path))
    record, wolf = game.records["creature"], game.catalogues["beasts"].entries["wolf"]
    assert with_derived(game, record, wolf)["hit"] == 4
    assert with_derived(game.with_values({"edge": Node.typed("3")}), record, wolf)["hit"] == 8
    assert secret_fields(game, record, wolf) == {"curse", "doom", "dread"}
    assert {"doom", "dread"}.isdisjoint(with_derived(game, record, wolf.put(("curse",), None)))
    assert over_fields(game, record, Node.typed("hit + hp")).of(wolf) == 10


def test_the_players_game_has_no_secret_entry(tmp_path):
    game = game_at(game_with(tmp_path, ["x = count(beasts) + beasts.wyrm.curse"]))
    players = rulewright.Game(game.for_players)
    assert (rulewright.Game(game).roll("main").values, players.roll("main").values) == (
        {"x": 5},
        {"x": 4},
    )
    assert players.roll("mob", {"pack": "beasts"}).values["total"] == 20
    for asked in ({"inputs": {"by": "beasts.wyrm"}, "of": "1"}, {"of": "beasts.wyrm.hp"}):
        with pytest.raises(rulewright.RulewrightError, match=r"beasts\.wyrm is secret"):
            players.odds("strike", **asked)


def checked(tmp_path, page):
    files = {"content/rules.yaml": RULES, "content/index.md": f"# Fen\n\n{page}"}
    return run("check", project(tmp_path, files))


def test_a_claim_ranges_over_a_catalogue(tmp_path):
    claim = "```claim\ntext: Safe.\nrule: strike\nwith: {by: beasts, at.hp: %d}\n"
    claim += "never: at.hp == 0\n```\n"
    # The bear deals at most 4 + 5.
    true = checked(tmp_path / "true", claim % 10)
    assert true.exit_code == 0, true.output
    false = checked(tmp_path / "false", claim % 9)
    assert false.exit_code == 1
    assert "by=beasts.bear" in false.output


def test_a_catalogue_in_rows_says_which_input_it_is_for(tmp_path):
    block = "```odds\nrule: strike\nof: at.hp\nrows: beasts\n%s```\n"
    assert "could be given for by or at" in checked(tmp_path / "two", block % "").output
    assert checked(tmp_path / "one", block % "with: {by: beasts.wolf}\n").exit_code == 0


def test_a_campaign_takes_entries_and_play_writes_them_by_name(tmp_path):
    campaign = """
        title: Mire
        cast:
          ada: {type: hunter, name: Ada, pets: [beasts.wolf, beasts.wyrm]}
          grey: {like: beasts.wolf, name: Old Grey}
          worm: beasts.wyrm
        sessions:
          - events:
              - {rule: strike, with: {by: beasts.wolf, at: ada}, dice: [1]}
        """
    files = {"content/rules.yaml": RULES, "content/campaigns/mire.yaml": campaign}
    folder, file = project(tmp_path, files), "content/campaigns/mire.yaml"
    played = run(f"play {file} strike by=beasts.wolf at=grey --dice 2", folder)
    assert played.exit_code == 0, played.output
    assert "by: beasts.wolf" in (folder / file).read_text()
    state = json.loads(run(f"state {file} --json", folder).stdout)
    assert [state["cast"][name]["hp"] for name in ("ada", "grey", "worm")] == [2, 2, 20]
    assert state["secret"] == ["ada.pets.wyrm", "worm"]
