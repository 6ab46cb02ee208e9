"""The keys of a rules file. They check it, and they describe it to editors."""

from rulewright.language.types import BUILT_IN
from rulewright.source.shapes import ANYTHING, SCALAR, Key, Schema, Shape, either, list_of, named

FORMAT = 1


def reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


_STEPS = list_of(reference("step"))
_EXPRESSION = either(SCALAR, {"type": "array"})
_LABEL = Key("The name that readers see. Left out, it is made from the key.")
_DESCRIPTION = Key("A line of plain text that explains it.")

TOLD = Shape(
    "the wording of a change",
    {
        "up": Key("The sentence for a rise, a gain or a flag that is set; or false."),
        "down": Key("The sentence for a fall, a loss or a flag that is cleared; or false."),
    },
)
FIELD = Shape(
    "a field or input",
    {
        "type": Key(
            f"A range such as 1..20 or 0.., {', '.join(BUILT_IN)}, or a scale or record's name.",
            reference("type"),
        ),
        "list": Key("Makes it a list of this type.", reference("type")),
        "is": Key("Makes it a derived field: an expression over the other fields.", _EXPRESSION),
        "size": Key("How many items the list may hold, such as 3 or 3..4."),
        "default": Key("Its value when none is given.", ANYTHING),
        "label": _LABEL,
        "description": _DESCRIPTION,
        "secret": Key("true, or a condition on the record's other fields, such as not revealed."),
        "owner_knows": Key("With true, a member's own edition shows them this secret field."),
        "told": Key(
            "A change to it in words, with {name}, {before}, {after} and {by}; or false.",
            either(SCALAR, TOLD.schema),
        ),
        "layout": Key("How it is drawn on a sheet.", reference("field_layout")),
    },
)
REQUIRE = Shape(
    "a require step",
    {
        "require": Key("What must hold. If it doesn't, nothing changes.", required=True),
        "message": Key("Why the action is refused. It may quote {expressions}."),
    },
)
RISK = Shape(
    "a risk",
    {
        "rule": Key("The rule that puts the record at risk.", required=True),
        "with": Key("Its other inputs. A member is holder or target.", named(ANYTHING)),
        "when": Key("The test for the risk coming true. Left out, it is that the field falls."),
        "field": Key("The field that is at stake. Left out, the record's rating or state."),
        "label": Key("The heading of its odds."),
    },
)
RECORD = Shape(
    "a record",
    {
        "extends": Key("A record whose fields, limits and layout it has too."),
        "fields": Key("Its fields by name, each with a type.", named(reference("type"))),
        "label": _LABEL,
        "description": _DESCRIPTION,
        "require": Key("Limits on one that joins a campaign's cast.", list_of(REQUIRE.schema)),
        "risks": Key(
            "The odds that a campaign's recap gives for one.", list_of(either(SCALAR, RISK.schema))
        ),
        "layout": Key("How its sheet or card is laid out.", reference("record_layout")),
    },
)
STEPS = {
    "if": Shape(
        "an if step",
        {
            "if": Key("The test.", required=True),
            "then": Key("The steps to take if it holds.", _STEPS, required=True),
            "else": Key("The steps to take if it doesn't.", _STEPS),
        },
    ),
    "repeat": Shape(
        "a repeat step",
        {
            "repeat": Key("At most how many times.", required=True),
            "do": Key("The steps to repeat.", _STEPS, required=True),
            "until": Key("Ends the loop early. It is tested after each pass."),
        },
    ),
    "for": Shape(
        "a for step",
        {
            "for": Key("The variable that holds each item in turn.", required=True),
            "in": Key("A list, a range, or the dice of a roll.", _EXPRESSION, required=True),
            "do": Key("The steps to take for each item.", _STEPS, required=True),
        },
    ),
    "until": Shape(
        "a loop with no limit",
        {
            "do": Key("The steps to repeat.", _STEPS, required=True),
            "until": Key("Ends the loop. It is tested after each pass.", required=True),
        },
    ),
    "choose": Shape(
        "a choose step",
        {
            "choose": Key("The variable that takes what the player chooses.", required=True),
            "from": Key("A list or a range of options.", _EXPRESSION, required=True),
            "text": Key("The question, as the player hears it. It may quote {expressions}."),
        },
    ),
    "require": REQUIRE,
    "say": Shape(
        "a say step",
        {
            "say": Key("A line of narration. It may quote {expressions}.", required=True),
            "do": Key("Steps to take first, which examples then tell in these words.", _STEPS),
        },
    ),
}
OUTCOME = Shape(
    "an outcome",
    {
        "when": Key("When it holds. Left out, it always does. It may not roll dice."),
        "label": _LABEL,
        "text": Key("What it means at the table, in Markdown."),
        "because": Key("Why it came about, for examples. It may quote {expressions}, or be false."),
        "then": Key("The steps to take when this is the outcome.", _STEPS),
    },
)
RULE = Shape(
    "a rule",
    {
        "title": _LABEL,
        "text": Key("The rule in a sentence or two of Markdown."),
        "inputs": Key("What it needs, by name, each with a type.", named(reference("type"))),
        "aim": Key("For a rule with a choice: the test or number that best play makes greatest."),
        "steps": Key("What it does, in order.", _STEPS),
        "outcomes": Key("Tried in order after the steps. The first wins.", named(OUTCOME.schema)),
    },
)
_CELLS = either(SCALAR, list_of(SCALAR))
ROW = Shape(
    "a table's row",
    {
        "text": Key(
            "The result, in Markdown. It may hold {2d6} or {other}.", _CELLS, required=True
        ),
        "label": Key("What the printed table says in place of the text, such as Roll twice."),
    },
)
WEIGHTED_ROW = Shape(
    ROW.name, {**ROW.keys, "weight": Key("How many faces of the die it takes. Left out, one.")}
)
TABLE = Shape(
    "a table",
    {
        "title": _LABEL,
        "roll": Key("The dice to roll, such as d66. A list of rows needs none."),
        "rows": Key(
            "Results by faces, such as 11-16, or a list of results.",
            either(named(either(_CELLS, ROW.schema)), list_of(either(_CELLS, WEIGHTED_ROW.schema))),
        ),
        "text": Key("In place of rows, a sentence to fill in: a {trade} who wants {want}.", _CELLS),
        "from": Key("In place of rows, a catalogue. Its entries' fields may go in the text."),
        "where": Key("Which of the catalogue's entries can come up, such as level <= 3."),
        "weight": Key("How many faces of the die each entry takes, worked out from its fields."),
        "columns": Key("The headings, where each row is a list of texts.", list_of(SCALAR)),
        "chance": Key("false hides the Chance column."),
    },
)
CATALOGUE = Shape(
    "a catalogue",
    {
        "record": Key("The record that each entry is.", required=True),
        "title": _LABEL,
        "from": Key("A .csv, .tsv, .xlsx, .ods, .json or .yaml file, or a folder of notes."),
        "sheet": Key("A workbook's sheet. Left out, it is the first that has a field's column."),
        "body": Key("For a folder of notes, the field that takes each note's text."),
        "columns": Key("By field, the column or dotted path that holds it.", named(SCALAR)),
        "every": Key("Fields, for an entry for each combination of their values.", _EXPRESSION),
        "items": Key("Entries by id, each with its fields.", named(ANYTHING)),
        "secret": Key("With true, the players' edition has none of its entries."),
    },
)
TERM = Shape(
    "a glossary's term",
    {
        "text": Key("The definition, in Markdown.", required=True),
        "see": Key("The page and heading of its rule, such as bonds.md#knots, or false for none."),
        "except": Key(
            "Phrases in which the word has another sense.", either(SCALAR, list_of(SCALAR))
        ),
    },
)
SECTIONS = {
    "values": Key("Named constants, which house rules may override.", named(ANYTHING)),
    "scales": Key("Named lists of words, from lowest to highest.", named(list_of(SCALAR))),
    "records": Key("The things that go on sheets.", named(RECORD.schema)),
    "catalogues": Key("Read-only lists of records, such as monsters.", named(CATALOGUE.schema)),
    "rules": Key("The rules, by name.", named(RULE.schema)),
    "tables": Key("Random tables, by name.", named(TABLE.schema)),
    "glossary": Key(
        "Terms, each with its definition in Markdown.", named(either(SCALAR, TERM.schema))
    ),
    "translate": Key(
        "Texts and labels of the game, each with what to print for it.", named(SCALAR)
    ),
}
INCLUDED = Shape(
    "an included file",
    {
        "format": Key(f"The version of this format: {FORMAT}."),
        "include": Key("More files of this game, relative to this one.", list_of(SCALAR)),
        **SECTIONS,
    },
)
GAME = Shape(
    "a rules file",
    {
        "title": Key("The game's name. Left out, it is the folder's."),
        "extends": Key("The folder of a game whose rules this one starts from, such as ../core."),
        "without": Key(
            "What it leaves out of that game, such as rules.flee.", either(SCALAR, list_of(SCALAR))
        ),
        **INCLUDED.keys,
        "explode_limit": Key("The extra rolls of an exploding die that odds follow; 9 by default."),
        "layout": Key("The game's look in print, and its cards.", reference("game_layout")),
    },
)

DEFINITIONS = {
    "type": either(SCALAR, FIELD.schema),
    "step": either(SCALAR, *(shape.schema for shape in STEPS.values())),
}
