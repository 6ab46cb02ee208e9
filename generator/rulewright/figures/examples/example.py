"""A worked example: one rule, several in a row on one state, or one for each outcome."""

from dataclasses import dataclass, field, replace

from rulewright.engine.action import find_rule
from rulewright.engine.errors import Impossible, Refused
from rulewright.engine.interpret.choices import read_choices
from rulewright.engine.interpret.play import Resolution, play, read_dice
from rulewright.engine.interpret.search import find_dice
from rulewright.engine.interpret.trace import Concluded
from rulewright.figures.block_keys import Keys, entries_of, one_of, prose_of
from rulewright.figures.examples.narration import Narration, narrate, sentences_of
from rulewright.figures.examples.setting import Detail, by_owner, detail, details
from rulewright.figures.examples.state import State, holds_records, input_of
from rulewright.figures.examples.story import Story, beforehand, story
from rulewright.figures.text.facts import Fact, facts, overrides
from rulewright.figures.text.labels import value_label
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.game.inputs import flattened
from rulewright.game.model import Rule, Ruleset
from rulewright.game.reading import check_name
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape
from rulewright.support.locations import Location
from rulewright.support.problems import Problem, Problems, RulewrightError, fail

SCENE_KEYS = {
    "with": Key("The rule's inputs; a record's fields go by dotted name."),
    "dice": Key("The faces, in the order they are rolled. Left out, the engine finds some."),
    "choices": Key("What is chosen, in order. Left out, best play is taken."),
    "expect": Key("Expressions, and the values that they must have."),
    "bookkeeping": Key("With true, it shows every variable and every change."),
    "situation": Key("Markdown before the roll, which may quote {expressions}."),
    "story": Key("Markdown after the roll, which may quote {expressions}."),
}
_STEP = Shape(
    "a step of an example",
    {
        "rule": Key("The name of a rule or table, or a roll.", required=True),
        "name": Key("What later stories call this step."),
        "title": Key("The step's heading."),
        **SCENE_KEYS,
    },
)
_OUTCOME = Shape("an outcome's example", SCENE_KEYS)


@dataclass(frozen=True)
class Scene:
    title: str
    situation: Story | None
    facts: list[Fact]
    narration: Narration
    story: Story | None
    resolution: Resolution
    # Its facts as they are printed.
    setting: list[Detail] = field(default_factory=list)


@dataclass(frozen=True)
class Example:
    title: str
    scenes: list[Scene]
    situation: Story | None = None
    facts: list[Fact] = field(default_factory=list)
    story: Story | None = None
    # Whether each scene follows from the one before.
    in_order: bool = False
    setting: list[Detail] = field(default_factory=list)

    @property
    def outcomes(self) -> set[tuple[str, str]]:
        """(rule, outcome) for each outcome shown, those of the rules that are called too."""
        events = (event for scene in self.scenes for event in scene.resolution.trace)
        return {(end.rule.name, end.outcome) for end in events if isinstance(end, Concluded)}


def example(game: Ruleset, keys: Keys, where: Location, words: Words) -> Example:
    made = _example(game, keys, where, words)
    changed = overrides(game, entries_of(keys, "values"), words)
    say = sentences_of(made.scenes[0].resolution.action.rule, words)
    values = (
        (name, game.value_at(name, node.where)) for name, node in entries_of(keys, "values").items()
    )
    house = [
        Detail("", detail(value_label(name, game), value, None, say)) for name, value in values
    ]
    scenes = [
        replace(each, setting=by_owner(each.setting, _told([each]), say)) for each in made.scenes
    ]
    setting = by_owner(made.setting + house, _told(made.scenes), say)
    return replace(made, facts=made.facts + changed, scenes=scenes, setting=setting)


def _told(scenes: list[Scene]) -> str:
    told = [scene.narration for scene in scenes]
    lines = (line.text for each in told for line in (*each.lines, *each.aftermath))
    return "\n".join([*lines, *(effect.told for each in told for effect in each.effects)])


def _example(game: Ruleset, keys: Keys, where: Location, words: Words) -> Example:
    if one_of(keys, ("rule", "steps"), where) == "steps":
        _refuse(keys, ("dice", "choices", "expect", "outcomes"), "steps", "Move it into a step.")
        return _in_a_row(game, keys, words)
    rule = find_rule(game, keys["rule"])
    if "outcomes" in keys:
        _refuse(keys, ("dice", "choices"), "outcomes", "Move it under one outcome.")
        return _every_outcome(game, rule, keys, words)
    only = _scene(State(game), rule, keys, entries_of(keys, "with"), {}, words)
    bare = replace(only, situation=None, facts=[], setting=[])
    return Example(rule.title, [bare], only.situation, only.facts, setting=only.setting)


def _refuse(keys: Keys, names: tuple[str, ...], beside: str, fix: str) -> None:
    for name in names:
        if name in keys:
            fail(keys[name].key_where, f'"{name}" can\'t be used together with "{beside}"', fix)


def _scene(
    state: State,
    rule: Rule,
    keys: Keys,
    given: Keys,
    earlier: dict[str, Resolution],
    words: Words,
    title: str = "",
) -> Scene:
    where = keys["with"].key_where if "with" in keys else keys["rule"].where
    action, inputs = state.action(rule, given, where)
    action = replace(action, choices=read_choices(keys.get("choices")))
    try:
        if "dice" in keys:
            resolution = play(action, read_dice(keys["dice"]), dice_where=keys["dice"].where)
        else:
            resolution = play(action, find_dice(action, keys.get("expect")))
    except RulewrightError as error:
        raise RulewrightError(*(_brought_to(where, error, p) for p in error.problems)) from None
    if "expect" in keys:
        resolution.check(keys["expect"])
    state.world = resolution.world
    bookkeeping = _shows_bookkeeping(keys)
    # The id under which a rule files a new entry is no part of the story.
    ids = {change.path[-1] for change in resolution.changes if change.before is None}
    named = {n: v for n, v in inputs.items() if bookkeeping or "." in n or v not in [*ids]}
    return Scene(
        title,
        _story(keys, "situation", beforehand(resolution), earlier, words),
        facts(rule, inputs, words),
        narrate(resolution, words, bookkeeping=bookkeeping),
        _story(keys, "story", resolution, earlier, words),
        resolution,
        details(action, named, sentences_of(rule, words), bookkeeping=bookkeeping),
    )


def _shows_bookkeeping(keys: Keys) -> bool:
    return "bookkeeping" in keys and keys["bookkeeping"].flag()


def _brought_to(where: Location, error: RulewrightError, problem: Problem) -> Problem:
    """What stops an example is reported in the page, even when it comes from the rules."""
    message = f"the rule refuses this: {problem.message}" if isinstance(error, Refused) else ""
    if problem.where and problem.where.source is where.source:
        return replace(problem, message=message or problem.message)
    fix = f"{problem.fix}\nSee {problem.where}.".strip() if problem.where else problem.fix
    return Problem(where, message or problem.message, fix)


def _without(stated: list[Fact], set_out: list[Detail], scene: Scene) -> Scene:
    setting = [each for each in scene.setting if each not in set_out]
    return replace(scene, facts=[f for f in scene.facts if f not in stated], setting=setting)


def _story(
    keys: Keys, name: str, now: Resolution, earlier: dict[str, Resolution], words: Words
) -> Story | None:
    return story(keys[name], now, earlier, words) if prose_of(keys, name) else None


def _in_a_row(game: Ruleset, keys: Keys, words: Words) -> Example:
    steps = [node.section(_STEP) for node in keys["steps"].items()]
    if not steps:
        keys["steps"].fail("this example has no steps")
    rules = [find_rule(game, step["rule"]) for step in steps]
    state, scenes = State(game), []
    shared, opening, setting = _set_up(state, rules, keys, words)
    earlier: dict[str, Resolution] = {}
    for step, rule in zip(steps, rules, strict=True):
        given = {name: node for name, node in shared.items() if name in rule.inputs}
        title = prose_of(step, "title") or rule.title
        given |= entries_of(step, "with")
        shown = {key: keys[key] for key in ("bookkeeping",) if key in keys}
        scene = _scene(state, rule, {**shown, **step}, given, earlier, words, title)
        scenes.append(_without(opening, setting, scene))
        if "name" in step:
            earlier[_step_name(step["name"], earlier, rules)] = scenes[-1].resolution
    return Example(
        " · ".join(dict.fromkeys(rule.title for rule in rules)),
        scenes,
        _story(keys, "situation", beforehand(scenes[0].resolution), {}, words),
        opening,
        _story(keys, "story", scenes[-1].resolution, earlier, words),
        in_order=True,
        setting=setting,
    )


def _set_up(
    state: State, rules: list[Rule], keys: Keys, words: Words
) -> tuple[Keys, list[Fact], list[Detail]]:
    """Puts the block's records into the state. Gives its other inputs, and all as facts."""
    given = entries_of(keys, "with")
    if not given:
        return {}, [], []
    fields = {name: each for rule in reversed(rules) for name, each in rule.inputs.items()}
    for name in given:
        if input_of(name) not in fields:
            what = "an input of any step's rule"
            raise RulewrightError(keys["with"].unknown_key(name, what, list(fields)))
    whole = replace(rules[0], inputs={input_of(name): fields[input_of(name)] for name in given})
    action, inputs = state.action(whole, given, keys["with"].key_where)
    shared = {
        name: node for name, node in given.items() if not holds_records(whole, input_of(name))
    }
    say = sentences_of(whole, words)
    setting = details(action, inputs, say, bookkeeping=_shows_bookkeeping(keys))
    return shared, facts(whole, inputs, words), setting


def _step_name(node: Node, earlier: dict[str, Resolution], rules: list[Rule]) -> str:
    name = node.text()
    check_name(name, node)
    if name in earlier:
        node.fail(f'an earlier step is called "{name}" too')
    if owner := next((rule for rule in rules if name in rule.variables), None):
        node.fail(f'"{owner.name}" has a variable called "{name}"', "Give the step another name.")
    return name


def _every_outcome(game: Ruleset, rule: Rule, keys: Keys, words: Words) -> Example:
    node = keys["outcomes"]
    if not rule.outcomes:
        node.fail(f'"{rule.name}" has no outcomes')
    if not isinstance(node.value, dict):
        node.choice(["all"])
    adjusted = node.value if isinstance(node.value, dict) else {}
    problems, scenes = Problems(), []
    for name in adjusted.keys() - rule.outcomes.keys():
        problems.add(node.unknown_key(name, f'an outcome of "{rule.name}"', list(rule.outcomes)))
    shared = flattened(rule, entries_of(keys, "with"))
    for name, outcome in rule.outcomes.items():
        with problems.collecting():
            own = adjusted[name].section(_OUTCOME) if name in adjusted else {}
            place = adjusted[name].key if name in adjusted else node
            merged = {
                key: keys[key] for key in ("rule", "with", "story", "bookkeeping") if key in keys
            } | own
            merged["expect"] = _expecting(name, place or node, keys, own)
            given = shared | flattened(rule, entries_of(own, "with"))
            try:
                scenes.append(_scene(State(game), rule, merged, given, {}, words, outcome.label))
            except Impossible as error:
                fix = f"Give it inputs of its own:  outcomes: {{{name}: {{with: ...}}}}"
                raise RulewrightError(replace(error.problems[0], fix=fix)) from None
    problems.raise_errors()
    common = [fact for fact in scenes[0].facts if all(fact in scene.facts for scene in scenes)]
    situation = _story(keys, "situation", beforehand(scenes[0].resolution), {}, words)
    setting = [each for each in scenes[0].setting if all(each in s.setting for s in scenes)]
    scenes = [_without(common, setting, scene) for scene in scenes]
    return Example(rule.title, scenes, situation, common, setting=setting)


def _expecting(outcome: str, at: Node, *blocks: Keys) -> Node:
    """The blocks' own `expect`, with this outcome added."""
    wanted = node_at(at.where, outcome)
    wanted.key = node_at(at.where, "outcome")
    entries = {name: node for keys in blocks for name, node in entries_of(keys, "expect").items()}
    return node_at(at.where, entries | {"outcome": wanted})
