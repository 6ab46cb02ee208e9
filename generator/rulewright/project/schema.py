"""JSON Schemas for editors, made from the same shapes that check the files."""

import json

from rulewright.campaign.file.shapes import CAMPAIGN, DEFINITIONS
from rulewright.figures.sheets import layout
from rulewright.game import shapes
from rulewright.source.shapes import Schema

FOLDER = "schemas"


def schemas() -> dict[str, Schema]:
    draft = {"$schema": "http://json-schema.org/draft-07/schema#"}
    definitions = {
        **shapes.DEFINITIONS,
        "field_layout": layout.FIELD_LAYOUT.schema,
        "record_layout": layout.RECORD_LAYOUT.schema,
        "game_layout": layout.GAME_LAYOUT.schema,
    }
    rules = {"title": "Rulewright rules", **shapes.GAME.schema, "definitions": definitions}
    campaign = {"title": "Rulewright campaign", **CAMPAIGN.schema, "definitions": DEFINITIONS}
    return {"rules": draft | rules, "campaign": draft | campaign}


def schema_files() -> dict[str, str]:
    """Each schema's text, by its path in a project."""
    return {
        f"{FOLDER}/{name}.json": json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
        for name, schema in schemas().items()
    }
