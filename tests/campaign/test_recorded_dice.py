"""A recorded die stays with what it was rolled for, or the replay stops at its line."""

import json
import random
import shutil

import pytest
import yaml

from campaign.harbour import FILE, FIRST_EVENT_LINE, cast_of, harbour, problems_of, with_events
from helpers import CHECKOUT, run, write
from rulewright.campaign.event_writing import TypedCall
from rulewright.campaign.recording import Addition, record
from rulewright.campaign.replay.events import load_campaign
from rulewright.engine.interpret.trace import Said
from rulewright.game.load import load_game
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems

SPINDRIFT = """
cast:
  ilsa:
    type: character
    name: Ilsa
    bonds:
      tobin: {subject: Tobin, rating: 10, ticks: 1}
      guild: {subject: The Guild, rating: 10, crosses: 1}
sessions:
  - events:
      - set: {ilsa.bonds.tobin.crosses: 0, ilsa.bonds.guild.ticks: 1}
"""


def test_a_correction_that_moves_the_seasons_roll_to_another_bond_stops_there(tmp_path):
    shutil.copy(CHECKOUT / "content/spindrift/rules.yaml", write(tmp_path, {FILE: ""}) / "content")
    write(tmp_path, {FILE: SPINDRIFT})
    assert run(f"play {FILE} close_season bonds=ilsa.bonds --dice 15", tmp_path).exit_code == 0
    text = (tmp_path / FILE).read_text()
    assert "        dice: {tobin: 15}" in text.splitlines()
    # Now Tobin's marks cancel and the Guild's don't, so there is still one roll.
    corrected = text.replace("tobin.crosses: 0", "tobin.crosses: 1")
    write(tmp_path, {FILE: corrected.replace("guild.ticks: 1", "guild.ticks: 0")})
    result = run(f"state {FILE}", tmp_path)
    line = text.splitlines().index("        dice: {tobin: 15}") + 1
    assert result.exit_code == 1
    assert f'coast.yaml:{line}:15: the rule rolls a d20 for "guild"' in result.output


SEASON = "- {rule: season, with: {bonds: ilsa.bonds}, dice: %s}\n"


def ratings(folder):
    return {name: bond["rating"] for name, bond in cast_of(folder)["ilsa"]["bonds"].items()}


def test_a_plain_list_means_what_it_did_and_the_warning_gives_its_labels(tmp_path):
    harbour(tmp_path, with_events(SEASON % "[11, 10]"))
    assert ratings(tmp_path) == {"tobin": 13, "guild": 2}
    (warning,) = problems_of(tmp_path)
    assert (warning.severity, warning.where.line) == ("warning", FIRST_EVENT_LINE)
    assert warning.fix.endswith("dice: {tobin: 11, guild: 10}")
    assert warning.message in run(f"state {FILE}", tmp_path).stderr


def test_labelled_dice_fall_alike_in_any_order(tmp_path):
    harbour(tmp_path, with_events(SEASON % "{guild: 10, tobin: 11}"))
    assert (ratings(tmp_path), problems_of(tmp_path)) == ({"tobin": 13, "guild": 2}, [])


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ("{tobin: 1}", 'a d20 for "guild", and none is recorded'),
        ("{}", 'a d20 for "tobin", and none is recorded'),
        ("{tobin: 1, guild: }", 'another d20 for "guild"'),
        ("{tobin: 1, guild: 2, odo: 3}", '3 was rolled for "odo"'),
        ("{tobin: [1, 4], guild: 2}", '4 was rolled for "tobin"'),
        ("{tobin: 21, guild: 2}", "21"),
        ("{tobin: {a: 1}, guild: 2}", "expected"),
    ],
)
def test_a_missing_or_spare_die_stops_at_its_line(tmp_path, dice, message):
    (problem,) = problems_of(harbour(tmp_path, with_events(SEASON % dice)))
    assert (problem.severity, problem.where.line) == ("error", FIRST_EVENT_LINE)
    assert message in problem.message


class RandomRule:
    """Each roll says which step it is and whom it is for, so the test needs no labels."""

    def __init__(self, chance):
        self.chance, self.rolls, self.helpers = chance, 0, {}
        self.steps = self.block(["one", "two"], depth=0)

    def block(self, bonds, depth):
        count = self.chance.randint(1, 2)
        return [step for _ in range(count) for step in self.step(bonds, depth)]

    def step(self, bonds, depth):
        pick, bond = self.chance.choice, self.chance.choice(bonds)
        self.rolls += 1
        name = f"v{self.rolls}"
        kinds = ["roll", "pool", *["if", "else", "for", "call", "pick", "luck"] * (depth < 2)]
        kind = pick(kinds)
        test = f"{bond}.n {pick(['> 0', '== 0', '> 1'])}"
        inner = lambda bonds=bonds: self.block(bonds, depth + 1)  # noqa: E731
        if kind in ("roll", "pool"):
            dice, said = "d6", {"say": f"{name} {{{bond}.name}} {{{name}}}"}
            if kind == "roll":
                return [f"{name} = {dice}", said]
            return [{"if": f"{bond}.n > 0", "then": [f"{name} = sum(({bond}.n)d6)", said]}]
        if kind == "if":
            return [{"if": test, "then": inner()}]
        if kind == "else":
            return [{"if": test, "then": inner(), "else": inner()}]
        if kind == "luck":
            rolled = [f"{name} = d6", {"say": f"{name} {{{name}}}"}]
            return [*rolled, {"if": f"{name} > 2 + {bond}.n", "then": inner()}]
        if kind == "for" and "one" in bonds:
            return [{"for": name, "in": "all", "do": inner([name])}]
        if kind == "pick":
            choices = [f"{pick(bonds)} if {test} else {pick(bonds)}"]
            if "one" in bonds:
                choices += ["all[id]", f'all[id if {test} else "a"]', f"all[{bond}.other]"]
            return [f"{name} = {pick(choices)}", *inner([name])]
        self.helpers[f"{name}_rule"] = {"inputs": {"own": "bond"}, "steps": inner(["own"])}
        return [f"{name}_rule(own={bond})"]

    def game(self):
        inputs = {"one": "bond", "two": "bond", "all": {"list": "bond"}, "id": "text"}
        records = {
            "bond": {"fields": {"name": "text", "other": "text", "n": "0..2"}},
            "hero": {"fields": {"bonds": {"list": "bond"}}},
        }
        rules = {"main": {"inputs": inputs, "steps": self.steps}} | self.helpers
        return json.dumps({"records": records, "rules": rules})


def random_cast(chance):
    bonds = {
        name: {"name": name, "other": chance.choice("abc"), "n": chance.randint(0, 2)}
        for name in chance.sample("abc", 3)
    }
    return {"al": {"type": "hero", "bonds": bonds}}


def what_each_roll_was_for(campaign):
    return sorted(s.text for s in campaign.moments[0].resolution.trace if isinstance(s, Said))


def test_no_change_to_the_past_moves_a_die_of_a_random_rule(tmp_path):
    file, kept, stopped = tmp_path / FILE, 0, 0
    inputs = {"one": "al.bonds.a", "two": "al.bonds.b", "all": "al.bonds", "id": "c"}
    inputs = {name: Node.typed(path) for name, path in inputs.items()}
    for seed in range(80):
        chance, problems = random.Random(seed), Problems()
        start = yaml.safe_dump({"cast": random_cast(chance)}, sort_keys=False)
        write(tmp_path, {"content/rules.yaml": RandomRule(chance).game(), FILE: start})
        game = load_game(tmp_path / "content/rules.yaml", problems)
        assert game, list(problems)
        _, played = record(
            file, game, Addition(call=TypedCall(Node.typed("main"), inputs, seed=seed))
        )
        written = yaml.safe_load(file.read_text())
        # The dice must hold by themselves.
        written["sessions"][0]["events"][0].pop("expect", None)
        for _ in range(8):
            file.write_text(json.dumps(written | {"cast": random_cast(chance)}))
            if other := load_campaign(file, game, Problems()):
                assert what_each_roll_was_for(other) == what_each_roll_was_for(played), seed
            kept, stopped = kept + bool(other), stopped + (not other)
    assert min(kept, stopped) > 100


@pytest.mark.parametrize(
    "game", sorted(CHECKOUT.glob("content/*/campaigns")), ids=lambda p: p.parent.name
)
def test_no_shipped_campaign_has_dice_that_could_shift(game):
    problems = Problems()
    rules = load_game(game.parent / "rules.yaml", Problems())
    assert all(load_campaign(file, rules, problems) for file in game.glob("*.yaml"))
    assert list(problems) == []
