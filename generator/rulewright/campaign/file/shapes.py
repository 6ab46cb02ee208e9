"""The keys of a campaign file."""

from typing import Final

from rulewright.source.shapes import ANYTHING, SCALAR, Key, Schema, Shape, either, list_of, named

# The key of the event that marks a change of rules.
OLD_RULES: Final = "rules_until_here"

_ONE_OR_MORE = either(SCALAR, list_of(SCALAR))
_NOTE = Key("What happened in the story, as plain text.")
_SECRET = Key(
    "With true, only the GM's edition shows it. With members' ids, so do their own editions.",
    _ONE_OR_MORE,
)
# Only the game knows which values are records, so any mapping in a value may be one.
_VALUE: Schema = {"$ref": "#/definitions/value"}
_ENTRY_SECRET = "Hides this entry: true, or who is in on it. A field called secret wins."
DEFINITIONS: dict[str, Schema] = {
    "value": {
        "properties": {"secret": {"description": _ENTRY_SECRET}},
        "additionalProperties": _VALUE,
    }
}

EVENT = Shape(
    "an event",
    {
        "rule": Key("The rule, table or dice that were played."),
        "with": Key(
            "The rule's inputs. A record is a path into the cast, such as ilsa.bonds.tobin.",
            named(_VALUE),
        ),
        "dice": Key(
            "The dice that were rolled: in order, or by what each was for, as in {tobin: 15}.",
            either(_ONE_OR_MORE, named(_ONE_OR_MORE)),
        ),
        "choices": Key("What was chosen, in order. Left out, best play is taken.", ANYTHING),
        "expect": Key(
            "Expressions with the values they had, so that no rule change rewrites this event.",
            named(ANYTHING),
        ),
        "add": Key("New cast members, records or list items, by path.", named(_VALUE)),
        "set": Key("New values of fields, by path. PATH.secret hides or reveals.", named(_VALUE)),
        "remove": Key(
            "The path of a cast member, record or list item, or a list of paths.",
            _ONE_OR_MORE,
        ),
        "retire": Key(
            "The path of a cast member or an entry that goes out of play, or a list of paths. "
            "Their page, sheet and history stay.",
            _ONE_OR_MORE,
        ),
        "unretire": Key("The path of one that comes back into play, or a list.", _ONE_OR_MORE),
        OLD_RULES: Key(
            'The old rules that the events above were played by. "rulewright keep" writes it.'
        ),
        "renamed": Key(
            "Where the rules change: the new name of a record, a RECORD.FIELD or a SCALE.WORD.",
            named(SCALAR),
        ),
        "note": _NOTE,
        "secret": _SECRET,
        "public": Key(
            "Of a hidden event, what players may see: paths that it leaves behind, or note.",
            _ONE_OR_MORE,
        ),
    },
)
SESSION = Shape(
    "a session",
    {
        "title": Key("The session's name."),
        "date": Key("When it was played or when it takes place, in any calendar."),
        "note": _NOTE,
        "secret": _SECRET,
        "events": Key("What happened, in order.", list_of(EVENT.schema)),
    },
)
# Beside these, a cast member has the fields of its record.
MEMBER = Shape(
    "a cast member",
    {
        "type": Key("The name of one of the game's records."),
        "record": Key('The same as "type", for a record that has a field called type.'),
        "secret": _SECRET,
    },
)
CAMPAIGN = Shape(
    "a campaign",
    {
        "title": Key("The campaign's name. Left out, the file's."),
        "description": Key("An introduction, as plain text."),
        "secret": _SECRET,
        "values": Key("House rules: other values for the game's constants.", named(ANYTHING)),
        "cast": Key(
            "Everyone as they were at the start, by id.",
            named({**MEMBER.schema, "additionalProperties": _VALUE}),
        ),
        "toward": Key(
            "By an entry's path, the id of the member whom it is with, or false for an outsider.",
            named(SCALAR),
        ),
        "sessions": Key("The sessions, in order.", list_of(SESSION.schema)),
    },
)
