"""The folder beside a campaign in which its earlier rules are kept, and the games they make."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise
from pathlib import Path

from rulewright.campaign.file.reading import Event, Script
from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.past.needs import needed_for
from rulewright.campaign.past.rules_copy import BASE, ENTRIES, RulesCopy
from rulewright.game.model import Ruleset
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support import limits
from rulewright.support.files import read_source
from rulewright.support.locations import Source, composed
from rulewright.support.problems import Problems, fail

# A build passes by the YAML files in here, since it is not called "campaigns".
FOLDER = "old-rules"

_FILE_NAME = re.compile(r"[^/\\:\x00-\x1f]{1,240}\.yaml")
_HEADING = """\
# The rules as they were, kept by "rulewright keep" for the campaign's earlier events.
# They can hold secrets, and are never published. Don't delete this file.
"""


@dataclass(frozen=True)
class NextRules:
    """Those that take over at one of a campaign's marks."""

    game: Ruleset
    # A mark that was made ahead of an edit has the same rules on both sides.
    differ: bool


class OldRules:
    def __init__(self, campaign_file: Path, *, loads_all: bool = False) -> None:
        """Unless it `loads_all`, an old game has only what its events can reach."""
        self._loads_all = loads_all
        self._campaign, self.folder = campaign_file, campaign_file.parent / FOLDER
        self._copies: dict[str, RulesCopy] = {}
        # The texts of the files that have been added and not yet written, by name.
        self.unsaved: dict[str, str] = {}

    def games(self, script: Script, today: Ruleset) -> tuple[Ruleset, list[NextRules]]:
        """The campaign's first rules, and those after each of its marks."""
        last = today.with_values(script.values)
        copies, games = [], []
        start = list(script.cast.values())
        for *events, mark in script.eras[:-1]:
            copies.append(whole := self._named_by(mark))
            is_whole = self._loads_all or _has_slip(events, whole)
            needed = whole if is_whole else needed_for(start, events, whole)
            games.append(_in_context(needed, whole).as_game(today))
            start = [mark.node]
        if not copies:
            return last, []
        copies.append(RulesCopy.of(today, script.values))
        differ = (not old.plays_like(new) for old, new in pairwise(copies))
        return games[0], list(map(NextRules, [*games[1:], last], differ))

    def _named_by(self, mark: Event) -> RulesCopy:
        return self._copy(_name_in(mark), mark.keys[OLD_RULES])

    def add(self, rules: RulesCopy, marks: list[Event]) -> str:
        """Gives what a new mark is to say. A file that has these rules already is used again."""
        for mark in marks:
            self._named_by(mark)
        if same := next((n for n, each in self._copies.items() if rules.is_like(each)), None):
            return f"{FOLDER}/{same}"
        text = _HEADING + rules.text(next(reversed(self._copies.items()), None))
        if len(text.encode()) > limits.FILE_BYTES:
            message = (
                f"these rules are over the limit of {limits.FILE_BYTES // 1_000_000} MB to keep"
            )
            fail(None, message, "Their catalogues count too. Start a new campaign file instead.")
        stem = re.sub(r"[^\w-]+", "-", composed(self._campaign.stem))[:50]
        names = (f"{stem}-{number}.yaml" for number in count(1))
        name = next(name for name in names if self._is_free(name, text))
        self.unsaved[name] = text
        self._copy(name, Node.typed(name))
        return f"{FOLDER}/{name}"

    def _is_free(self, name: str, text: str) -> bool:
        """One that has this text is left from a mark that was taken back."""
        path = self.folder / name
        return name not in self.unsaved and (not path.exists() or read_source(path).text == text)

    def _copy(self, name: str, named: Node) -> RulesCopy:
        roots: dict[str, Node] = {}
        while name and name not in self._copies:
            if name in roots or not _FILE_NAME.fullmatch(name):
                named.fail(f'these rules can\'t be the same as "{name}"', "Name an earlier file.")
            roots[name] = root = self._read(name, named)
            named = root.entries().get(BASE, Node(None, root.source))
            name = named.text()
        found = self._copies.get(name, RulesCopy({}))
        for name, root in reversed(roots.items()):
            self._copies[name] = found = found.changed_by(root)
        return found

    def _read(self, name: str, named: Node) -> Node:
        path, problems = self.folder / name, Problems()
        if name not in self.unsaved and not path.is_file():
            fix = f"Put it back from a backup or from git. The folder {FOLDER} goes wherever the "
            fix += "campaign goes."
            named.fail(f"the old rules in {FOLDER}/{name} are missing", fix)
        is_new = name in self.unsaved
        source = Source(path, self.unsaved[name]) if is_new else read_source(path, named.where)
        root = parse_yaml(source.text, source.at(), problems)
        problems.raise_errors()
        return root


def old_rules_files(campaign_file: Path) -> list[Path]:
    """All that the campaign might name."""
    return sorted(file for file in (campaign_file.parent / FOLDER).glob("*.yaml") if file.is_file())


def texts_behind(campaign_file: Path) -> list[str]:
    """Beside the game, all that its replay depends on."""
    text = read_source(campaign_file).text
    files = old_rules_files(campaign_file) if OLD_RULES in text else []
    return [text, *(part for file in files for part in (file.name, read_source(file).text))]


def _name_in(mark: Event) -> str:
    node = mark.keys[OLD_RULES]
    folder, _, name = node.text().strip().replace("\\", "/").partition("/")
    if folder != FOLDER or not _FILE_NAME.fullmatch(name):
        fix = 'Delete this event, and let "rulewright keep" write it.'
        fail(node.where, f"this must name a file in the folder {FOLDER}", fix)
    return name


def _has_slip(events: list[Event], rules: RulesCopy) -> bool:
    """In the name of a rule. The message should then suggest one from among them all."""
    known = rules.section("rules") | rules.section("tables")
    played = {str(event.keys["rule"].value) for event in events if event.kind == "rule"}
    return any(name not in known and not re.search(r"d\d", name) for name in played)


@dataclass(frozen=True, eq=False)
class _OldSource(Source):
    """A file of old rules, whose `text` is all of one version. Labels get capitals from that."""

    file: Source

    @cached_property
    def lines(self) -> list[str]:
        return self.file.lines


def _in_context(needed: RulesCopy, whole: RulesCopy) -> RulesCopy:
    prose = (held for section, held in whole.parts.items() if not section.startswith(ENTRIES))
    text = "\n".join(node.written for held in prose for node in held.values())

    def moved(node: Node, source: Source) -> Node:
        value = node.value
        if isinstance(value, list):
            value = [moved(each, source) for each in value]
        elif isinstance(value, dict):
            value = {key: moved(each, source) for key, each in value.items()}
        copy = Node(value, source, node.line, node.column, node.end, node.style)
        copy.key = node.key and moved(node.key, source)
        return copy

    return replace(
        whole,
        parts=needed.parts
        | {
            section: {
                name: moved(node, _OldSource(node.source.path, text, node.source))
                for name, node in needed.section(section).items()
            }
            for section in ("records", "rules", "tables", "translate")
        },
    )
