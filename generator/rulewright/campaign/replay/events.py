"""Playing a campaign's events in order, from the starting cast to the state now."""

import pathlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulewright.campaign.file.event_dice import drift_warning, play_recorded
from rulewright.campaign.file.reading import Event, Heading, Script, read_script
from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.past.advice import advised, rewritten
from rulewright.campaign.past.memory import Memory, version_of
from rulewright.campaign.past.old_rules import OldRules
from rulewright.campaign.replay.actions import action_of, read_call
from rulewright.campaign.replay.cast import Cast, Era
from rulewright.campaign.replay.edits import edit, listed
from rulewright.campaign.replay.retiring import entries_of, shown
from rulewright.campaign.replay.rule_change import Unfitting, change_rules
from rulewright.campaign.replay.toward import read_toward
from rulewright.campaign.replay.unknown_state import Doubts
from rulewright.campaign.secrets.catalogue_entries import mark_secret_entries
from rulewright.campaign.secrets.copies import mark_copies
from rulewright.campaign.secrets.marks import Knowers, Marks, Path
from rulewright.engine.interpret.play import Resolution
from rulewright.game.model import Ruleset
from rulewright.language.types.appearance import label_of
from rulewright.language.values import Entries, Link
from rulewright.source.nodes import Node
from rulewright.source.secrecy import check_knowers
from rulewright.source.yaml_reader import read_yaml
from rulewright.support.problems import Problem, Problems, RulewrightError


@dataclass(frozen=True, slots=True, eq=False)
class Moment:
    """An event that has been played. The two states hold only the members whom it names."""

    event: Event
    # For the mark of a change of rules, the one that it begins.
    era: Era
    before: Entries
    after: Entries
    # The paths that it names, each with the node that does.
    named: dict[Path, Node]
    # What was secret in the whole cast before it, and what it says of that.
    secret: frozenset[Path]
    marks: Marks
    resolution: Resolution | None = None
    # The paths that its `public` lists.
    public: tuple[Path, ...] = ()
    # Who was in on what was secret before it.
    knowers: Knowers = field(default_factory=dict)
    # What is retired in the whole cast after it.
    retired: frozenset[Path] = frozenset()


@dataclass(frozen=True)
class Campaign:
    title: str
    heading: Heading
    start: dict[str, Entries]
    sessions: list[tuple[Heading, list[Moment]]]
    cast: Cast
    script: Script
    # The entries that the file says are with a member, or with nobody in the cast.
    toward: dict[Path, str] = field(default_factory=dict)
    # The warning that a change to the rules has altered the state, if one has.
    rewritten: Problem | None = None

    @property
    def moments(self) -> list[Moment]:
        return [moment for _, moments in self.sessions for moment in moments]


def load_campaign(path: pathlib.Path, game: Ruleset, problems: Problems) -> Campaign | None:
    """The campaign after its replay, or None if it has errors."""
    found = Problems()
    campaign = None
    with found.collecting():
        campaign = replay(read_yaml(path, found), game, found, is_saved=True)
    problems.add(*found)
    return None if found.errors else campaign


def replay(
    root: Node,
    game: Ruleset,
    problems: Problems,
    old_rules: OldRules | None = None,
    *,
    is_saved: bool = False,
) -> Campaign:
    """Of a text that `is_saved`, the rules are remembered, or a change to them is suspected."""
    script, joining = read_script(root, problems), Problems()
    cast = starting_cast(script, game, joining, old_rules)
    problems.add(*joining.warnings)
    start = dict(cast.members)
    failures = [(cast.era, joining.errors)] if joining.errors else []
    title = script.heading.title or label_of(root.source.path.stem)
    campaign = Campaign(title, script.heading, start, [], cast, script)
    failures += _played(campaign, problems)
    if script.toward and not (failures or problems.errors):
        states = [(cast.eras[0], start), (cast.era, cast.members)]
        states += [(moment.era, moment.after) for moment in campaign.moments]
        toward = read_toward(script.toward, states, cast.roles, problems)
        campaign = replace(campaign, toward=toward)
    if is_saved:
        memory = Memory(root.source.path)
        if not (failures or problems.errors):
            if difference := memory.note(script, game, cast.members):
                problems.add(warning := rewritten(difference, script))
                campaign = replace(campaign, rewritten=warning)
        elif failures and failures[0][0] is cast.era:
            is_suspect = not cast.upcoming and memory.latest != version_of(game, script)
            if is_suspect or isinstance(failures[0][1][-1], Unfitting):
                failures = [(cast.era, advised([each for _, each in failures], root.source.path))]
    problems.add(*(problem for _, found in failures for problem in found))
    return campaign


def _played(campaign: Campaign, warnings: Problems) -> Iterator[tuple[Era, list[Problem]]]:
    """Fills in what the sessions lack, and gives the errors of each event that has some.

    It carries on past them, but keeps quiet about those that an earlier one may have caused.
    """
    script, cast = campaign.script, campaign.cast
    doubts = Doubts(script.cast, unread=set(script.cast) - set(campaign.start))
    for place, (heading, events) in enumerate(script.sessions):
        if place == len(campaign.sessions):
            campaign.sessions.append((heading, []))
        moments = campaign.sessions[place][1]
        for event in events[len(moments) :]:
            moment = None
            try:
                moment = happen(cast, event)
                moments.append(moment)
                warnings.add(*moment.marks.strays)
                if moment.resolution and "expect" in event.keys:
                    moment.resolution.check(event.keys["expect"])
                if moment.resolution and (warning := drift_warning(event, moment.resolution)):
                    warnings.add(warning)
            except RulewrightError as error:
                found = Problems()
                if not doubts.cover(event):
                    found.add(*_placed(error, event))
                elif event.kind == "rule":
                    with found.collecting():
                        read_call(cast.game, event, Marks())
                if found.errors:
                    yield cast.era, found.errors
                if event.kind == OLD_RULES:
                    return
                if moment is None:
                    doubts.add(event)
    if cast.game.derivations:
        yield from ((cast.era, [fault]) for fault in _derived_faults(campaign))


def carried_on(campaign: Campaign, root: Node) -> Campaign:
    """Of a text that only has more at its end. What has been played is not played again."""
    script, cast = read_script(root, problems := Problems()), campaign.cast.copy()
    cast.expected = script.ids
    sessions = [(heading, list(moments)) for heading, moments in campaign.sessions]
    longer = replace(campaign, sessions=sessions, cast=cast, script=script)
    problems.add(*(error for _, errors in _played(longer, problems) for error in errors))
    problems.raise_errors()
    return longer


def _derived_faults(campaign: Campaign) -> Iterator[Problem]:
    """Only the state now is shown with its derived fields, so only that must allow them."""
    cast = campaign.cast
    for name, values in cast.members.items():
        role = cast.roles[name]
        try:
            shown(cast.game, role.record, values, entries_of(name, cast.retired), gm=True)
        except RulewrightError as error:
            changes = [m for m in campaign.moments if m.before.get(name) != m.after.get(name)]
            fault = error.problems[0]
            message = f'a derived field of "{name}" can\'t be worked out: {fault.message}'
            fix = f"Mend the field at {fault.where}, or what it reads."
            yield Problem(changes[-1].event.where if changes else role.where, message, fix)


def starting_cast(
    script: Script, game: Ruleset, problems: Problems, old_rules: OldRules | None = None
) -> Cast:
    first, later = (old_rules or OldRules(script.source.path)).games(script, game)
    cast = Cast(first)
    cast.upcoming = later
    marks = Marks()
    for name, node in script.cast.items():
        with problems.collecting():
            cast.join(name, node, marks)
    cast.expected = script.ids
    with problems.collecting():
        check_knowers(marks.written, cast.expected)
    cast.mark(marks.said)
    problems.add(*marks.strays)
    return cast


def happen(cast: Cast, event: Event) -> Moment:
    """Plays one event on the cast."""
    if event.kind == "unreadable":
        raise RulewrightError
    marks = Marks(wary=bool(event.secret) or "secret" not in event.keys)
    if "secret" in event.keys:
        marks.read(event.keys["secret"])
    if event.kind == "rule":
        return settle(cast, event, play_recorded(action_of(cast, event, marks), event), marks)
    if event.kind == OLD_RULES:
        change_rules(cast, event, marks)
        return _concluded(cast, event, {}, {}, marks)
    members = dict(cast.members)
    named = {} if event.kind == "note" else edit(cast, event, marks)
    return _concluded(cast, event, members, named, marks)


def settle(cast: Cast, event: Event, resolution: Resolution, marks: Marks) -> Moment:
    """Writes what a rule did to the cast."""
    action = resolution.action
    named: dict[Path, Node] = {
        link: event.node for link in action.inputs.values() if isinstance(link, Link)
    }
    members = {name: cast.members[name] for name in action.world}
    cast.update(Entries((name, resolution.world[name]) for name in members), event.where)
    mark_copies(resolution, cast.secret, cast.knowers, marks)
    mark_secret_entries(resolution, event.keys["rule"], marks)
    return _concluded(cast, event, members, named, marks, resolution)


def _concluded(
    cast: Cast,
    event: Event,
    members: dict[str, Entries],
    named: dict[Path, Node],
    marks: Marks,
    resolution: Resolution | None = None,
) -> Moment:
    """`members` are as they were before the event, and `cast` as it is after."""
    before, after = (
        Entries({path[0]: state[path[0]] for path in named if path[0] in state})
        for state in (members, cast.members)
    )
    nodes = listed(event.keys["public"]) if "public" in event.keys else []
    paths = [node for node in nodes if node.text() != "note" or "note" in cast.members]
    marks.shows_note = len(paths) < len(nodes)
    public = tuple(cast.locate(node.text(), node.where).link for node in paths)
    if marks.written:
        check_knowers(marks.written, dict.fromkeys([*cast.expected, *cast.roles]))
    if resolution:
        # Players may see these, even if the rule made them out of a secret entry.
        marks.said |= {path: False for path in public if path in marks.said}
    secret, knowers = cast.secret, cast.knowers
    cast.mark(marks.said)
    return Moment(
        event,
        cast.era,
        before,
        after,
        named,
        secret,
        marks,
        resolution,
        public,
        knowers,
        cast.retired,
    )


def _placed(error: RulewrightError, event: Event) -> Iterator[Problem]:
    """A rule that stops is reported at the event, since that is the line to mend."""
    for problem in error.problems:
        where = problem.where
        if where and where.source is event.where.source:
            yield problem
        else:
            origin = f"The rule stopped at {where}." if where else ""
            yield Problem(event.where, problem.message, f"{problem.fix}\n{origin}".strip())
