"""Takes a state through steps that have no chance in them.

Steps that run often are turned into one Python function, which is several times as fast. Its source
holds only names made up here, and on any fault it leaves the state to the steps themselves.
"""

from collections.abc import Callable, Sequence

from rulewright.engine.exact.states import State
from rulewright.language.errors import Fault
from rulewright.language.expressions import AndOr, Apply, Expr, IfElse, Slot
from rulewright.language.instructions import Block, If, Say, Set
from rulewright.language.operations import Arithmetic, Comparison, Derived, Math

# Writing the function takes about as long as this many runs without it.
WORTH_WRITING = 200
# Python's parser takes only so much.
_DEEPEST, _LARGEST = 30, 2_000


class PlainSteps:
    def __init__(self, block: Block, layout: Sequence[str], wanted: Sequence[str]) -> None:
        """Of two slots in `layout` with one name, the later counts."""
        self._block, self._layout, self._wanted = block, layout, wanted
        self._steps, self._runs = [step.apply for step in block], 0
        self.run: Callable[[State], State] = self._counted

    def _counted(self, state: State) -> State:
        self._runs += 1
        if self._runs > WORTH_WRITING:
            try:
                self.run = _Source().function(self._block, self._layout, self._wanted, self._slowly)
            except _Unwritable:
                self.run = self._slowly
            return self.run(state)
        return self._slowly(state)

    def _slowly(self, state: State) -> State:
        slots = dict(zip(self._layout, state, strict=False))
        for step in self._steps:
            step(slots)
        return tuple(map(slots.get, self._wanted))


class _Unwritable(Exception):
    pass


class _Source:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._given: dict[str, object] = {"Fault": Fault}
        self._size = 0

    def function(
        self, block: Block, layout: Sequence[str], wanted: Sequence[str], slowly: object
    ) -> Callable[[State], State]:
        taken = "".join(f"{self._slot(slot)}, " for slot in layout)
        known = len(self._names)
        body = self._block(block, 2)
        result = "".join(f"{self._slot(slot)}, " for slot in wanted)
        lines = ["def run(state):", f" ({taken}) = state"]
        lines += [f" {name} = None" for name in list(self._names.values())[known:]]
        lines += [" try:", *body, " except Fault:", "  return slowly(state)", f" return ({result})"]
        scope = self._given | {"slowly": slowly}
        exec("\n".join(lines), scope)
        run = scope["run"]
        assert callable(run)
        return run

    def _slot(self, slot: str) -> str:
        return self._names.setdefault(slot, f"s{len(self._names)}")

    def _value(self, value: object) -> str:
        self._given[name := f"v{len(self._given)}"] = value
        return name

    def _block(self, block: Block, depth: int) -> list[str]:
        indent, lines = " " * depth, []
        for step in block:
            if isinstance(step, Set):
                lines.append(f"{indent}{self._slot(step.slot)} = {self._expr(step.value, 0)}")
            elif isinstance(step, Say):
                lines.append(indent + self._expr(step.text, 0))
            elif isinstance(step, If) and depth + len(step.arms) < _DEEPEST:
                for inner, arm in enumerate(step.arms, depth):
                    lines += self._block(arm.prelude, inner)
                    lines.append(f"{' ' * inner}if {self._expr(arm.test, 0)}:")
                    lines += [*self._block(arm.body, inner + 1), f"{' ' * inner}else:"]
                lines += self._block(step.otherwise, depth + len(step.arms))
            else:
                lines.append(f"{indent}return slowly(state)")
        return lines or [f"{indent}pass"]

    def _expr(self, expr: Expr, depth: int) -> str:
        self._size += 1
        if depth > _DEEPEST or self._size > _LARGEST:
            raise _Unwritable
        if expr.constant is not None:
            return self._value(expr.constant)
        parts = [self._expr(part, depth + 1) for part in expr.parts]
        match expr:
            case Slot(_, slot):
                return self._slot(slot)
            case IfElse():
                return f"({parts[1]} if {parts[0]} else {parts[2]})"
            case AndOr(_, sign) | Apply(_, Comparison(sign) | Arithmetic("+" | "-" | "*" as sign)):
                return f"({parts[0]} {sign} {parts[1]})"
            case Apply(_, Math.NOT):
                return f"(not {parts[0]})"
            case Apply(_, Derived()):
                return parts[0]
            case Apply():
                return f"{self._value(expr.function)}({', '.join(parts)})"
        raise _Unwritable
