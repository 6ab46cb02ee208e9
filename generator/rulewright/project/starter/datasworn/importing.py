"""From a Datasworn file to the content of a project, and a list of what was left out."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml

from rulewright.figures.text.words import Words
from rulewright.game.load import load_game
from rulewright.project.starter.datasworn.assets import Assets
from rulewright.project.starter.datasworn.chapters import Chapters
from rulewright.project.starter.datasworn.credits import add_credits, licence_name, sources_of
from rulewright.project.starter.datasworn.oracles import Oracle, Oracles, Written
from rulewright.project.starter.datasworn.outline import Outline
from rulewright.project.starter.datasworn.reading import JsonObject, read_package
from rulewright.support.problems import Problem, Problems, fail

_UNTAKEN = {
    "truths": ("setting truth", "setting truths"),
    "npcs": ("NPC", "NPCs"),
    "atlas": ("atlas entry", "atlas entries"),
    "rarities": ("rarity", "rarities"),
    "delve_sites": ("delve site", "delve sites"),
    "site_themes": ("site theme", "site themes"),
    "site_domains": ("site domain", "site domains"),
}
_TAKEN = "datasworn_version type ruleset title authors date license url description"
_TAKEN += " moves oracles assets rules"
_NAMES_LISTED = 5


class ImportedGame(NamedTuple):
    title: str
    # By their paths in the content folder.
    files: dict[str, bytes]
    # How many there are of each thing that it took.
    counts: dict[str, int]
    left_out: list[str]
    notes: list[str]


def import_game(path: Path) -> ImportedGame:
    return _Importer(read_package(path)).game()


class _Importer:
    def __init__(self, package: JsonObject) -> None:
        self.package, self.words, self.outline = package, Words(), Outline()
        self.title = package.line("title") or package.line("_id") or package.node.source.path.stem
        self.oracles = Oracles(self.outline.addresses, self.words)
        self.chapters = Chapters(self.outline, self.oracles, self.words)
        self.assets = Assets(self.chapters)
        self.sources = sources_of(package)

    def game(self) -> ImportedGame:
        self._lay_out()
        oracles = sum(len(table.columns) == 1 for table in self.oracles.tables.values())
        counts = {"oracle": oracles, "move": len(self.chapters.moves)}
        counts["asset"] = len(self.assets.entries)
        if not any(counts.values()):
            fail(self.package.node.where, "this file has no oracles, moves or assets to import")
        files = {page.path: page.written() for page in self.outline.pages} | self._sound_rules()
        content = {name: text.encode() for name, text in files.items()}
        return ImportedGame(self.title, content, counts, [*self._left_out()], [*self._notes()])

    def _lay_out(self) -> None:
        package, words, outline = self.package, self.words, self.outline
        home = outline.page("index.md", self.title)
        home.prose(package.text("description"))
        if base := package.line("ruleset"):
            home.prose(words("import.expansion", game=base.replace("_", " ").title()))
        if moves := package.keyed("moves"):
            home.contents.append(outline.page("moves/index.md", words("import.moves")))
            self.chapters.add_moves(home.contents[-1], moves)
        if any(c.has("contents") for top in package.keyed("assets") for c in top.collections()):
            home.contents.append(outline.page("assets.md", words("import.assets")))
            self.assets.add(home.contents[-1], package.keyed("assets"))
        if oracles := package.keyed("oracles"):
            home.contents.append(outline.page("oracles/index.md", words("import.oracles")))
            self.chapters.add_oracles(home.contents[-1], oracles, [])
        home.contents.append(outline.page("credits.md", words("import.credits")))
        add_credits(home.contents[-1], self.sources, self.title, words)

    def _rules(self) -> dict[str, str]:
        tables: dict[str, Written] = {}
        for name, oracle in self.oracles.tables.items():
            file = f"tables/{oracle.file.replace('_', '-')}.yaml"
            tables.setdefault(file, {})[name] = self.oracles.written(oracle)
        files: dict[str, Written] = {file: {"tables": each} for file, each in tables.items()}
        if self.assets.entries:
            files["assets.yaml"] = self.assets.written()
        files["rules.yaml"] = {"format": 1, "title": self.title, "include": list(files)}
        return {name: _as_yaml(content) for name, content in files.items()}

    def _sound_rules(self) -> dict[str, str]:
        """A table that is refused, such as one that never ends, is tried again as plain text."""
        while errors := _errors_in(files := self._rules()):
            refused = [table for error in errors if (table := self._table_at(error))]
            if all(table.is_plain for table in refused):
                message = f"this game can't be imported: {errors[0].message}"
                fail(self.package.node.where, message)
            for table in refused:
                table.is_plain = True
        return files

    def _table_at(self, problem: Problem) -> Oracle | None:
        if not problem.where or problem.where.source.path.parent.name != "tables":
            return None
        above = "\n".join(problem.where.source.lines[: problem.where.line])
        names = re.findall(r"(?m)^  '?(\w+)'?:$", above)
        return self.oracles.tables[names[-1]] if names else None

    def _left_out(self) -> Iterator[str]:
        package, addresses = self.package, self.outline.addresses
        for key in package.names():
            if key in _UNTAKEN:
                yield _counted(package.size(key), *_UNTAKEN[key])
            elif key not in _TAKEN.split() and not key.startswith(("_", "$")):
                yield f'"{key}", which Rulewright doesn\'t know'
        if parts := [key.replace("_", " ") for key in package.part("rules").names()]:
            yield f"the rules for characters: {', '.join(parts)}"
        if rolled := sum(m.text("roll_type") not in ("", "no_roll") for m in self.chapters.moves):
            yield f"the dice of {_counted(rolled, 'move', 'moves')}, which are only text"
        if self.assets.entries:
            yield "what assets do to moves and to each other, except as their text says it"
        if names := self.oracles.unusable:
            what = _counted(len(names), "oracle", "oracles")
            yield f"{what} with no row to roll, or too many dice: {_some(names)}"
        if count := len(self.oracles.unrolled):
            yield f"the further rolls of {_counted(count, 'row', 'rows')}, which keep their text"
        if count := len(addresses.missing):
            yield f"links to {_counted(count, 'thing', 'things')} elsewhere, which are now text"
        if addresses.pictures or re.search(r'"(?:icon|images)"\s*:', package.node.source.text):
            yield "icons and pictures"

    def _notes(self) -> Iterator[str]:
        if names := list(self.oracles.mended):
            yield f"Gaps now say to roll again, and overlaps were trimmed, in: {_some(names)}."
        licences = dict.fromkeys(map(licence_name, self.sources))
        if named := ", ".join(filter(None, licences)):
            yield f"Its text is under {named}. See content/credits.md before you publish."
        if "" in licences:
            yield "Some of it has no licence. Ask its authors before you publish."


def _errors_in(files: dict[str, str]) -> list[Problem]:
    problems = Problems()
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(text.encode())
        load_game(Path(folder, "rules.yaml"), problems)
    return problems.errors


class _RulesDumper(yaml.SafeDumper):
    """Writes paragraphs as blocks and a row's columns on one line, as a person would."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def texts(self, items: list[str]) -> yaml.Node:
        is_short = all("\n" not in item for item in items) and sum(map(len, items)) < 80
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_short)


_RulesDumper.add_representer(str, _RulesDumper.text)
_RulesDumper.add_representer(list, _RulesDumper.texts)


def _as_yaml(content: Written) -> str:
    return yaml.dump(content, Dumper=_RulesDumper, allow_unicode=True, sort_keys=False, width=10**9)


def _counted(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_LISTED]) + ", …" * bool(names[_NAMES_LISTED:])
