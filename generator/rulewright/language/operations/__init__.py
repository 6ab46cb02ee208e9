"""What an expression can do to its operands. Each operation has a `function` that does it.

One that needs nothing else is a member of its file's enum, and any other is a named tuple. A
function that can't go on raises a `Fault`.
"""

from rulewright.language.operations.cards import (
    ByName,
    DrawFrom,
    FieldOfEach,
    FieldOfPool,
    InOrder,
    Piles,
    WholeDeck,
)
from rulewright.language.operations.catalogues import CopyEntries, EntryField, EntryLabel, FindEntry
from rulewright.language.operations.dice import DiceTerm, FacedDie, Keep, Pools, Sift, WrittenDice
from rulewright.language.operations.guards import Bounded, Present, Whole
from rulewright.language.operations.lists import Lists, MappingItem, RowFor, RowText
from rulewright.language.operations.numbers import Arithmetic, Comparison, Math
from rulewright.language.operations.records import (
    Derived,
    LinkToField,
    Narrow,
    NewRecord,
    ReadField,
    Records,
)
from rulewright.language.operations.sentences import Sentence, Sentences
from rulewright.language.operations.tables import TableDice
from rulewright.language.operations.words import ExtremeWord, Prose, Rank, Shift, Texts

__all__ = [
    "Arithmetic",
    "Bounded",
    "ByName",
    "Comparison",
    "CopyEntries",
    "Derived",
    "DiceTerm",
    "DrawFrom",
    "EntryField",
    "EntryLabel",
    "ExtremeWord",
    "FacedDie",
    "FieldOfEach",
    "FieldOfPool",
    "FindEntry",
    "InOrder",
    "Keep",
    "LinkToField",
    "Lists",
    "MappingItem",
    "Math",
    "Narrow",
    "NewRecord",
    "Operation",
    "Piles",
    "Pools",
    "Present",
    "Prose",
    "Rank",
    "ReadField",
    "Records",
    "RowFor",
    "RowText",
    "Sentence",
    "Sentences",
    "Shift",
    "Sift",
    "TableDice",
    "Texts",
    "Whole",
    "WholeDeck",
    "WrittenDice",
]

Operation = (
    (Math | Arithmetic | Comparison)
    | (Lists | MappingItem | RowFor | RowText)
    | (Records | ReadField | LinkToField | NewRecord | Narrow | Derived)
    | (FindEntry | EntryField | EntryLabel | CopyEntries)
    | (Texts | Prose | Rank | Shift | ExtremeWord)
    | (Pools | WrittenDice | DiceTerm | FacedDie | Keep)
    | (Sentence | Sentences | TableDice)
    | (Piles | WholeDeck | DrawFrom | ByName | InOrder | FieldOfPool | FieldOfEach | Sift)
    | (Present | Whole | Bounded)
)
