"""`rulewright schema` and `export`."""

import json
from fractions import Fraction

import jsonschema
import pytest
import yaml

from helpers import CASES, CHECKOUT, project, run

RULES = sorted([*CHECKOUT.glob("content/*/rules.yaml"), *CASES.glob("*/rules.yaml")])
CAMPAIGNS = sorted(CHECKOUT.glob("content/*/campaigns/*.yaml"))


@pytest.fixture(scope="module")
def schemas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("schemas")
    assert run("schema", folder).exit_code == 0
    return {file.stem: json.loads(file.read_bytes()) for file in folder.glob("schemas/*.json")}


def as_an_editor_sees(text):
    return json.loads(json.dumps(yaml.safe_load(text), default=str))


@pytest.mark.parametrize("file", RULES + CAMPAIGNS, ids=lambda file: "/".join(file.parts[-3:]))
def test_shipped_files_fit_their_schema(file, schemas):
    schema = schemas["rules" if file in RULES else "campaign"]
    jsonschema.validate(as_an_editor_sees(file.read_bytes()), schema)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rules", "rules: {a: {steps: [{if: x, than: []}]}}"),
        ("rules", "records: {a: {fields: {b: {type: text, secrte: true}}}}"),
        ("campaign", "sessions: [{events: [{rule: a, dcie: [1]}]}]"),
    ],
)
def test_a_misspelt_key_does_not_fit(name, text, schemas):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(as_an_editor_sees(text), schemas[name])


def test_the_schema_knows_secret_entries_and_labelled_dice(schemas):
    text = """
        cast: {al: {type: hero, bonds: {bo: {secret: true}}}}
        sessions: [{events: [{rule: a, dice: {bo: 3, cy: [1, 2]}, public: [al.name]}]}]
    """
    schema = schemas["campaign"]
    jsonschema.validate(as_an_editor_sees(text), schema)
    value = schema["properties"]["cast"]["additionalProperties"]["additionalProperties"]
    assert "secret" in schema["definitions"][value["$ref"].split("/")[-1]]["properties"]


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from keys_in(part)


def test_every_key_is_described(schemas):
    described = [(name, bool(key.get("description"))) for name, key in keys_in(schemas)]
    assert ("explode_limit", True) in described
    assert [name for name, has_one in described if not has_one] == []


def test_export(tmp_path):
    rules = """
        values: {target: 5}
        tables: {omens: {roll: 2d6, rows: {2-6: Rain, 7+: Sun}}}
        rules:
          dare:
            inputs: {skill: 0..2}
            steps: [{require: skill > 0, message: Untrained.}, total = d6 + skill]
            outcomes: {win: {when: total >= target}, loss: }
    """
    project(tmp_path, {"content/rules.yaml": rules})
    assert run("export --set target=6 -o out/game.json", tmp_path).output == ""
    game = json.loads((tmp_path / "out/game.json").read_bytes())
    assert [row["chance"] for row in game["tables"]["omens"]["rows"]] == ["5/12", "7/12"]
    untrained, *trained = game["rules"]["dare"]["odds"]
    assert untrained["refused"] == "Untrained."
    assert [case["odds"][0]["chance"] for case in trained] == ["1/3", "1/2"]


@pytest.mark.parametrize("name", ["bound", "ideals"])
def test_a_shipped_game_exports(name):
    rules = json.loads(run(["export", "--game", name]).stdout)["rules"].values()
    tables = [case["odds"] for rule in rules for case in rule["odds"] if "odds" in case]
    assert {sum(Fraction(row["chance"]) for row in table) for table in tables} == {1}
