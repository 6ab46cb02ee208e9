"""`check --prose`, and what `diff` says of sentences and pages."""

import itertools
import json
import random
import subprocess

import pytest

from helpers import project, run, write

RULES = """
values:
  target: 7
  base_warmth: 6
  grades: {steep: 9, sheer: 11}
  fall_harm: d6
records:
  beast:
    fields:
      name: text
      hp: {type: number, label: Hit Points}
      armour: number
      bite: dice
catalogues:
  beasts:
    record: beast
    items:
      wolf: {name: Wolf, hp: 6, armour: 1, bite: 1d6}
      winter_wolf: {name: Winter Wolf, hp: 14, armour: 2, bite: 2d6}
      wight: {name: Wight, hp: 19, armour: 0, bite: d8, secret: true}
"""


def found(folder):
    return json.loads(run("check --prose --json", folder).stdout)["problems"]


def alarms(folder, text, rules=""):
    write(folder, {"page.md": text, **({"rules.yaml": rules} if rules else {})})
    return [each["message"] for each in found(folder)]


def test_an_average_is_wrong_just_when_neither_rounding_gives_it(tmp_path):
    chance, lines, wrong = random.Random(4), [], []
    for number in range(150):
        count, sides, plus = chance.randint(1, 3), chance.choice([4, 6, 8]), chance.randint(0, 5)
        totals = [sum(dice) + plus for dice in itertools.product(range(1, sides + 1), repeat=count)]
        down, up = sum(totals) // len(totals), -(-sum(totals) // len(totals))
        stated = down + chance.randint(-2, 2)
        lines.append(f"It deals {stated} ({count}d{sides} + {plus}) cold damage.\n")
        wrong += [] if stated in (down, up) else [2 * number + 1]
    write(tmp_path, {"page.md": "\n".join(lines)})
    assert [(each["line"], each["column"]) for each in found(tmp_path)] == [(n, 10) for n in wrong]


@pytest.mark.parametrize(
    "text",
    [
        "The troll has 13 (2d8 + 3) of them.",
        "**Hit Points** 31 (2d8+3)",
        "*Hit:* **13** (2d8&nbsp;+&nbsp;3)",
        "Bite — 13 (2d8 + 3)",
        "> - It takes 13\n>   (2d8 + 3) damage.",
        "It has 13 hit points (2d8 + 3).",
        "Roll 2d8 + 3 (average 13).",
        "Trefferpunkte 13 (2W8 + 3)",
        "It takes 13 (`dice: 2d8+3`) damage.",
        "It takes 13 (2d12 − 1 + 0) damage.",
        "| Foe | HP |\n|---|---|\n| Troll | 31 (2d8 + 3) |",
        "<p><b>Hit Points</b> 13 (2d8 + 3)</p>",
        "It takes 12.5 (2d8 + 3) damage.",
    ],
)
def test_a_wrong_average_however_it_is_typed(tmp_path, text):
    (message,) = alarms(tmp_path, text)
    assert " is 12, not " in message


@pytest.mark.parametrize(
    "text",
    [
        "The flame grows at levels 6 (2d8), 11 (3d8), and 16 (4d8).",
        "Claw +5 (1d6 + 3), bite -1 (1d4 + 1).",
        "Attacks: 2 (1d6 + 1)",
        "It wakes on 1-2 (1d6), or 1 in 6 (1d6).",
        "Might 12 (3d6)",
        "Ilsa rolls 9 (2d6) damage.",
        "It takes 1 (1d4 - 3) damage, 4.5 (1d8) damage or 1,050 (3d6 × 100) damage.",
        "hp 16 (2d10 + 1)",
        "It takes 12 (4d6kh3) damage, or 5 (9999d0) damage.",
        "It takes `13 (2d8 + 3)` or ~~13 (2d8 + 3)~~ damage. <!-- 13 (2d8 + 3) damage -->",
        "```\nIt takes 13 (2d8 + 3) damage.\n```",
        "It takes 13 (2d8 + 3)\ndamage. <!-- as written -->",
        "<!-- as written: it is tougher than most -->\n\n- Hit Points 31 (2d8)\n- Hit: 9 (1d4)",
        "It takes 13 (2d8 + 3) damage. %% as written %%",
        "---\nas_written: true\n---\nIt takes 13 (2d8 + 3) damage.",
        "<!-- rulewright example\nrule: x\n-->\nHit: 13 (2d8 + 3)\n<!-- /rulewright -->",
    ],
)
def test_what_is_no_wrong_average(tmp_path, text):
    assert alarms(tmp_path, text) == []


def test_a_mark_covers_only_its_own_place(tmp_path):
    text = """
    <!-- as written -->
    Hit: 13 (2d8 + 3)

    Hit: 14 (2d8 + 3), and `<!-- as written -->` is only code.

    | Foe | HP |
    |---|---|
    | Troll | 15 (2d8 + 3) <!-- as written --> |
    | Ogre | 16 (2d8 + 3) |
    """
    assert [message[-2:] for message in alarms(tmp_path, text)] == ["14", "16"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Roll against a target of 8.", "target is 7, not 8"),
        ("Your **base warmth** is 5.", "base_warmth is 6, not 5"),
        ("You start with 5 base warmth.", "base_warmth is 6, not 5"),
        ("A steep grade (8) is common.", "grades.steep is 9, not 8"),
        ("Fall harm: 1d8", "fall_harm is d6, not 1d8"),
        ("A wolf has 8 hit points.", "beasts.wolf.hp is 6, not 8"),
        (
            "The winter wolf has 14 hit points and armour 3.",
            "beasts.winter_wolf.armour is 2, not 3",
        ),
        ("The [[Wolf]]’s bite is 1d8.", "beasts.wolf.bite is 1d6, not 1d8"),
        ("## Wolf\n\n**Armour** 1\n**Hit Points** 9", "beasts.wolf.hp is 6, not 9"),
        ("| Beast | Hit Points |\n|---|---|\n| Wolf | 9 |", "beasts.wolf.hp is 6, not 9"),
    ],
)
def test_a_typed_number_that_the_rules_have_otherwise(tmp_path, text, message):
    assert alarms(tmp_path, text, RULES) == [message]


def test_numbers_that_state_nothing_or_are_right(tmp_path):
    sentences = [
        "The target is 7, fall harm is 1d6, and a wolf has 6 hit points.",
        "Aim at target 2.",
        "In that case the target is 9.",
        "You may target 2 creatures.",
        "The target is 10 feet away.",
        "If the target is 9, you need luck.",
        "For example, take a target of 9.",
        "Base warmth is 2 higher in summer.",
        "The wolf loses 3 hit points.",
        "The wolf has 2 hit points left.",
        "A dire wolf has 20 hit points.",
        "The target is `calc: target` or <!-- calc: target + 1 -->8<!-- /calc -->.",
        "## Wolf\n\nIt regains 2 hit points each night.",
    ]
    assert alarms(tmp_path, "\n\n".join(sentences), RULES) == []


def test_the_calc_that_is_offered_works(tmp_path):
    folder = project(tmp_path, {"content/rules.yaml": RULES, "content/index.md": "Wolf: 8 hp"})
    (fix,) = (each["fix"] for each in found(folder) if each["path"].endswith(".md"))
    assert "not 8" not in run("check", folder).output
    write(folder, {"content/index.md": f"Wolf: `{fix.split('`')[1]}` hp"})
    assert [each for each in found(folder) if each["path"].endswith(".md")] == []


GAP = "this table has a gap: no row for a roll of 4"
HTML = "<table>\n<tr><th>d6<th>Sky\n<tr><td>1-3</td><td>Snow</td>\n<tr><td>5-6<td>Sun\n</table>"
ROWS = "\n|---|---|\n| 1–3 | Snow |\n| **5–6** | Sun |"


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        (f"| d6 | Sky |{ROWS}", [GAP]),
        (f"Roll a d6:\n\n| Roll | Sky |{ROWS}", [GAP]),
        (HTML, [GAP]),
        (
            f"| d6 | Sky |{ROWS}\n| 3-4 | {{fog}} |",
            ["this row overlaps the one on line 3, on a roll of 3"],
        ),
        (f"<!-- as written -->\n| d6 | Sky |{ROWS}", []),
        (f"Roll a d6 and add your rank:\n\n| Roll | Sky |{ROWS}", []),
        (f"Roll a d6:\n\n| Level | Sky |{ROWS}", []),
        (f"| d6 | Sky |{ROWS}\n| `calc: 4` | Fog |", []),
        ("| d10 | Sky |\n|---|---|\n| 0 | Fog |\n| 1-9 | Sun |", []),
        ("| d20 | Luck |\n|---|---|\n| 1 | Fumble |\n| 20 | Triumph |", []),
    ],
)
def test_dice_tables(tmp_path, text, messages):
    assert alarms(tmp_path, text) == messages


def test_a_table_that_the_build_checks_is_reported_once(tmp_path):
    folder = project(tmp_path, {"content/index.md": f"| d6 | Sky |{ROWS}\n\n{HTML}"})
    places = [(each["line"], each["severity"]) for each in found(folder)]
    assert places == [(1, "error"), (7, "warning")]


def test_any_folder_of_markdown(tmp_path):
    wrong = b"\xef\xbb\xbf# Troll\r\n\r\nHit: 13 (2d8 + 3) [dead](link.md)\r\n"
    names = ["docs/a.md", "docs/b.mdx", "node_modules/c.md", "site/d.md"]
    write(tmp_path, {"mkdocs.yml": "site_name: Plain", **dict.fromkeys(names, wrong)})
    result = run("check --prose", tmp_path)
    assert (result.exit_code, result.stdout) == (0, "Read 2 files. Found 2 warnings.\n")
    assert "a.md:3:6: warning" in result.stderr
    assert run("check --prose --strict", tmp_path).exit_code == 1
    (tmp_path / "empty").mkdir()
    assert "no Markdown files" in run("check --prose empty", tmp_path).stderr


def test_diff_lists_old_numbers_and_changed_pages_but_no_secrets(tmp_path):
    pages = {
        "index.md": """
            # Rules

            A week has seven days. Roll 7 to reach <!-- MARKER --> the target. It costs 17 or 7%.

            There are 7 hills. <!-- as written -->

            !!! secret
                MARKER needs 7.
            """,
        "odds.md": "# Odds\n\nYou need `calc: target`.",
        "warmth.md": "# Warmth\n\nYou have `calc: base_warmth`.",
        "lair.md": "---\nsecret: true\n---\n# Lair\n\nMARKER is 7, or `calc: target`.",
        "rules.yaml": RULES,
    }
    folder = project(tmp_path, {f"content/{name}": text for name, text in pages.items()})
    output = run("diff --set target=8", folder).stdout
    assert output[output.index("target was") :].replace("\\", "/").splitlines() == [
        "target was 7, and is 8",
        "  content/index.md:3: Roll 7 to reach the target.",
        "  content/index.md:3: A week has seven days.",
        "",
        "Pages that changed",
        "------------------",
        "content/odds.md",
    ]
    assert run("diff --set target=8 --gm", folder).stdout.count("MARKER") == 2


def test_diff_finds_an_entry_by_its_name_and_its_catalogue_by_its_page(tmp_path):
    files = {
        "content/rules.yaml": RULES,
        "content/index.md": "Wolves aside, 6 is a lot. A wolf falls after 6 wounds. Wight: 19.",
        "content/beasts.md": "# Beasts\n\n```catalogue\nname: beasts\n```",
    }
    folder = project(tmp_path, files)
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*who, "commit", "-m", "First"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    write(folder, {"content/rules.yaml": RULES.replace("hp: 6", "hp: 8").replace("19", "21")})
    output = run("diff", folder).stdout
    assert "index.md:1: A wolf falls after 6 wounds.\n" in output
    assert not any(text in output for text in ("a lot", "ight"))
    assert output.endswith("beasts.md\n")
