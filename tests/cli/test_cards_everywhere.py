"""Cards, open loops and choices, through each command and block."""

import json

import pytest

import rulewright
from figures.showing import block, built, errors, fractions, rows, shown, text
from helpers import project, run

RULES = """\
scales:
  token: [trap, gold]
  suit: [clubs, diamonds, hearts, spades]
records:
  card: {fields: {rank: 2..14, suit: suit}}
  event: {fields: {name: text, harm: {type: 0..3, default: 0}, copies: {type: 1..4, default: 1}}}
  player:
    fields:
      name: text
      hp: {type: 0..20, default: 8}
      bag: {list: token}
      pile: {list: event}
      hand: {list: event}
catalogues:
  cards: {record: card, every: [rank, suit]}
  events:
    record: event
    items:
      ambush: {name: Road Ambush, harm: 2, copies: 2}
      calm: {name: Calm}
      wyrm: {name: MARKER, harm: 3, copies: 2, secret: true}
rules:
  pull:
    inputs: {p: player}
    steps: [{require: count(p.bag) > 0, message: It is empty.}, got = draw(p.bag)]
  travel:
    inputs: {p: player}
    steps: [{require: count(p.pile) > 0, message: It is empty.}, p.hand += draw(p.pile)]
  discard:
    inputs: {p: player}
    aim: card.harm
    steps:
      - {require: count(p.hand) > 0, message: It is empty.}
      - {choose: own, from: p.hand}
      - card = event(harm=own.harm)
      - p.pile += own
      - p.hand -= own
  reshuffle:
    inputs: {p: player}
    steps: [p.pile += p.hand, "p.hand = []"]
  poker:
    steps: ["hand = draw(cards, 5)"]
    outcomes:
      straight_flush: {when: straight(hand.rank) == 5 and matches(hand.suit) == 5}
      other:
  wait:
    inputs: {on: {type: 2..6, default: 6}}
    steps: [rolls = 0, {do: [rolls += 1, die = d6], until: die >= on}]
    outcomes: {six: {when: die == 6}, less: {}}
  push:
    aim: score
    steps:
      - score = sum(d6)
      - {choose: then, from: ["stay", "again"]}
      - {if: then == "again", then: [score = sum(d6)]}
  vault:
    aim: not bold
    steps:
      - {choose: bold, from: [false, true]}
      - opened = bold and d100 == 37 and d100 == 61 and d100 == 12
"""
CAMPAIGN = "content/campaigns/road.yaml"


@pytest.fixture
def folder(tmp_path):
    cast = "cast:\n  ann: {type: player, name: Ann, bag: {gold: 2, trap: 1}, pile: deck(events)}\n"
    return project(
        tmp_path,
        {
            "content/rules.yaml": RULES,
            "content/index.md": "# Road\n",
            "content/campaigns/road.yaml": cast,
        },
    )


def play(folder, words):
    result = run(f"play {CAMPAIGN} {words}", folder)
    assert result.exit_code == 0, result.output
    return result.output


def ann(folder):
    return json.loads(run(f"state {CAMPAIGN} --json", folder).stdout)["cast"]["ann"]


def test_a_pile_is_written_with_its_copies_and_stays_drawn(folder):
    assert ann(folder)["bag"] == ["gold", "gold", "trap"]
    assert list(ann(folder)["pile"]) == ["ambush", "ambush_2", "calm", "wyrm", "wyrm_2"]
    play(folder, "pull p=ann --dice trap")
    assert "the pile holds no trap" in run(f"play {CAMPAIGN} pull p=ann --dice trap", folder).output
    assert "Draw: Road Ambush" in play(folder, "travel p=ann --dice ambush")
    play(folder, "travel p=ann --dice ambush")
    play(folder, "travel p=ann --dice calm")
    assert list(ann(folder)["pile"]) == ["wyrm", "wyrm_2"]
    play(folder, "discard p=ann")
    assert "choices: [ambush]" in (folder / CAMPAIGN).read_text()
    assert list(ann(folder)["hand"]) == ["ambush_2", "calm"]
    play(folder, "reshuffle p=ann")
    assert (len(ann(folder)["pile"]), ann(folder)["hand"]) == (5, {})


@pytest.mark.slow
def test_players_see_open_draws_but_no_copy_of_a_secret_card(folder):
    assert "Hidden" not in play(folder, "pull p=ann --dice gold")
    assert "Hidden" not in play(folder, "travel p=ann --dice calm")
    assert "Hidden" in play(folder, "travel p=ann --dice wyrm_2")
    play(folder, "discard p=ann")
    play(folder, "travel p=ann --dice wyrm")
    play(folder, "reshuffle p=ann")
    assert run("build --no-pdf", folder).exit_code == 0
    pages = "".join(path.read_text() for path in (folder / "build/pages").rglob("*.md"))
    assert "Calm" in pages
    assert "MARKER" not in pages
    assert "wyrm" not in pages.lower()


def test_a_card_that_is_given_twice(folder):
    assert "drawn already" in run("roll poker --dice 2_clubs,2_clubs", folder).output


def test_a_mean_is_one_number(folder):
    assert run("odds wait on=3 --of mean(rolls)", folder).output == "mean 1.5, exactly 3/2\n"
    page = shown(folder / "a", block("odds", "rule: wait", "of: mean(rolls)", "rows: on"), RULES)
    assert rows(page)[0] == ["On", "Rolls (mean)"]
    assert fractions(page) == [["6/5"], ["3/2"], ["2"], ["3"], ["6"]]
    for kind, key in (("explore", "of"), ("chart", "rows")):
        (error,) = errors(
            built(folder / kind, block(kind, "rule: wait", f"{key}: mean(rolls)"), RULES)
        )
        assert "a mean is only one number" in error


def test_an_explorer_takes_a_loop_with_no_limit(tmp_path):
    page = shown(tmp_path, block("explore", "rule: wait", "inputs: {on: 5..6}"), RULES)
    assert fractions(page)[-2:] == [["1/2", "1/2"], ["1", "0"]]


def test_an_example_finds_a_rare_hand(tmp_path):
    page = block("example", "rule: poker", "expect: {outcome: straight_flush}")
    assert "Straight flush" in text(shown(tmp_path, page, RULES))


def test_an_example_finds_rare_dice_for_a_choice_that_is_not_the_best(tmp_path):
    page = block("example", "rule: vault", "choices: [true]", "expect: {opened: true}")
    found = text(shown(tmp_path, page, RULES))
    assert all(face in found for face in ("37", "61", "12"))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            ["rule: vault", "choices: [false]", "expect: {opened: true}"],
            "6: no dice can give opened: true with the choices [false]",
        ),
        (["rule: push", "choices: [sty]"], '5: "sty" is not a choice for "then" here'),
        (["rule: poker", "choices: [stay]"], '5: "poker" asks for no choices'),
    ],
)
def test_choices_that_no_dice_fit(tmp_path, lines, message):
    assert errors(built(tmp_path, block("example", *lines), RULES)) == [message]


def test_a_counterexample_replays_with_its_bad_choice(folder):
    claim = block("claim", "text: T", "rule: push", 'never: then == "stay" and score == 1')
    (folder / "content/index.md").write_text(f"# Road\n\n{claim}")
    lines = map(str.strip, run("check", folder).output.splitlines())
    command = next(line for line in lines if line.startswith("rulewright roll"))
    played = json.loads(run(f"{command.removeprefix('rulewright ')} --json", folder).stdout)
    assert played["values"] == {"score": 1, "then": "stay"}


def test_the_api_and_export(folder):
    game = rulewright.load_game(folder / "content")
    assert game.roll("push", dice=[1], choices="stay").values["score"] == 1
    assert game.roll("push", dice=[1, 2]).choices == ["again"]
    assert json.loads(run("export", folder).stdout)["rules"]["push"]["aim"] == "score"


def test_a_game_keeps_its_own_meaning_for_the_new_names(tmp_path):
    rules = """\
values: {deck: 3, only: 2, subsets: [1, 20]}
records: {straight: {fields: {choose: 0..3}}}
tables: {subsets: {rows: [x, y]}}
rules:
  draw: {inputs: {n: 1..3}, steps: [x = 10 * n + deck]}
  reroll: {steps: [draw = 100, choose = draw + only]}
  deck: {steps: [straight = 1000]}
  only: {steps: [y = 10000]}
  main:
    steps:
      - reroll = reroll().choose + straight(choose=2).choose + subsets().roll
      - choose = draw(n=1).x + reroll + deck().straight + only().y + subsets[2]
"""
    game = rulewright.load_game(project(tmp_path, {"content/rules.yaml": rules}) / "content")
    assert list(game.odds("main", of="choose").chances) == [11138, 11139]


@pytest.mark.slow
def test_a_secret_card_stays_secret_in_a_pile_that_is_a_default(tmp_path):
    rules = RULES.replace("pile: {list: event}", "pile: {list: event, default: deck(events)}")
    cast = """\
cast: {ann: {type: player, name: Ann}}
sessions:
  - events:
      - add: {bo: {type: player, name: Bo}}
      - set: {ann.pile.wyrm.secret: false, ann.pile.wyrm.name: Old Wyrm}
      - set: {ann: {hp: 3}}
"""
    files = {"content/rules.yaml": rules, "content/index.md": "# Road\n", CAMPAIGN: cast}
    assert run("build --no-pdf", project(tmp_path, files)).exit_code == 0
    pages = "".join(path.read_text() for path in (tmp_path / "build/pages").rglob("*.md"))
    assert "Road Ambush" in pages
    assert "Old Wyrm" in pages
    assert "MARKER" not in pages
