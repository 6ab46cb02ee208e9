"""From a rules file to a game."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rulewright.game import values as game_values
from rulewright.game.base_game import blamed_on_dropped, found_in_heir
from rulewright.game.catalogues.inlining import inlined
from rulewright.game.catalogues.reading import Catalogues
from rulewright.game.catalogues.requirements import check_entries
from rulewright.game.files import GameFiles, read_game_files, rules_file_in
from rulewright.game.model import Ruleset
from rulewright.game.reading import check_name, holds_term, prose_in, read_term
from rulewright.game.records.declarations import Declarations
from rulewright.game.rules import RuleReader
from rulewright.game.translation import Translation
from rulewright.language.checker.scope import Names
from rulewright.language.expressions import Constant, Expr
from rulewright.language.values import Entries, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problem, Problems, RulewrightError, fail

__all__ = ["empty_game", "game_at", "game_from", "load_game", "rules_file_in"]

Overrides = tuple[tuple[str, Node], ...]
_EXPLODE_LIMIT = 9


def load_game(rules_file: Path, problems: Problems) -> Ruleset | None:
    """The game, or None with all of its errors in `problems`."""
    found, files, game = Problems(), None, None
    with found.collecting():
        files = read_game_files(rules_file, found)
        loader = _RulesLoader(files, found)
        game = loader.game((), found)
        check_entries(game, loader.catalogues, found)
        if not found.errors:
            found.add(*loader.translation.problems(_names_in(game)))
    problems.add(*(_explained(each, files) if files else each for each in found))
    return None if found.errors else game


def _names_in(game: Ruleset) -> Iterator[str]:
    for name, value in game.values.items():
        keys = map(as_text, value) if isinstance(value, Entries) else ()
        yield from (name, *(form for key in keys for form in (key, f"{name} {key}")))
    for rule in game.rules.values():
        yield from (*rule.variables, *rule.outcomes)


def _explained(problem: Problem, files: GameFiles) -> Problem:
    return found_in_heir(blamed_on_dropped(problem, files.dropped), files.inherited, files.folder)


def game_at(path: Path) -> Ruleset:
    """The game in a rules file or its folder. Raises all of its errors."""
    rules_file = rules_file_in(path) if path.is_dir() else path
    if rules_file is None:
        fail(None, f"there is no rules.yaml in {path}")
    problems = Problems()
    game = load_game(rules_file, problems)
    if game is None:
        raise RulewrightError(*problems.errors)
    return game


def game_from(files: GameFiles, overrides: Overrides, secrets_of: Ruleset) -> Ruleset:
    """Raises all of its errors. An entry that is secret in the other game is so here too."""
    problems = Problems()
    loader = _RulesLoader(files, problems)
    for name, own in loader.catalogues.read.items():
        if own and (other := secrets_of.catalogues.get(name)):
            own.secret |= own.entries.keys() & (own.entries if other.is_secret else other.secret)
            own.is_secret |= other.is_secret
    game = loader.game(overrides, problems)
    problems.raise_errors()
    return game


def empty_game() -> Ruleset:
    """A game with no rules, which still knows plain dice."""
    return _RulesLoader(GameFiles(Path()), Problems()).game((), Problems())


class _RulesLoader:
    """Holds what a game shares with its house-ruled versions: its files, scales and records."""

    def __init__(
        self, files: GameFiles, problems: Problems, whole: Catalogues | None = None
    ) -> None:
        """With the `whole` catalogues, it loads the players' edition."""
        self.files, self.is_public = files, whole is not None
        self.translation = Translation(files.sections)
        self.sections = sections = self.translation.sections(files.sections)
        self.declarations = Declarations(
            sections["scales"], sections["records"], problems, self.translation.labels
        )
        self.catalogues = Catalogues(
            replace(files, sections=sections), self.declarations, self.translation, whole
        )
        for record in self.declarations.records.values():
            record.catalogues = self.catalogues
        self.declarations.settle_defaults()
        for name, node in sections["catalogues"].items():
            with problems.collecting():
                if name in sections["values"]:
                    problems.error(node.key_where, f'"{name}" is both a value and a catalogue')
                self.catalogues[name]
        self.values = Entries()
        for name, node in sections["values"].items():
            with problems.collecting():
                check_name(name, node)
                self.values[name] = game_values.read_value(node)
        for name, node in sections["glossary"].items():
            with problems.collecting():
                term = read_term(node)
                term.text.prose()
                for phrase in (each for each in term.phrases if not holds_term(each, name)):
                    fix = f'Write the words around "{name}" where it has another sense.'
                    phrase.fail(f'"{phrase.text()}" is not a phrase with "{name}" in it', fix)

    def game(self, overrides: Overrides, problems: Problems) -> Ruleset:
        files, declarations = self.files, self.declarations
        values = self._values(overrides)
        exprs: dict[str, Expr | None] = dict.fromkeys(files.sections["values"])
        for name, value in values.items():
            exprs[name] = Constant(game_values.type_of(value), value, "values", name)
        names = Names(
            exprs,
            declarations.scales,
            declarations.records,
            {},
            catalogues=self.catalogues.read,
            translated=self.translation.texts,
        )
        reader = RuleReader(names, declarations, problems)
        reader.read(self.sections["rules"], self.sections["tables"])
        folder_name = files.folder.resolve().name
        texts = [folder_name, as_text(values), *(source.text for source in files.sources)]
        # A note is named by its file.
        texts += [source.path.name for source in files.sources[1:]]
        texts += ["for players"] * self.is_public
        return Ruleset(
            title=prose_in(files.top, "title", folder_name),
            folder=files.folder,
            sources=files.sources,
            inherited=files.inherited,
            values=values,
            value_places={name: n.key_where for name, n in files.sections["values"].items()},
            scales=declarations.scales,
            records=declarations.records,
            catalogues={name: each for name in self.catalogues if (each := names.catalogues[name])},
            rules=reader.rules,
            tables=reader.tables,
            secrecy=reader.secrecy(),
            requirements=reader.requirements(),
            derivations=reader.derivations,
            glossary=self.sections["glossary"],
            explode_limit=_explode_limit(files.top.get("explode_limit")),
            layout=files.top.get("layout"),
            names=replace(reader.names, is_public=self.is_public),
            digest=hashlib.sha256(repr(texts).encode()).hexdigest(),
            overrides=overrides,
            overridden=self._overridden,
            without_secrets=self._without_secrets,
            self_contained=self._self_contained,
        )

    def _self_contained(self) -> GameFiles:
        files, sound = self.files, self.catalogues.sound
        catalogues = {
            n: inlined(each, *sound[n]) for n, each in files.sections["catalogues"].items()
        }
        return replace(files, sections=files.sections | {"catalogues": catalogues})

    def _without_secrets(self, overrides: Overrides) -> Ruleset:
        return _RulesLoader(self.files, Problems(), self.catalogues).game(overrides, Problems())

    def _values(self, overrides: Overrides) -> Entries:
        values, problems = self.values, Problems()
        for name, node in overrides:
            with problems.collecting():
                values = game_values.override(values, name, node)
        problems.raise_errors()
        return values

    def _overridden(self, overrides: Overrides) -> Ruleset:
        problems = Problems()
        game = self.game(overrides, problems)
        if problems.errors:
            raise RulewrightError(*(_blamed(each, overrides) for each in problems.errors))
        return game


def _blamed(problem: Problem, overrides: Overrides) -> Problem:
    """The rules loaded without the overrides, so the problem is theirs."""
    named = [node for _, node in overrides if f'"{node.value}"' in problem.message]
    message = f"with this value, {problem.message} (at {problem.where})"
    return Problem((named or [overrides[-1][1]])[-1].where, message, problem.fix)


def _explode_limit(node: Node | None) -> int:
    if node is None or node.value is None:
        return _EXPLODE_LIMIT
    if not 0 <= node.whole() <= limits.EXPLODE_LIMIT:
        node.fail(f"explode_limit is outside the limit of 0..{limits.EXPLODE_LIMIT}")
    return node.whole()
