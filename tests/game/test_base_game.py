"""A game that extends another."""

import json
import subprocess
from fractions import Fraction

import pytest

from helpers import project, run, write
from pages.rendering import checked, html_of, messages
from rulewright.game.load import game_at
from rulewright.project.settings import open_project
from rulewright.project.sources import open_caches
from rulewright.support.problems import Problems, RulewrightError

CORE = """
    title: Core
    explode_limit: 3
    values:
      target: 4
      cost: {low: 1, high: {day: 2, night: 3}}
    scales:
      mood: [glum, glad]
    records:
      hero:
        label: Hero
        fields:
          grit: {type: 0..3, default: 1, label: Sand}
          fear: {type: text, secret: true}
          mood: {type: mood, default: glad}
        require: [{require: grit < 3}]
    catalogues:
      folk: {record: hero, items: {ann: {}}}
    rules:
      luck:
        steps: [die = d6]
      dare:
        inputs: {hero: hero}
        steps: [total = luck().die + hero.grit - cost.low]
        outcomes: {win: {when: total >= target}, loss: }
    tables:
      omens: {rows: [Crows., Rain.]}
    glossary:
      Grit: Nerve.
"""


def games(folder, **rules):
    files = {f"content/{name}/rules.yaml": text for name, text in ({"core": CORE} | rules).items()}
    return project(folder, files) / "content"


def chance_to_win(content, name):
    result = run(["odds", "dare", "--game", content / name, "--json"], content)
    return Fraction(json.loads(result.stdout)["odds"][0]["chance"])


def test_values_and_fields_merge_and_the_rest_is_replaced(tmp_path):
    hack = """
        extends: ../core
        without: [tables.omens, records.hero.mood]
        values: {cost: {high: {night: 9}}, extra: 1}
        scales: {mood: [wan, red]}
        records:
          hero: {fields: {grit: {default: 2}, fear: markdown, air: flag}}
        catalogues:
          folk: {record: hero, items: {bob: {air: true}}}
        glossary: {grit: Stones.}
    """
    game = game_at(games(tmp_path, hack=hack) / "hack")
    cost = {"low": 1, "high": {"day": 2, "night": 9}}
    assert game.values == {"target": 4, "cost": cost, "extra": 1}
    hero = game.records["hero"]
    grit, fear, _ = hero.fields.values()
    assert (list(hero.fields), hero.label) == (["grit", "fear", "air"], "Hero")
    assert (grit.default, grit.label, grit.type.declaration) == (2, "Sand", "0..3")
    assert (fear.secret, fear.type.declaration) == (True, "markdown")
    assert (game.scales["mood"].words, game.tables) == (("wan", "red"), {})
    assert (list(game.catalogues["folk"].entries), list(game.glossary)) == (["bob"], ["grit"])
    assert (game.title, game.explode_limit, len(game.requirements["hero"])) == ("hack", 3, 1)


def test_the_bases_rules_call_those_that_replace_its_own_down_a_chain(tmp_path):
    hack = "extends: ../core\nrules: {luck: {steps: [die = d10]}}"
    content = games(tmp_path, hack=hack, harder="extends: ../hack/\nvalues: {target: 9}")
    chances = [chance_to_win(content, name) for name in ("core", "hack", "harder")]
    assert chances == [Fraction(3, 6), Fraction(7, 10), Fraction(2, 10)]


def test_a_catalogues_file_is_beside_the_rules_that_name_it(tmp_path):
    core = CORE.replace("items: {ann: {}}", "from: folk.csv")
    content = games(tmp_path, core=core, hack="extends: ../core")
    write(content, {"core/folk.csv": "id,grit\nann,2\n", "hack/folk.csv": "id,grit\nbob,1\n"})
    assert list(game_at(content / "hack").catalogues["folk"].entries) == ["ann"]


def test_what_is_dropped_and_written_again_starts_afresh(tmp_path):
    hack = "extends: ../core\nwithout: values.cost\nvalues: {cost: {low: 0}}"
    assert game_at(games(tmp_path, hack=hack) / "hack").values["cost"] == {"low": 0}


@pytest.mark.parametrize(
    ("hack", "said"),
    [
        ("extends: ../hack", "may not extend itself: hack → hack"),
        ("extends: ../other", "may not extend itself: hack → other → hack"),
        ("extends: ../../..", "outside the project"),
        ("extends: core", 'Did you mean "../core"?'),
        ("extends: " + "x" * 300, "not the name of a game"),
        ("extends: [../core, ../other]", "only one other"),
        ("without: [rules.luck]", "extends no other"),
        ("extends: ../core\nwithout: [luck]", 'Did you mean "rules.luck"?'),
        ("extends: ../core\nwithout: [rules.lack]", 'Did you mean "luck"?'),
        ("extends: ../core\nwithout: [values.target.x]", 'has no "values.target.x"'),
        ("extends: ../core\nwithout: [rules.dare.steps]", "can be dropped alone"),
        ("extends: ../core\nvalues: {target: high}", 'found in "hack", which extends this game'),
    ],
)
def test_a_slip_has_one_message(tmp_path, hack, said):
    content = games(tmp_path, hack=hack, other="extends: ../hack")
    with pytest.raises(RulewrightError) as raised:
        game_at(content / "hack")
    assert len(raised.value.problems) == 1 and said in str(raised.value)


@pytest.mark.parametrize(
    "name", ["rules.luck", "values.target", "scales.mood", "records.hero", "records.hero.grit"]
)
def test_dropping_what_is_still_used_is_blamed_on_without(tmp_path, name):
    with pytest.raises(RulewrightError) as raised:
        game_at(games(tmp_path, hack=f"extends: ../core\nwithout: [{name}]") / "hack")
    for problem in raised.value.problems:
        assert (problem.where.source.path.parent.name, problem.where.line) == ("hack", 2)
        assert problem.message.startswith(f"{name} is dropped, but is still used at ")


def test_a_warning_about_the_base_comes_once_and_one_reader_is_enough(tmp_path):
    core = CORE.replace("target: 4", "target: 4\n      idle: 1\n      for_hacks: 1")
    core = core.replace("loss: }", "loss: , never: }")
    files = {"index.md": "Home.", "core/rules.yaml": core, "a/rules.yaml": "extends: ../core"}
    files["b/rules.yaml"] = """
        extends: ../core
        rules: {dare: {steps: [x = for_hacks]}}
    """
    assert [each.split(": ")[1] for each in messages(checked(tmp_path, files))] == [
        'nothing reads the value "idle"',
        'the outcome "never" can never happen',
    ]


def test_an_edit_to_the_base_reaches_the_cache_and_diff(tmp_path):
    content = games(tmp_path, hack="title: Hack\nextends: ../core")
    write(content, {"index.md": "Home.", "hack/index.md": "Aim for `calc: target`."})
    caches = open_caches(open_project(tmp_path, Problems()), False)
    assert ">4<" in html_of(checked(tmp_path, {}, caches=caches), "hack/index.md")
    commit = ["-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "First"]
    for arguments in (["init", "-q"], ["add", "."], commit):
        subprocess.run(["git", *arguments], cwd=tmp_path, check=True)
    write(content, {"core/rules.yaml": CORE.replace("target: 4", "target: 6")})
    assert ">6<" in html_of(checked(tmp_path, {}, caches=caches), "hack/index.md")
    report = run("diff --game hack", tmp_path).output
    assert "50%" in report and "16.7%" in report
