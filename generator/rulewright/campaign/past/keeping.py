"""Putting a campaign's old rules beside it, and marking in it how far they go."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.campaign.correcting.numbering import addressed
from rulewright.campaign.edit_writing import by_type, written
from rulewright.campaign.file.reading import Event, Script, read_script
from rulewright.campaign.file.rewriting import Rewrite, parsed
from rulewright.campaign.file.saving import HeldFile, held
from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.past.advice import keep_command
from rulewright.campaign.past.memory import Memory
from rulewright.campaign.past.old_rules import OldRules
from rulewright.campaign.past.rules_copy import RulesCopy
from rulewright.campaign.recording import Keys
from rulewright.campaign.replay.events import Campaign, replay
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node
from rulewright.support.files import write_whole
from rulewright.support.locations import Source
from rulewright.support.problems import Problem, Problems, RulewrightError

# Each version of the rules, with the count of events at which it ends.
Spans = list[tuple[int, RulesCopy]]

_WAYS_ON = """\
Rulewright can't find the rules that this was played by, so nothing was kept.
If you have edited the campaign to suit the new rules, take that back. Otherwise do one of these:
- Put the rules back as they were, run this again, and then make your change.
- Name a backup or a git revision that has them: {command} --from WHERE
- If only values have changed, say what they were: {command} --was NAME=VALUE\
"""


@dataclass(frozen=True)
class FoundRules:
    """Rules that the events since the last mark may have been played by."""

    # Where they come from, as in "the rules in git at 3f2a1c9".
    source: str
    # The source knows of no event after the last of these.
    spans: Spans
    # Whether the events were seen to be played by them.
    is_witnessed: bool = False


@dataclass(frozen=True)
class Fitting:
    """What the GM says of the change to today's rules."""

    given: dict[str, Node]
    renamed: dict[str, Node]
    removed: list[str]
    note: str
    # The keys of a mark that is being made again.
    said: Mapping[str, object] = field(default_factory=dict)

    def added_to(self, mark: Keys) -> list[Keys]:
        """A removal is an event of its own, by the old rules. An empty value takes that out."""
        mark = {**mark, **self.said}
        for key, nodes in (("renamed", self.renamed), ("set", self.given)):
            earlier = mark.pop(key, None)
            more = {name: written(by_type(node, None)) for name, node in nodes.items()}
            both = (earlier if isinstance(earlier, dict) else {}) | more
            if kept := {name: value for name, value in both.items() if more.get(name) != ""}:
                mark[key] = kept
        mark = mark | ({"note": self.note} if self.note else {})
        return [{"remove": self.removed}, mark] if self.removed else [mark]


@dataclass
class KeptPast:
    # Empty if there was nothing to keep.
    source: str = ""
    events: int = 0
    # How many of those play a rule with no `expect`, and how many are left to today's rules.
    unconfirmed: int = 0
    newer: int = 0
    files: list[Path] = field(default_factory=list)
    # Likelier sources, by whose rules the events don't replay.
    refused: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    is_marked: bool = False
    is_changed: bool = False
    rules_differ: bool = False


def keep_past(
    path: Path,
    game: Ruleset,
    candidates: Callable[[Script, Ruleset], Iterable[FoundRules]],
    fitting: Fitting,
    *,
    is_named: bool,
) -> KeptPast:
    """By the first candidate under which the whole campaign replays.

    With nothing new to keep, one that `is_named` by the GM replaces the rules of the last mark.
    """
    with held(path) as file:
        keeper = _Keeper(file, file.text, parsed(file.source), game, fitting)
        if is_named and keeper.marks and not keeper.script.has_unkept_events:
            keeper = keeper.without_last_mark()
        if keeper.script.has_unkept_events:
            return keeper.first_of(candidates(keeper.script, game))
        return keeper.refitted() if keeper.marks else KeptPast()


class _Keeper:
    def __init__(
        self, file: HeldFile, text: str, root: Node, game: Ruleset, fitting: Fitting
    ) -> None:
        self._file, self._text, self._root = file, text, root
        self._game, self._fitting, problems = game, fitting, Problems()
        self.script = read_script(self._root, problems)
        problems.raise_errors()
        self._addresses = [address for address, _ in addressed(self.script)]
        self.marks = [era[-1] for era in self.script.eras[:-1]]
        self.events = self.script.eras[-1]
        self._today = RulesCopy.of(game, self.script.values)

    def without_last_mark(self) -> "_Keeper":
        """What the GM has said there is kept for the new one."""
        rewrite = Rewrite(self._file, self._root)
        *holder, place = self._addresses[-1 - len(self.events)]
        rewrite.erase(tuple(holder), [int(place)])
        said = {key: node.plain() for key, node in self.marks[-1].keys.items() if key != OLD_RULES}
        fitting = replace(self._fitting, said=said)
        return _Keeper(self._file, *rewrite.checked(), self._game, fitting)

    def first_of(self, candidates: Iterable[FoundRules]) -> KeptPast:
        # What is wrong with today's house rules or the kept rules is no candidate's fault.
        OldRules(self.script.source.path).games(self.script, self._game)
        tried: list[Spans] = []
        refused: dict[str, Problem] = {}
        for candidate in candidates:
            *earlier, (known, last) = candidate.spans
            readings = [[*earlier, (len(self.events), last)]]
            if known < len(self.events):
                # The events that it doesn't know of may have been written after the change.
                readings.append([*candidate.spans, (len(self.events), self._today)])
            for spans in (each for each in readings if not any(_are_alike(each, t) for t in tried)):
                tried.append(spans)
                if not isinstance(kept := self._marked(spans), Problem):
                    rolls = (event for event in self.events if event.kind == "rule")
                    unpinned = sum("expect" not in event.keys for event in rolls)
                    kept.unconfirmed = 0 if candidate.is_witnessed else unpinned
                    kept.newer = 0 if spans is readings[0] else len(self.events) - known
                    kept.source, kept.events = candidate.source, len(self.events)
                    kept.refused = [source for source in refused if source != candidate.source]
                    return kept
                refused.setdefault(candidate.source, kept)
        raise RulewrightError(self._not_found(refused))

    def _not_found(self, refused: dict[str, Problem]) -> Problem:
        source, first = next(iter(refused.items()))
        ways = _WAYS_ON.format(command=keep_command(self.script.source.path))
        return Problem(first.where, f"by {source}, {first.message}", f"{first.fix}\n{ways}".strip())

    def _marked(self, spans: Spans) -> KeptPast | Problem:
        """Saves the campaign with a mark after each span, or gives why it doesn't replay so."""
        old_rules = OldRules(self.script.source.path)
        marks: list[list[Keys]] = [
            [{OLD_RULES: old_rules.add(rules, self.marks)}] for _, rules in spans
        ]
        # The one at which today's rules take over.
        last = len(spans) - 1 - bool(spans[1:] and spans[-1][1].plays_like(self._today))
        marks[last] = self._fitting.added_to(marks[last][0])
        rewrite = Rewrite(self._file, self._root, self._text)
        for (end, _), events in zip(spans, marks, strict=True):
            *holder, place = self._addresses[end - 1 - len(self.events)]
            rewrite.insert(tuple(holder), int(place) + 1, [*events])
        return self._saved(rewrite, old_rules, len(self.marks) + last)

    def refitted(self) -> KeptPast:
        """With no event to keep, what the GM says goes into the last mark."""
        keys: Keys = {key: node.plain() for key, node in self.marks[-1].keys.items()}
        *removals, mark = self._fitting.added_to(keys)
        rewrite = Rewrite(self._file, self._root)
        *holder, place = address = self._addresses[-1 - len(self.events)]
        rewrite.change(address, mark)
        if removals:
            rewrite.insert(tuple(holder), int(place), [*removals])
        kept = self._saved(rewrite, OldRules(self.script.source.path), len(self.marks) - 1)
        if isinstance(kept, Problem):
            raise RulewrightError(kept)
        return kept

    def _saved(self, rewrite: Rewrite, old_rules: OldRules, earlier: int) -> KeptPast | Problem:
        """So many marks come before the one at which today's rules take over."""
        (text, root), problems = rewrite.checked(), Problems()
        with problems.collecting():
            campaign = replay(root, self._game, problems, old_rules)
        if errors := problems.errors:
            new = read_script(root, Problems()).eras[earlier][-1 - bool(self._fitting.removed) :]
            if not all(_is_at(each, new) for each in errors):
                return next(each for each in errors if not _is_at(each, new))
            # The past replays, so the fault is in the new mark, whose lines were never saved.
            start = Source(root.source.path, "").at()
            raise RulewrightError(*(replace(each, where=start) for each in errors))
        # If this is cut short, the campaign is as it was, and the next run uses these files.
        files = [old_rules.folder / name for name in old_rules.unsaved]
        for file in files:
            write_whole(file, old_rules.unsaved[file.name].encode())
        if is_changed := text != self._file.text:
            self._file.replace(text)
        era = campaign.cast.eras[earlier + 1]
        return KeptPast(
            files=files,
            remarks=[*era.remarks, *_side_effects(campaign, earlier)],
            is_marked=True,
            is_changed=is_changed,
            rules_differ=era.is_new,
        )


def _side_effects(campaign: Campaign, earlier: int) -> Iterator[str]:
    """As when the GM has played on with a cast that other rules had altered."""
    memory, mark = Memory(campaign.script.source.path), campaign.script.eras[earlier][-1]
    is_comparable = mark.keys.keys().isdisjoint(("set", "renamed")) and memory.knows(
        campaign.script
    )
    if is_comparable and (difference := memory.difference(campaign.cast.members)):
        yield f"This changes the sheets that you last played with: {difference}."


def _is_at(problem: Problem, events: list[Event]) -> bool:
    where, first, last = problem.where, events[0].node, events[-1].node
    if not (where and where.source is first.source):
        return False
    return (first.line, first.column) <= (where.line, where.column) < last.end


def _are_alike(first: Spans, second: Spans) -> bool:
    return len(first) == len(second) and all(
        end == other_end and rules.plays_like(other)
        for (end, rules), (other_end, other) in zip(first, second, strict=True)
    )
