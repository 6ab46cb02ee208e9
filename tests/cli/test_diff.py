"""`rulewright diff`."""

import re
import subprocess

import pytest

from helpers import project, run

RULES = """\
values: {target: 7}
records:
  hero:
    fields: {wins: {type: 0.., default: 0}}
rules:
  dare:
    inputs: {hero: hero}
    steps: [total = 2d6]
    outcomes:
      win: {when: total >= target, then: [hero.wins += 1]}
      loss:
  flip:
    steps: [die = d100]
    outcomes: {rare: {when: die <= target}, usual: }
"""
PAGE = """\
# Dares

You need `calc: target`.

```example
title: Just enough
rule: dare
dice: [3, 4]
expect: {outcome: win}
```

```claim
text: Seven wins.
rule: dare
given: total == 7
always: outcome == "win"
```

!!! secret
    The dragon needs `calc: target + 1000`.
"""
CAMPAIGN = """\
cast: {al: {type: hero}}
sessions:
  - title: Opening
    events:
      - {rule: dare, with: {hero: al}, dice: [3, 4]}
      - {rule: dare, with: {hero: al}, dice: [6, 6]}
  - title: Hidden
    secret: true
    events:
      - {rule: dare, with: {hero: al}, dice: [1, 6]}
"""


def git(folder, *arguments):
    named = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *named, *arguments], cwd=folder, check=True, capture_output=True)


def everything_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def folder(tmp_path):
    files = {"rules.yaml": RULES, "index.md": PAGE, "campaigns/c.yaml": CAMPAIGN}
    project(tmp_path / "book", {f"content/{name}": text for name, text in files.items()})
    for step in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(tmp_path, *step)
    return tmp_path / "book"


def raise_the_target(folder):
    (folder / "content/rules.yaml").write_text(RULES.replace("target: 7", "target: 8"))


def test_an_edit_is_compared_with_the_last_commit_and_nothing_is_touched(folder):
    assert run("diff", folder).output == "Nothing changes.\n"
    raise_the_target(folder)
    before = everything_in(folder.parent)
    text = run("diff", folder).output
    assert everything_in(folder.parent) == before
    # 21 and 15 of 36 rolls.
    assert re.search(r"(?s)win +58\.3% +41\.7% +−16\.7%.*rare +7% +8% +\+1%", text)
    assert "content/index.md:6: example “Just enough” broke" in text
    assert "claim “Seven wins.” broke" in text
    assert "c.yaml:5: Opening" in text
    assert "c.yaml:6" not in text


def test_a_named_revision_and_a_house_rule_give_the_same_diff(folder):
    house_rule = run("diff --set target=8", folder).output
    raise_the_target(folder)
    git(folder, "commit", "-am", "Raise the target")
    assert "target: 7 → 8" in house_rule
    assert run("diff HEAD~1", folder).output == house_rule


def test_secrets_show_only_for_the_gm(folder):
    players, gm = (run(f"diff --set target=8 {flag}", folder).output for flag in ("", "--gm"))
    assert [(word in players, word in gm) for word in ("1008", "Hidden")] == [(False, True)] * 2


def test_the_markdown_is_a_page_that_passes_its_checks(folder):
    errata = run("diff --set target=8 --markdown", folder).stdout
    assert "| win | 58.3% | 41.7% | −16.7% |" in errata
    (folder / "content/errata.md").write_text(errata, encoding="utf-8")
    assert run("check", folder).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [("nowhere", 'no revision "nowhere"'), ("--set traget=8", 'Did you mean "target"?')],
)
def test_a_wrong_comparison(arguments, said, folder):
    result = run(f"diff {arguments}", folder)
    assert (result.exit_code, said in result.stderr) == (1, True)


def test_rules_that_were_broken_at_the_revision_are_named_by_it(folder):
    (folder / "content/rules.yaml").write_text(RULES.replace("2d6", "2d"))
    git(folder, "commit", "-am", "Break")
    raise_the_target(folder)
    assert run("diff", folder).stderr.startswith("HEAD:content/rules.yaml:8:")
