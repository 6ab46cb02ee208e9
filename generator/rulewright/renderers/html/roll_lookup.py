"""What roll-button.js looks up when a table is rolled, as JSON.

A result is a list: its weight, the ranges that the dice come to, and its text. A text is a list of
parts: HTML, the place of a choice among `choices`, or an object that says how to roll or fit one.
"""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.figures.examples.dice import drawn
from rulewright.figures.tables.random_table import RandomTable
from rulewright.figures.tables.rows import Pending, RollChoice, RollResult, TableRow
from rulewright.figures.tables.table_dice import (
    DiceArithmetic,
    DiceFormula,
    LookedUpDice,
    OnlyTotals,
    table_dice,
)
from rulewright.language.chance import DiceRoll
from rulewright.language.operations.sentences import Fit
from rulewright.language.values import Numeric
from rulewright.markdown.escaping import TAG
from rulewright.renderers.html.prose import cell_markdown, secret_tag
from rulewright.renderers.page_context import PageContext

# Marks the place of a roll while its row is read as Markdown. It is a noncharacter.
_ROLL = "\ufdd2"
_PLAIN = re.compile(rf"(?:[^\W_]|{_ROLL})+(?:,? (?:[^\W_]|{_ROLL})+)*")
_KEPT_TAGS = re.compile("a|b|br|code|del|em|i|kbd|li|mark|ol|p|s|small|strong|sub|sup|u|ul")
_COMMENT = re.compile(r"(?s)<!--.*?-->")
_ONE_PARAGRAPH = re.compile(r"<p>((?:(?!<p>).)*)</p>")
_ScriptPart = str | int | dict[str, object]


@dataclass(frozen=True)
class RollLookup:
    table: RandomTable
    context: PageContext

    def whole(self) -> str:
        """The table's dice, whether its columns have names, and what its blanks may hold."""
        table, usual = self.table, self.context.templates.words("table.result")
        roll = table.expression or table.roll
        is_named = bool(roll) and [each.text() for each in table.headings] != [usual]
        return _as_json(
            {
                "dice": self._dice(table_dice(self.context.game, roll)) if roll else None,
                "named": is_named,
                "choices": list(map(self._choice, table.rolls.choices)),
            }
        )

    def row(self, row: TableRow) -> str:
        """Its results, with a text for each column, or with none if they are as it prints them."""

        def result(each: RollResult) -> list[object]:
            is_fixed = all(isinstance(piece, str) for text in each.texts for piece in text)
            is_printed = is_fixed and list(map(list, each.texts)) == row.texts
            columns = [] if is_printed else [self._columns(each)]
            return [float(each.chance / (row.chance or 1)), _ranges(each), *columns]

        return _as_json(list(map(result, row.results)))

    def text(self, result: RollResult) -> list[_ScriptPart]:
        """One text for all of its columns."""
        columns = filter(None, self._columns(result))
        return [part for parts in columns for part in [" · ", *parts]][1:]

    def _columns(self, result: RollResult) -> list[list[_ScriptPart]]:
        columns = list(map(self._parts, result.texts))
        if result.is_secret:
            columns[0].append(secret_tag(self.context))
        return columns

    def _choice(self, choice: RollChoice) -> dict[str, object]:
        """Each result has its text, and then its `row`."""
        thrown = table_dice(self.context.game, choice.roll) if choice.roll else None
        dice = None if thrown is None or isinstance(thrown, OnlyTotals) else self._dice(thrown)
        results = [
            [float(each.chance), _ranges(each) if dice else [], self.text(each), each.row]
            for each in choice.results
        ]
        return {"name": choice.name, "dice": dice, "results": results}

    def _parts(self, text: Sequence[str | Fit | Pending]) -> list[_ScriptPart]:
        marked = "".join(p.replace(_ROLL, "") if isinstance(p, str) else _ROLL for p in text)
        made = marked if _PLAIN.fullmatch(marked) else _bare(cell_markdown(marked, self.context))
        pending = (_for_script(p) for p in text if not isinstance(p, str))
        first, *rest = made.split(_ROLL)
        return [p for p in [first, *(p for r in rest for p in (next(pending), r))] if p != ""]

    def _dice(self, found: DiceFormula | LookedUpDice | OnlyTotals) -> object:
        match found:
            case LookedUpDice(rolls, totals):
                return {"rolls": list(map(self._roll, rolls)), "totals": list(map(_number, totals))}
            case OnlyTotals(chances):
                weights = list(map(float, chances.values()))
                return {"weights": weights, "totals": list(map(_number, chances))}
            case _:
                return {"formula": self._formula(found)}

    def _formula(self, formula: DiceFormula | None) -> object:
        """A number, a roll, or an operator with what stands on its left and right."""
        if isinstance(formula, DiceArithmetic):
            return [formula.operator, self._formula(formula.left), self._formula(formula.right)]
        return self._roll(formula) if isinstance(formula, DiceRoll) else formula

    def _roll(self, roll: DiceRoll) -> dict[str, object]:
        die, sides = roll.die, len(roll.die.faces)
        shape = drawn(die.name, 1, True, False, self.context.templates.words).shape
        made = {
            "count": roll.count,
            "shape": die.name if die.name in ("dF", "d66") else shape,
            "faces": sides if die.faces == tuple(range(1, sides + 1)) else die.faces,
        }
        return made | {"explode": roll.explode, "keeps": roll.keeps}


def _bare(made: str) -> str:
    """With only the tags that style text, and no attributes: no address here would be checked."""
    pieces, start, made = [], 0, _COMMENT.sub("", str(made))
    for tag in TAG.finditer(made):
        pieces.append(html.escape(html.unescape(made[start : tag.start()]), quote=False))
        pieces += [f"<{tag[1]}{tag[2].lower()}>"] * bool(_KEPT_TAGS.fullmatch(tag[2].lower()))
        start = tag.end()
    pieces.append(html.escape(html.unescape(made[start:]), quote=False))
    text = " ".join("".join(pieces).split())
    alone = _ONE_PARAGRAPH.fullmatch(text)
    return alone[1] if alone else text


def _for_script(piece: Fit | Pending) -> _ScriptPart:
    if isinstance(piece, Fit):
        return {"article": piece.value}
    more = {key: getattr(piece, key) for key in ("count", "drawn", "last", "case")}
    more = {key: value for key, value in more.items() if value not in (None, "")}
    return {"choice": piece.choice, **more} if more or piece.choice is None else piece.choice


def _ranges(result: RollResult) -> list[list[float | None]]:
    ends = ((span.low, span.high) for span in result.totals)
    return [[None if end is None else _number(end) for end in pair] for pair in ends]


def _number(number: Numeric) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
