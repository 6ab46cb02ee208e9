"""Types: those that authors declare, one to a file, and those that only expressions have."""

from typing import get_args

from rulewright.language.types.as_written.dice import DiceText
from rulewright.language.types.as_written.fraction import Rational
from rulewright.language.types.as_written.markdown import MarkdownText, RichText
from rulewright.language.types.base import Container, Graded, Mixed, Nothing
from rulewright.language.types.catalogue import Catalogue, Entry
from rulewright.language.types.flag import Flag
from rulewright.language.types.inference import (
    Face,
    Lookup,
    OneOf,
    Pool,
    Range,
    Result,
    Wordlike,
    common,
    common_of,
    of_scalar,
    words_of,
)
from rulewright.language.types.lists import Listing, ListOf
from rulewright.language.types.number import Number
from rulewright.language.types.records import Field, Record, Roster, fields_within
from rulewright.language.types.scale import Scale
from rulewright.language.types.text import Text

# The types that a rules file names by a keyword. To add one, add its class here.
BuiltIn = Number | Flag | Text | DiceText | Rational | RichText
BUILT_IN: dict[str, BuiltIn] = {kind.keyword: kind() for kind in get_args(BuiltIn)}

Declared = BuiltIn | Scale | ListOf | Record | Roster
Type = Declared | Catalogue | Entry | OneOf | Pool | Range | Lookup | Result | Mixed | Nothing


def describe(kind: Type) -> str:
    """The type as messages name it."""
    return kind.noun


__all__ = [
    "BUILT_IN",
    "Catalogue",
    "Container",
    "Declared",
    "DiceText",
    "Entry",
    "Face",
    "Field",
    "Flag",
    "Graded",
    "ListOf",
    "Listing",
    "Lookup",
    "MarkdownText",
    "Mixed",
    "Nothing",
    "Number",
    "OneOf",
    "Pool",
    "Range",
    "Rational",
    "Record",
    "Result",
    "RichText",
    "Roster",
    "Scale",
    "Text",
    "Type",
    "Wordlike",
    "common",
    "common_of",
    "describe",
    "fields_within",
    "of_scalar",
    "words_of",
]
