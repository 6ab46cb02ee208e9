"""`rulewright new --from FILE.json`, on a small game that is written here in both versions."""

import json
import re
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import pytest
import tinyhtml5

from figures.showing import rows, text
from helpers import run
from pages.rendering import html_of, messages
from rulewright.engine.action import read_action
from rulewright.engine.exact.odds import odds
from rulewright.game.load import game_at
from rulewright.project.build.checking import check_project
from rulewright.source.nodes import Node

ODD = "{x} {{ y }} {: .z} <script>a</script> `calc: 1/0` [[b]] %% c %% [^d] #e: 'f' \"g\" ^h"
BY = "https://creativecommons.org/licenses/by/4.0"


def fen(version):
    is_old = version == "0.0.10"
    mark = ":" if is_old else ">"

    def id_(kind, path):
        return f"fen/{kind}s/{path}" if is_old else f"{kind}:fen/{path}"

    def link(label, kind, path):
        return f"[{label}]({'id' if is_old else 'datasworn'}:{id_(kind, path)})"

    def row(low, high, text, **more):
        ends = {"min": low, "max": high}
        return {"text": text, **more, **(ends if is_old else {"roll": ends if low else None})}

    def oracle(path, dice, *rows, **more):
        name = path.rpartition("/")[2].title()
        return {"_id": id_("oracle", path), "name": name, "dice": dice, "rows": rows, **more}

    def rolls(path=None, count=1, auto=True, duplicates="reroll"):
        target = path and id_("oracle", path)
        return {"oracle": target, "auto": auto, "number_of_rolls": count, "duplicates": duplicates}

    def named(*oracles):
        return {each["name"].lower(): each for each in oracles}

    deed, thing = (link(name.title(), "oracle", f"core/{name}") for name in ("deed", "thing"))
    # Released games of the older version have ids that skip a collection.
    template = "{{text" + mark + id_("oracle", "first" if is_old else "names/first") + "}} Fen"
    toll = oracle("moves/toll", "1d2", row(1, 1, "No"), row(2, 2, "null"))
    core = named(
        oracle("core/deed", "1d2", row(1, 1, "Hide"), row(2, 2, "Seek"), summary=ODD),
        oracle("core/thing", "1d6", row(1, 6, "Eels"), row(None, None, "Never")),
        oracle(
            "core/omen",
            "1d4",
            row(1, 1, "Mist"),
            row(2, 2, f"{deed} + {thing}", oracle_rolls=[rolls("core/deed"), rolls("core/thing")]),
            row(3, 3, "A place", template={"text": template}),
            row(4, 4, "Later", oracle_rolls=[rolls("core/deed", auto=False)]),
        ),
        oracle(
            "core/luck",
            "1d4",
            row(1, 1, "Ill"),
            row(2, 2, "Fair"),
            row(3, 3, "Twice", oracle_rolls=[rolls(count=2)]),
            row(4, 4, "Any", oracle_rolls=[rolls(count=2, duplicates="keep")]),
        ),
        oracle(
            "core/odd",
            "2d2+1",
            row(3, 5, ODD, text2="[x](javascript:alert(1))"),
            column_labels={"text": "<i>Sign", "text2": "Sense"},
        ),
        oracle("core/torn", "1d6", row(1, 3, "a"), row(3, 4, "b")),
        oracle("core/loop", "1d6", row(1, 6, "Again", oracle_rolls=[rolls()])),
        oracle("core/blank", "1d6"),
    )
    names = named(
        oracle("names/first", "1d2", row(1, 1, "Ash"), row(2, 2, "Elm")),
        oracle("names/last", "1d2", row(1, 1, "Reed"), row(2, 2, "Sedge")),
    )
    wade = {
        "_id": id_("move", "travel/wade"),
        "name": "Wade <In>",
        "roll_type": "action_roll",
        "text": f"__When you wade__, ask {deed} or take a {link('Punt', 'asset', 'gear/punt')}. "
        f"Beware the {link('Hag', 'npc', 'hag')}.\n\n{{{{table{mark}{toll['_id']}}}}}\n\n{ODD}",
        "oracles": [toll["_id"]] if is_old else {"toll": toll},
    }
    punt = {
        "_id": id_("asset", "gear/punt"),
        "name": "Punt",
        "category": "River Gear",
        "abilities": [
            {"enabled": True, "text": f"You {link('Wade', 'move', 'travel/wade')} dry."},
            {"enabled": False, "text": ODD},
        ],
        "controls": {
            "hull": {"label": "hull", "field_type": "condition_meter", "min": 0, "max": 3}
        },
        "_source": {"title": "Boats", "authors": [{"name": "Cy"}], "license": None},
    }
    shared = {"name": "Names", "oracle_type": "table_shared_rolls", "contents": names}
    return {
        "_id": "fen",
        "datasworn_version": version,
        "type": "ruleset",
        "title": "Fen: <b>tales",
        "authors": [{"name": "Ann"}, {"name": "Bo"}],
        "license": BY,
        "oracles": {
            "core": {"name": "Core", "contents": core, "collections": {"names": shared}},
            **({"moves": {"name": "Moves", "contents": {"toll": toll}}} if is_old else {}),
        },
        "moves": {"travel": {"name": "Travel", "contents": {"wade": wade}}},
        "assets": {"gear": {"name": "Gear", "contents": {"punt": punt}}},
        "npcs": {"folk": {"name": "Folk", "contents": {"hag": {"name": "Hag"}}}},
    }


def imported(folder, data):
    (folder / "fen.json").write_text(data if isinstance(data, str) else json.dumps(data))
    with patch("rulewright.project.starter.files.own_wheel", lambda: ("a.whl", b"")):
        return run("new made --from fen.json", folder)


@pytest.fixture(scope="module", params=["0.0.10", "0.1.0"])
def made(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("datasworn")
    result = imported(folder, fen(request.param))
    assert result.exit_code == 0, result.output
    return (
        result.output,
        game_at(folder / "made/content"),
        check_project(folder / "made", pdfs=False),
    )


def page(made, path):
    html = html_of(made[2], path).replace("><", "> <")
    return tinyhtml5.parse(html, namespace_html_elements=False)


def test_it_passes_check_and_says_what_it_left_out(made):
    output, _, checked = made
    assert messages(checked) == []
    for line in ["10 oracles, 1 move, 1 asset", "- 1 NPC", "1 oracle with no row", "of 1 row"]:
        assert line in output
    assert "trimmed, in: Torn." in output and "has no licence" in output


@pytest.mark.parametrize(
    ("name", "sixteenths"),
    [
        ("core_luck", {"Ill": 4, "Fair": 4, "Twice: Ill, Fair": 2, "Any: Ill, Ill": 1}),
        ("core_omen", {"Mist": 4, "Hide + Eels": 2, "Seek + Eels": 2, "Elm Fen": 2}),
        ("core_torn", {"a": 12, "b": 4}),
        ("core_loop", {"Again": 16}),
        ("core_names", {"Ash · Reed": 8}),
    ],
)
def test_oracles_roll_as_the_file_says(made, name, sixteenths):
    found = odds(read_action(made[1], Node.typed(name), {}), Node.typed("text")).chances
    assert {key: found[key] for key in sixteenths} == {
        key: Fraction(count, 16) for key, count in sixteenths.items()
    }


def test_tables_read_as_they_were_written(made):
    shown = rows(page(made, "oracles/core.md"))
    for row in [
        ["2", "Deed + Thing"],
        ["4", "Later (see Deed)"],
        ["3", "Twice"],
        ["2d2+1", "<i>Sign", "Sense", "Chance"],
        ["3–5", ODD, "x", "100%"],
        ["d2", "First", "Last"],
    ]:
        assert row in [[re.sub(r" (?=\))", "", cell) for cell in each] for each in shown]


def test_a_move_has_its_links_and_its_table(made):
    move = page(made, "moves/travel.md")
    links = {text(a): a.get("href") for a in move.iter("a") if text(a) != "§"}
    assert links == {"Deed": "../oracles/core.md#deed", "Punt": "../assets.md#assets-punt"}
    assert "Beware the Hag." in text(move)
    assert rows(move) == [["d2", "Result"], ["1", "No"], ["2", "null"]]


@pytest.mark.parametrize("path", ["moves/travel.md", "oracles/core.md", "assets.md"])
def test_text_stays_text(made, path):
    assert ODD in text(page(made, path))
    assert not list(page(made, path).iter("script"))


def test_assets_and_credits_are_there(made):
    assert made[1].catalogues["assets"].entries["punt"]["tracks"] == "Hull 0–3"
    credits = page(made, "credits.md")
    assert [re.sub(r" (?=[.,])", "", text(item)) for item in credits.iter("li")] == [
        "Fen: <b>tales, by Ann and Bo. Used under CC BY 4.0.",
        "Boats, by Cy. No licence is given.",
    ]
    assert [a.get("href") for a in credits.iter("a")] == [BY]


def changed(old, new):
    return json.dumps(fen("0.1.0")).replace(old, new, 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "this is not JSON"),
        (json.dumps(fen("0.1.0"))[:900], "this is not JSON"),
        ("[1]", "not a Datasworn file"),
        (changed("0.1.0", "0.2.0"), "reads 0.0.10 and 0.1.x"),
        (changed("ruleset", "move"), "neither"),
        (changed('"1d2"', '"a die"'), "not dice"),
        (changed('"min": 1', '"min": "one"'), "expected a whole number"),
        (changed('"min": 1', '"min": 9'), "runs from 9 down"),
        (changed('"Hide"', '["Hide"]'), "expects text"),
        (changed('"rows": [', '"rows": [3, '), "expects an object"),
        ({"datasworn_version": "0.1.0", "type": "expansion"}, "no oracles, moves or assets"),
    ],
    ids=range(11),
)
def test_a_broken_file_gets_a_message_and_no_folder(tmp_path, data, message):
    result = imported(tmp_path, data)
    assert result.exit_code == 1
    assert result.output.startswith("fen.json:1:") and message in result.output
    assert not (tmp_path / "made").exists()


def test_a_failed_write_leaves_nothing(tmp_path):
    opened = Path.open

    def full_at_the_end(path, mode="r", *more, **options):
        if mode == "xb" and path.name == "rules.yaml":
            raise OSError(28, "No space left on device")
        return opened(path, mode, *more, **options)

    with patch.object(Path, "open", full_at_the_end):
        assert "No space left" in imported(tmp_path, fen("0.1.0")).output
    assert not (tmp_path / "made").exists()


def test_a_name_that_is_no_game_or_file_is_refused(tmp_path):
    result = run("new made --from fen.json", tmp_path)
    assert result.exit_code == 2 and "not a file" in result.output and "spindrift" in result.output
