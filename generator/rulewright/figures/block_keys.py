"""The keys that several blocks share, and how they are read."""

from collections.abc import Mapping

from rulewright.figures.variation import Subject
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key
from rulewright.support.locations import Location
from rulewright.support.problems import fail

Keys = Mapping[str, Node]

FRAME = {
    "title": Key("The figure's caption."),
    "id": Key("The name that links to the figure use."),
    "values": Key("Overrides of the game's values, for this block alone."),
}
SUBJECT = {
    "rule": Key("The name of a rule or table."),
    "dice": Key("A roll, such as 4d6kh3, in place of a rule."),
    "with": Key("The rule's inputs; a record's fields go by dotted name."),
}
GIVEN = {"given": Key("Only the rolls for which this holds are counted.")}
NOTE = {"note": Key("Markdown to go under the figure.")}


def entries_of(keys: Keys, name: str) -> dict[str, Node]:
    return keys[name].entries() if name in keys else {}


def names_in(keys: Keys, name: str) -> list[Node]:
    """For a key that takes one name or a list of them."""
    if name not in keys:
        return []
    return [keys[name]] if isinstance(keys[name].value, str) else keys[name].items()


def prose_of(keys: Keys, name: str) -> str:
    return keys[name].prose() if name in keys else ""


def one_of(keys: Keys, names: tuple[str, ...], where: Location) -> str:
    """Which of these keys is there, when exactly one must be."""
    there = [name for name in keys if name in names]
    listed = ", ".join(f'"{name}"' for name in names[:-1]) + f' or "{names[-1]}"'
    if not there:
        fail(where, f"this block needs {listed}")
    if len(there) > 1:
        message = f'"{there[1]}" can\'t be used together with "{there[0]}"'
        fail(keys[there[1]].key_where, message, f"Give just one of {listed}.")
    return there[0]


def read_subject(game: Ruleset, keys: Keys, where: Location) -> Subject:
    return subject_of(game.with_values(entries_of(keys, "values")), keys, where)


def subject_of(game: Ruleset, keys: Keys, where: Location) -> Subject:
    """`game` is under the block's `values` already."""
    named = keys[one_of(keys, ("rule", "dice"), where)]
    inputs_at = keys["with"].key_where if "with" in keys else named.where
    return Subject(game, named, entries_of(keys, "with"), inputs_at)
