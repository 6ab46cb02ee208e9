"""Where the rules that a campaign was played by may still be found, the likeliest place first."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby, takewhile
from pathlib import Path

from rulewright.campaign.file.reading import Script, read_script
from rulewright.campaign.past.keeping import FoundRules
from rulewright.campaign.past.memory import Memory, fingerprints
from rulewright.campaign.past.needs import needed_for
from rulewright.campaign.past.rules_copy import RulesCopy
from rulewright.game.load import game_at, rules_file_in
from rulewright.game.model import Ruleset
from rulewright.language.types.base import structured
from rulewright.language.values import Entries
from rulewright.project.diff.revision import Commit, commits_of, file_at, games_at
from rulewright.source.nodes import Node
from rulewright.source.project_root import project_around
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.files import read_source
from rulewright.support.locations import Source
from rulewright.support.problems import Problems, RulewrightError, fail

# Each may cost a replay.
_MOST_COMMITS = 30
_REMEMBERED = "the rules that Rulewright remembered from when they were played"


class RuleSources:
    """For the events since the campaign's last mark."""

    def __init__(self, script: Script, game: Ruleset) -> None:
        self._script, self._game, self._file = script, game, script.source.path.resolve()
        self._root = project_around(self._file.parent)
        self._events, self._fingerprints = script.eras[-1], fingerprints(script)

    def found(self) -> Iterator[FoundRules]:
        memory = Memory(self._script.source.path)
        # Where it only came upon events that were there already, git may know better.
        yield from self._remembered(memory) if memory.saw_play else ()
        commits = self._commits()
        recorded = list(takewhile(self._has_every_event, commits))
        yield from self._from_git(recorded[::-1])
        yield from () if memory.saw_play else self._remembered(memory)
        earlier = commits[len(recorded) :]
        yield from self._from_git(earlier[:1])
        yield self._candidate("the rules as they are now", self._game, None)
        yield from self._from_git(earlier[1:])

    def named(self, name: str) -> FoundRules:
        """A copy of the project, of the game's folder or of its rules file; or a revision."""
        if not (path := Path(name)).exists():
            if not (self._root and commits_of(self._root, [], 1)):
                fail(None, f'there is no file or folder "{name}"', "Name a copy of the project.")
            return self._at(name, f"the rules in git at {name}")
        if path.is_dir():
            inner = self._game.folder.resolve().relative_to(
                self._root or self._game.folder.resolve()
            )
            folders = (path / inner, path.joinpath(*inner.parts[1:]))
            path = next(filter(rules_file_in, folders), path)
        game, then = game_at(path), None
        copy = game.folder / self._file.parent.name / self._file.name
        if copy.is_file():
            then = _script(read_source(copy))
        return self._candidate(f"the rules in {name}", game, then)

    def with_values(self, values: Mapping[str, Node]) -> FoundRules:
        """Today's rules, with some of their values as the user says that they were."""
        game, written = self._game.with_values(self._script.values).with_values(values), {}
        for name, node in values.items():
            held = game.value_at(name, node.where)
            brackets = "{}" if isinstance(held, Entries) else "[]"
            is_plain = not isinstance(held, Entries | tuple)
            written[name] = (
                Node(node.value, node.source) if is_plain else structured(node, brackets)
            )
        rules = RulesCopy.of(self._game, self._script.values | written)
        listed = ", ".join(f"{name}={node.text()}" for name, node in values.items())
        return FoundRules(f"today's rules with {listed}", [(len(self._events), rules)])

    def _remembered(self, memory: Memory) -> Iterator[FoundRules]:
        if not (versions := [version for version in memory.versions(self._script) if version]):
            return
        with suppress(RulewrightError):
            rules = {each: memory.rules(each) for each in {*versions, memory.latest}}
            spans: list[tuple[int, RulesCopy]] = []
            end = len(versions)
            for version, run in groupby(reversed(versions)):
                start = end - len(list(run))
                if not (spans and self._play_alike(start, end, rules[version], spans[0][1])):
                    spans.insert(0, (end, rules[version]))
                end = start
            yield FoundRules(_REMEMBERED, spans, is_witnessed=memory.saw_play)
            # An event's `expect` may since have been edited to accept a later version.
            for version in dict.fromkeys([versions[-1], memory.latest]):
                source = "the rules that Rulewright remembered from a later replay"
                yield FoundRules(source, [(len(versions), rules[version])])

    def _play_alike(self, start: int, end: int, first: RulesCopy, second: RulesCopy) -> bool:
        """An edit that these events never come near needs no mark."""
        cast, events = self._script.cast.values(), self._events[start:end]
        return needed_for(cast, events, first).plays_like(needed_for(cast, events, second))

    def _commits(self) -> list[Commit]:
        # A folder may hold thousands of notes.
        paths = {file.parent if file.suffix == ".md" else file for file in self._game.files}
        with suppress(RulewrightError):
            if self._root:
                return commits_of(self._root, [self._file, *paths], _MOST_COMMITS)
        return []

    def _has_every_event(self, commit: Commit) -> bool:
        then = self._script_at(commit.id)
        return then is not None and fingerprints(then) == self._fingerprints

    def _from_git(self, commits: list[Commit]) -> Iterator[FoundRules]:
        for commit in commits:
            with suppress(RulewrightError):
                yield self._at(commit.id, f"the rules in git at {commit.id}, of {commit.date}")

    def _at(self, revision: str, source: str) -> FoundRules:
        assert self._root
        content, folder = self._root / "content", self._game.folder.resolve()
        names = [folder.relative_to(content).as_posix()] if folder.is_relative_to(content) else []
        if not (games := games_at(self._root, revision, names)):
            fail(None, f"git doesn't have this game at {revision}")
        return self._candidate(source, games[names[0]], self._script_at(revision))

    def _script_at(self, revision: str) -> Script | None:
        assert self._root
        text = file_at(self._root, revision, self._file)
        return None if text is None else _script(Source(self._file, text))

    def _candidate(self, source: str, game: Ruleset, then: Script | None) -> FoundRules:
        """The campaign as it was `then` has the house rules of the time."""
        had = fingerprints(then) if then else []
        later = len(self._fingerprints) - len(had) if had == self._fingerprints[: len(had)] else 0
        known = len(self._events) - later if later < len(self._events) else len(self._events)
        return FoundRules(source, [(known, RulesCopy.of(game, (then or self._script).values))])


def _script(source: Source) -> Script | None:
    with suppress(RulewrightError):
        return read_script(parse_yaml(source.text, source.at(), Problems()), Problems())
    return None
