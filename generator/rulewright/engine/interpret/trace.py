"""What happened in one resolution, in order. `depth` counts the rule calls around an event."""

from dataclasses import dataclass, field

from rulewright.engine.interpret.workings import Working
from rulewright.game.model import Rule
from rulewright.language.chance import Randomizer, Shown
from rulewright.language.instructions import SayRole
from rulewright.language.types import Field, Type
from rulewright.language.values import Change, Data


@dataclass(frozen=True)
class Entered:
    rule: Rule
    depth: int = 0


@dataclass(frozen=True)
class Rolled:
    """`name` is the variable that the step sets, if any."""

    source: Randomizer
    dice: tuple[Shown, ...]
    name: str | None
    depth: int = 0


@dataclass(frozen=True)
class Chose:
    """`question` is empty if the step has no text. A pool's `value` is its faces."""

    name: str
    question: str
    value: Data
    type: Type
    depth: int = 0


@dataclass(frozen=True)
class Assigned:
    name: str
    value: Data
    depth: int = 0


@dataclass(frozen=True)
class Said:
    text: str
    depth: int = 0
    role: SayRole = "line"


@dataclass(frozen=True)
class Altered:
    change: Change
    field: Field
    depth: int = 0


@dataclass(frozen=True)
class Concluded:
    """For a table, `row` is the text of the row that was rolled, filled in."""

    rule: Rule
    outcome: str
    depth: int = 0
    row: str | None = None
    # Those of the outcomes before it, which failed, and then its own.
    tests: tuple[Working, ...] = field(default=(), compare=False, repr=False)


Event = Entered | Rolled | Chose | Assigned | Said | Altered | Concluded
