"""Oracles as tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.figures.text.words import Words
from rulewright.language.operations.sentences import is_sentence
from rulewright.project.starter.datasworn.outline import free_name
from rulewright.project.starter.datasworn.reading import JsonObject
from rulewright.project.starter.datasworn.text import LINK, Addresses, id_in, meant_by, plain
from rulewright.support import limits

Written = dict[str, object]
_DICE = re.compile(r"([1-9]\d{0,8})?d([1-9]\d{0,8})\s*([-+]\s*\d{1,8})?", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{\{\s*text[:>]\s*([^{}\s]+)\s*\}\}")
_COLUMNS = ("text", "text2", "text3")
_MOST_DICE = 20
# Holds the place of a blank while the text around it is made inert. It is a noncharacter.
_BLANK = "\ufdd0"


@dataclass(eq=False)
class Oracle:
    """A table to be written. Several `columns` that share their rolls may make one."""

    name: str
    title: str
    file: str
    columns: list[JsonObject]
    headings: list[str]
    # Whether its rows only say what else to roll, since a table can't do as they ask.
    is_plain: bool = False


class Oracles:
    def __init__(self, addresses: Addresses, words: Words) -> None:
        self.addresses, self.words = addresses, words
        self.tables: dict[str, Oracle] = {}
        # The tables that show an oracle, or a collection of columns.
        self.shown: dict[str, list[Oracle]] = {}
        self.unusable: list[str] = []
        self.mended: dict[str, None] = {}
        self.unrolled: set[JsonObject] = set()
        self._by_id: dict[str, Oracle] = {}

    def add(
        self, item: JsonObject, path: list[str], title: str, holder: JsonObject | None = None
    ) -> list[Oracle]:
        """`holder` is the collection that it is a column of. There is no table if nothing rolls."""
        if not (_reach(item) and any(map(_faces, item.listed("rows")))):
            self.unusable.append(title)
            return []
        labels = (holder or item).part("column_labels")
        used = [
            n for n, key in enumerate(_COLUMNS) if any(r.text(key) for r in item.listed("rows"))
        ]
        headings = [labels.line(key) for key in _COLUMNS[: max(used, default=0) + 1]]
        made = self._made(path, title, [item], headings)
        self._by_id.setdefault(item.id, made)
        self.shown.setdefault(item.id, [made])
        return [made]

    def add_columns(self, collection: JsonObject, path: list[str]) -> list[Oracle]:
        """Each is a table. Those that share their rolls are also one table, which is shown."""
        columns = collection.keyed("contents")
        tables = [
            table
            for each in columns
            for table in self.add(each, [*path, each.key], self.title(collection, each), collection)
        ]
        if collection.text("oracle_type") == "table_shared_rolls" and _go_together(tables):
            parts = [table.columns[0] for table in tables]
            tables = [self._made(path, collection.name, parts, [each.name for each in parts])]
        self.shown.setdefault(collection.id, tables)
        return tables

    def title(self, holder: JsonObject, item: JsonObject) -> str:
        if item.name.casefold() == holder.name.casefold():
            return item.name
        return self.words("figure.pair", name=holder.name, value=item.name)

    def _made(
        self, path: list[str], title: str, columns: list[JsonObject], headings: list[str]
    ) -> Oracle:
        name = free_name("_".join(dict.fromkeys(path[1:])), self.tables)
        self.tables[name] = Oracle(name, title, free_name(path[0], ()), columns, headings)
        return self.tables[name]

    def written(self, oracle: Oracle) -> Written:
        count, sides, bonus = _dice(oracle.columns[0])
        die = "d(66)" if sides == 66 else f"d{sides}"
        roll = f"{count if count > 1 else ''}{die}{f'{bonus:+}' if bonus else ''}"
        found: Written = {"title": oracle.title, "roll": roll}
        if count == 1:
            found["chance"] = False
        usual = self.words("table.result")
        if oracle.headings[1:] or oracle.headings[0] not in ("", usual):
            headings = [oracle.headings[0] or usual, *oracle.headings[1:]]
            found["columns"] = [plain(each or self.words("import.details")) for each in headings]
        return found | {"rows": dict(self._rows(oracle))}

    def _rows(self, oracle: Oracle) -> Iterator[tuple[int | str, object]]:
        """With no gap or overlap, since a table may have neither."""
        reach = _reach(oracle.columns[0])
        assert reach
        columns = [[row for row in each.listed("rows") if _faces(row)] for each in oracle.columns]
        again = self.words("table.roll_again").capitalize()
        gap = again if oracle.is_plain else {"label": again, "text": f"{{{oracle.name}}}"}
        first = reach.start
        for cells in sorted(zip(*columns, strict=True), key=lambda cells: _faces(cells[0]).start):
            own = _faces(cells[0])
            faces = range(max(first, own.start), min(own.stop, reach.stop))
            if faces != own or faces.start > first:
                self.mended[oracle.title] = None
            if not faces:
                continue
            if faces.start > first:
                yield _label(range(first, faces.start)), gap
            first = faces.stop
            if cells[1:]:
                yield _label(faces), [self._text(cell.text("text")) for cell in cells]
            else:
                yield _label(faces), self._row(oracle, cells[0])
        if first < reach.stop:
            self.mended[oracle.title] = None
            yield _label(range(first, reach.stop)), gap

    def _text(self, text: str) -> str:
        return self.addresses.markdown(text)

    def _row(self, oracle: Oracle, row: JsonObject) -> object:
        keys = _COLUMNS[: len(oracle.headings)]
        shown = [self._text(row.text(key)) for key in keys]
        shown[0] = shown[0] or "—"
        filled = [self._template(oracle, row, key) for key in keys]
        if not filled[0]:
            rolls, others = self._rolls(oracle, row)
            filled[0] = self._with_rolls(row.text("text"), rolls) if rolls else ""
            linked = {id_in(found[3]) for key in keys for found in LINK.finditer(row.text(key))}
            known = (id_ for id_ in others if id_ not in linked and id_ in self.addresses.known)
            if links := ", ".join(self.addresses.link("", id_) for id_ in dict.fromkeys(known)):
                shown[0] = self.words("import.see", text=shown[0], links=links)
        cells = [new or old for new, old in zip(filled, shown, strict=True)]
        text = cells if any(cells[1:]) else cells[0]
        return {"label": shown[0], "text": text} if filled[0] else text

    def _template(self, oracle: Oracle, row: JsonObject, key: str) -> str:
        template = row.part("template").text(key)
        tables = [
            self._by_id.get(meant_by(id_, self._by_id)) for id_ in _PLACEHOLDER.findall(template)
        ]
        if not tables:
            return ""
        if oracle.is_plain or not all(tables):
            self.unrolled.add(row)
            return ""
        blanks = [f"{{{table.name}}}" for table in tables if table]
        return self._filled(_PLACEHOLDER.sub(_BLANK, template), blanks)

    def _rolls(self, oracle: Oracle, row: JsonObject) -> tuple[list[tuple[str, str]], list[str]]:
        """The id and the blank of each roll that the row makes, and the ids that it points to."""
        rolls, others = [], [row.text("embed_table")]
        asked = Counter(roll.text("oracle") for roll in row.listed("oracle_rolls"))
        for roll in row.listed("oracle_rolls"):
            id_ = roll.text("oracle")
            other = self._by_id.get(meant_by(id_, self._by_id)) if id_ else oracle
            if other is not oracle and not roll.flag("auto"):
                others.append(id_)
            elif oracle.is_plain or not other or not _takes(other.columns[0], roll):
                self.unrolled.add(row)
                others.append(id_)
            else:
                count = roll.whole("number_of_rolls") or 1
                is_drawn = roll.text("duplicates") in ("", "reroll") and count * asked[id_] > 1
                blank = f"{'draw' if is_drawn else 'roll'}({other.name}, {count})"
                rolls.append((id_, f"{{{blank if is_drawn or count != 1 else other.name}}}"))
        return rolls, [id_ for id_ in others if id_ not in dict(rolls)]

    def _with_rolls(self, text: str, rolls: list[tuple[str, str]]) -> str:
        """A roll takes the place of the link to its table, or else follows the text."""
        left, blanks = list(rolls), []

        def blanked(link: re.Match[str]) -> str:
            if not (roll := next((each for each in left if each[0] == id_in(link[3])), None)):
                return link[0]
            left.remove(roll)
            blanks.append(roll[1])
            return _BLANK

        text, rest = self._filled(LINK.sub(blanked, text), blanks), " + ".join(b for _, b in left)
        if "\n" in text:
            return f"{text}\n\n{rest}".strip()
        if not (text and rest) or is_sentence(text) or text.endswith(("…", ":")):
            return f"{text} {rest}".strip()
        return self.words("figure.pair", name=text, value=rest)

    def _filled(self, text: str, blanks: list[str]) -> str:
        left = iter(blanks)
        return re.sub(_BLANK, lambda _: next(left), self._text(text))


def _dice(oracle: JsonObject) -> tuple[int, int, int]:
    """How many, their sides, and what is added."""
    if not (found := _DICE.fullmatch(oracle.line("dice") or "1d100")):
        message = f'"{oracle.line("dice")[:40]}" is not dice as Datasworn writes them'
        oracle.fail("dice", message, "Write them as in 1d100 or 2d6+1.")
    return int(found[1] or 1), int(found[2]), int((found[3] or "0").replace(" ", ""))


def _reach(oracle: JsonObject) -> range | None:
    """The totals of its dice, unless they are too many."""
    count, sides, bonus = _dice(oracle)
    if count > _MOST_DICE or count * sides > (limits.SIDES if count == 1 else limits.DICE):
        return None
    return range(count + bonus, count * sides + bonus + 1)


def _faces(row: JsonObject) -> range:
    """Empty for a row that is only there to line up with other columns."""
    ends = row.part("roll") if row.has("roll") else row
    low, high = ends.whole("min"), ends.whole("max")
    if low is None or high is None:
        return range(0)
    if low > high:
        ends.fail("min", f"this row runs from {low} down to {high}", 'Swap "min" and "max".')
    return range(low, high + 1)


def _label(faces: range) -> int | str:
    first, last = faces[0], faces[-1]
    return first if first == last else f"{first}{' to ' if first < 0 else '-'}{last}"


def _takes(oracle: JsonObject, roll: JsonObject) -> bool:
    """Whether the roll is with the oracle's own dice."""
    return not roll.has("dice") or _dice(roll) == _dice(oracle)


def _go_together(tables: list[Oracle]) -> bool:
    """Whether they have the same faces, and rows that are only text."""
    columns = [table.columns[0] for table in tables]
    rows = [row for column in columns for row in column.listed("rows")]
    kinds = {(_dice(each), tuple(map(_faces, each.listed("rows")))) for each in columns}
    keys = ("oracle_rolls", "template", "embed_table", "text2")
    return len(tables) > 1 and len(kinds) == 1 and not any(r.has(k) for r in rows for k in keys)
