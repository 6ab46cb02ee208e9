"""Any hint on any type is refused with a message, or drawn with a name for each form field."""

import json
import re

from helpers import project
from rulewright.figures.sheets.layout import field_layout
from rulewright.game.load import game_at
from rulewright.project.build.checking import check_project
from rulewright.support.problems import RulewrightError

FIELDS = [
    {"type": "0..8", "default": 3},
    {"type": "0..0", "default": 0},
    {"type": "-2..2", "default": -1},
    {"type": "fraction", "default": "1/4"},
    {"type": "dice", "default": "d6"},
    {"type": "flag", "default": True, "description": "A *word*."},
    {"type": "markdown", "default": "- **One**\n- Two"},
    {"type": "kit", "default": "rope"},
    {"list": "kit", "default": ["rope", "rope"]},
    {"list": "text", "default": ["a, b"]},
    {"type": "tool", "default": "tools.saw"},
    {"list": "tool", "default": ["tools.saw", "tools.saw"]},
    {"is": "size / 3"},
    {"is": "size > 3"},
    {"is": "tools.saw"},
]
HINTS = [
    {},
    *({"as": form} for form in ("box", "pips", "track", "clock", "ladder", "checklist", "table")),
    {"ticks": 2, "group": 2},
    {"group": 3},
    {"segments": "size"},
    {"across": 2},
    {"signed": True, "column": "1/12", "note": "*So*."},
    {"texts": {"lamp": "Lit."}, "lines": 1},
    {"catalogue": "tools", "across": 6},
]


def rules(fields):
    unit = {"name": "text", "size": {"type": "4..8", "default": 4}, **fields}
    return {
        "scales": {"kit": ["rope", "lamp"]},
        "layout": {"decks": {"units": {"catalogue": "units"}}},
        "records": {
            "tool": {"fields": {"name": "text", "wear": {"type": "0..2", "default": 1}}},
            "unit": {"layout": {"starting": True}, "fields": unit},
            "band": {"fields": {"units": {"list": "unit", "layout": {"as": "table", "lines": 1}}}},
        },
        "catalogues": {
            "tools": {"record": "tool", "items": {"saw": {"name": "Saw"}, "awl": {}}},
            "units": {"record": "unit", "items": {"one": {}}},
        },
    }


def is_taken(field):
    try:
        field_layout(field)
    except RulewrightError:
        return False
    return True


def test_every_hint_on_every_type(tmp_path):
    pairs = [{**field, "layout": hints} for field in FIELDS for hints in HINTS]
    fields = {f"f{number}": field for number, field in enumerate(pairs)}
    unit = game_at(project(tmp_path, {"rules.yaml": json.dumps(rules(fields))})).records["unit"]
    taken = {name: field for name, field in fields.items() if is_taken(unit.all_fields[name])}
    assert 50 < len(taken) < len(fields) / 2
    files = {
        "content/rules.yaml": json.dumps(rules(taken), indent=1),
        "content/campaigns/war.yaml": "cast: {a: {type: unit}, b: {type: band, units: units}}",
    }
    checked = check_project(project(tmp_path / "game", files))
    checked.problems.raise_errors()
    drafts = {str(each.path): each.draft for each in checked.documents}
    for path in ("fillable/unit", "fillable/band", "cast/war/a", "cast/war/b", "cards/units"):
        html = drafts[f"pdf/{path}-a4.pdf"]().job.html
        assert set(re.findall(r'data-field="(f\d+)"', html)) == taken.keys()
        names = re.findall(r'<(?:textarea|input type="(?:text|checkbox)") name="(.*?)"', html)
        assert len(set(names)) == len(names)
