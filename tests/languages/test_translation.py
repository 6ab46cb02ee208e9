import pytest

from helpers import run, write
from languages.speaking import in_language, read
from pages.rendering import everything_staged
from rulewright.project.build.checking import check_project

ORIGINAL = """
values: {target: 7}
scales: {light: [dark, bright]}
records:
  foe:
    fields:
      name: text
      kind: text
      lamp: light
      notes: {type: text, label: For the GM, secret: true}
catalogues:
  foes: {record: foe, from: foes.csv}
rules:
  venture:
    text: >
      Roll, and
      hope.
    inputs: {lamp: {type: light, default: dark}}
    steps:
      - total = 2d6 + rank(lamp)
      - if: total > 0
        then: [{say: "It is {lamp}."}]
    outcomes:
      through: {when: total >= target}
      lost: {text: "You are lost."}
  meet:
    steps: [heard = sounds()]
    outcomes:
      fight: {when: 'heard.outcome == "Claws" and foes.ghoul.kind == "undead"'}
      calm:
tables:
  sounds: {roll: d4, rows: {1: Claws, 2-4: Water}}
"""
FILES = {
    "original/rules.yaml": ORIGINAL,
    "original/foes.csv": "name,kind,lamp,For the GM\nGhoul,undead,dark,Hates salt\n",
    "content/index.md": """
    # T

    ```rule
    name: venture
    ```

    ```example
    rule: venture
    dice: [1, 2]
    ```

    ```catalogue
    name: foes
    show: entries
    ```

    ```table
    name: sounds
    ```
    """,
}
TEXTS = """
  ? >
    Roll,
    and hope.
  : Würfle und hoffe.
  It is {lamp}.: Es ist {lamp}.
  Dark: Dunkel
  dark: finster
  Lost: Verirrt
  You are lost.: Du irrst umher.
  Water: Wasser
  Ghoul: Ghul
  Lamp: Lampe
  For the GM: Für die SL
  Hates salt: MARKER
"""


def translated(folder, texts=TEXTS):
    rules = f"extends: ../original\ntranslate:{texts}"
    return in_language(folder, "de", {**FILES, "content/rules.yaml": rules})


def test_texts_labels_and_narration_are_replaced(tmp_path):
    text = read(translated(tmp_path))[0]
    wanted = ["Würfle und hoffe.", "Es ist finster.", "Verirrt", "Du irrst umher.", "Wasser"]
    assert [each for each in (*wanted, "Ghul", "Lampe", "Dunkel") if each not in text] == []
    assert [each for each in ("Lost", "Dark", "Ghoul", "MARKER", "salt") if each in text] == []


def test_the_numbers_are_the_originals(tmp_path):
    translated(tmp_path)
    assert "13/18" in run("odds venture", tmp_path).output
    write(tmp_path, {"original/rules.yaml": ORIGINAL.replace("target: 7", "target: 13")})
    assert "1/36" in run("odds venture", tmp_path).output


def test_words_that_a_rule_looks_for_stay(tmp_path):
    translated(tmp_path, "\n  Claws: Krallen\n  undead: untot\n")
    assert "1/4" in run("odds meet", tmp_path).output
    assert sum("stays as it is" in each for each in read(tmp_path)[1]) == 2


def test_stale_and_missing_texts_are_told_of(tmp_path):
    said = run("check", translated(tmp_path, "\n  You are lost!: Du irrst.\n  Water:\n")).output
    assert 'rules.yaml:3:3: warning: the game has no text "You are lost!"' in said
    assert 'Did you mean "You are lost."?' in said
    assert "texts have no translation" in said


def test_a_translation_can_be_extended_and_keeps_secrets(tmp_path):
    translated(tmp_path)
    write(tmp_path, {"content/hack/rules.yaml": "extends: ..\ntranslate: {Lost: Verloren}\n"})
    said = run("roll venture --game hack --dice 1,1", tmp_path).output
    assert "Verloren: Du irrst umher." in said
    assert "MARKER" not in everything_staged(check_project(tmp_path, pdfs=False))
    assert "MARKER" in everything_staged(check_project(tmp_path, pdfs=False, gm=True))


@pytest.mark.parametrize("text", ["Es ist {lampe}.", "[Es ist]", "{a: b}"])
def test_a_fault_is_at_the_translators_line(tmp_path, text):
    result = run("check", translated(tmp_path, f"\n  It is {{lamp}}.: {text}\n"))
    assert result.exit_code == 1
    assert result.output.startswith("content/rules.yaml:3:")
