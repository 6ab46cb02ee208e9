"""What a test read when it ran, so that an example can say why an outcome came about."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulewright.game.model import Rule
from rulewright.language import types
from rulewright.language.expressions import Expr
from rulewright.language.instructions import Observe, Set
from rulewright.language.runner import Frame


@dataclass(frozen=True, eq=False)
class Working:
    expr: Expr
    rule: Rule
    # The slots that it reads, as they stood.
    slots: Mapping[str, object]
    # How those of them that are flags or have no name were worked out.
    origins: Mapping[str, "Working"]

    def value(self, part: Expr) -> object:
        return part.run(self.slots)


class Origins:
    """For each frame, how its slots came by their values."""

    def __init__(self) -> None:
        # A frame is kept, so that no other is given its id.
        self._pages: dict[int, tuple[Frame, dict[str, Working]]] = {}

    def working(self, expr: Expr, rule: Rule, frame: Frame) -> Working:
        origins = {slot: found for slot in expr.reads if (found := self._origin(slot, frame))}
        return Working(expr, rule, {slot: frame[slot] for slot in expr.reads}, origins)

    def note(self, step: Set | Observe, rule: Rule, frame: Frame) -> None:
        """Before the step runs."""
        expr = step.value if isinstance(step, Set) else step.question
        page = self._pages.setdefault(id(frame), (frame, {}))[1]
        if step.slot.startswith("#") or isinstance(expr.type, types.Flag):
            page[step.slot] = self.working(expr, rule, frame)
        else:
            page.pop(step.slot, None)

    def _origin(self, slot: str, frame: Frame) -> Working | None:
        first, _, rest = slot.partition(".")
        if rest and isinstance(result := frame.get(first), Frame):
            return self._origin(rest, result)
        return self._pages[id(frame)][1].get(slot) if id(frame) in self._pages else None
