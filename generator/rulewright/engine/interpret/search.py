"""Finds dice that give a result: by seeded trial, and for rare results die by die."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations_with_replacement, count
from math import factorial, prod

from rulewright.engine.action import Action
from rulewright.engine.analysis.slicing import every_step, is_endless
from rulewright.engine.errors import Impossible, OverLimit, Refused, Work
from rulewright.engine.exact.odds import answers_in, explore
from rulewright.engine.exact.pools.sums import chains
from rulewright.engine.exact.states import Spread, Stop
from rulewright.engine.expectation import expected_entries, read_expected
from rulewright.engine.interpret.choices import AnyChoice, Chooser, NotedChoices, place_of
from rulewright.engine.interpret.dice_source import DiceSource, GivenDice, OutOfDice, RandomDice
from rulewright.engine.interpret.interpreter import RulePlayer
from rulewright.engine.interpret.play import Resolution, play
from rulewright.engine.question import ANSWERS, Question, ask
from rulewright.language.chance import Throw
from rulewright.language.instructions import Choose
from rulewright.language.parser import expression_text
from rulewright.language.runner import Frame
from rulewright.language.values import Face, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import Problem, RulewrightError

Faces = tuple[Face, ...]
_TRIAL_STEPS = 20_000
_SHRINK_TRIES = 300
_HEAVIEST_LOAD = 100
_TURNS_BACK = 500


class LoadedDice(RandomDice):
    """Dice that all lean to their last faces, or all to their first ones."""

    def __init__(self, chance: random.Random, load: int) -> None:
        super().__init__(chance)
        self.load, self.leans_high = load, chance.random() < 0.5

    def draw(self, throw: Throw) -> Face:
        die = throw.die
        place = int(self.chance.random() ** self.load * len(die.faces))
        self.used.append(die.faces[-1 - place if self.leans_high else place])
        return self.used[-1]


@dataclass(frozen=True)
class Goal:
    """`accepts` is given a question's answers, or the stop that the dice led to.

    With `any_choice`, the place of each option that is chosen stands among the dice.
    """

    action: Action
    question: Question
    accepts: Callable[[object], bool]
    any_choice: bool = False

    def chance_in(self, spread: Spread) -> Fraction:
        weight = sum(w for state, w in spread.weights.items() if self.accepts(state[0]))
        stopped = (chance for stop, chance in spread.notes.items() if stop and self.accepts(stop))
        return sum(stopped, Fraction(weight, spread.total))

    def met(self, source: DiceSource, chooser: Chooser | None = None) -> tuple[bool, int]:
        """Whether these dice meet the goal, and how many steps that took to see."""
        usual = AnyChoice(self.action, source) if self.any_choice else Chooser(self.action)
        chooser = chooser or usual
        player, frame = RulePlayer(source, chooser), Frame(self.action.start)
        try:
            player.run(self.action.rule.body + self.question.block, frame)
            chooser.finish()
        except OutOfDice:
            raise
        except RulewrightError as error:
            return self.accepts(Stop.of(error)), player.steps
        return self.accepts(frame[ANSWERS]), player.steps

    def dice(self, seed: str = "") -> Faces | None:
        chance, steps = random.Random(seed), 0
        while steps < 2 * _TRIAL_STEPS:
            # Most rare results are extremes, so the later trials use ever more loaded dice.
            load = _HEAVIEST_LOAD * (steps - _TRIAL_STEPS) ** 2 // _TRIAL_STEPS**2
            source = LoadedDice(chance, 1 + load) if steps > _TRIAL_STEPS else RandomDice(chance)
            met, taken = self.met(source)
            if met:
                return tuple(source.used)
            if not source.used:
                return None
            steps += taken + len(source.used)
        return self._for_given_choices() if self.action.choices else self._die_by_die()

    def _for_given_choices(self) -> Faces | None:
        """Odds know best play and any play, but not this play. So it may have to turn back."""
        work, order = Work(4 * limits.WORK), count()
        # The dice after which some choices are the likeliest to meet the goal come first.
        waiting: list[tuple[Fraction, int, Faces]] = [(Fraction(0), 0, ())]
        while waiting and (turn := next(order)) < _TURNS_BACK:
            dice = heappop(waiting)[2]
            source = GivenDice(dice, None)
            chooser = NotedChoices(self.action, source)
            try:
                if self.met(source, chooser)[0]:
                    return dice
            except OutOfDice as need:
                for faces in _next_die(self.action, need.throw):
                    first = (*chooser.among(dice), *faces)
                    spread = explore(
                        self.action, self.question, work=work, first_dice=first, any_choice=True
                    )
                    if chance := self.chance_in(spread):
                        heappush(waiting, (-chance, -turn, dice + faces))
        if waiting:
            message = "no dice were found that give this result with these choices"
            raise OverLimit(Problem(self.action.choices[0].where, message, 'Give its "dice" too.'))
        return None

    def _die_by_die(self) -> Faces | None:
        work = Work(4 * limits.WORK)

        def chance(dice: Faces) -> Fraction:
            return self.chance_in(
                explore(
                    self.action,
                    self.question,
                    work=work,
                    first_dice=dice,
                    any_choice=self.any_choice,
                )
            )

        # Dice that merely keep the goal possible could go round a loop for ever.
        may_circle = any(map(is_endless, every_step(self.action.rule.body)))
        dice: Faces | None = () if chance(()) else None
        while dice is not None:
            try:
                self.met(GivenDice(dice, None))
                return dice
            except OutOfDice as need:
                longer = (dice + faces for faces in _next_die(self.action, need.throw))
                dice = next(
                    filter(
                        chance, sorted(longer, key=chance, reverse=True) if may_circle else longer
                    ),
                    None,
                )
        return None

    def smallest_dice(self) -> Faces | None:
        """Dice that meet the goal, each lowered as far as it will go."""
        dice, tries = self.dice(), 0
        for place in range(len(dice or ())):
            assert dice is not None
            try:
                self.met(GivenDice(dice[:place], None))
                break
            except OutOfDice as need:
                faces = sorted(need.throw.die.weights)
                lower = faces[: faces.index(dice[place])]
            for face in lower[: max(0, _SHRINK_TRIES - tries)]:
                tries += 1
                source = GivenDice((*dice[:place], face, *dice[place + 1 :]), None)
                try:
                    if self.met(source)[0]:
                        dice = tuple(source.used)
                        break
                except OutOfDice:
                    continue
            if tries >= _SHRINK_TRIES:
                break
        return dice


def _next_die(action: Action, throw: Throw) -> dict[Faces, Fraction]:
    """Each way that the next die can fall, extra rolls included, short of the explode limit."""
    weights = chains(throw.die, throw.explodes, action.game.explode_limit)
    total = sum(weights.values())
    return {
        (*[throw.die.top] * tops, face): Fraction(weight, total)
        for (tops, face), weight in sorted(weights.items())
        if not (throw.explodes and face == throw.die.top)
    }


def find_dice(action: Action, expect: Node | None) -> Faces:
    """Likely dice that meet `expect`. They are the same on every build."""
    entries = expected_entries(expect) if expect else []
    question = ask(action.game, action.rule, [expression for expression, _ in entries])
    wanted = [read_expected(n, kind) for (_, n), kind in zip(entries, question.types, strict=True)]

    def accepts(answers: object) -> bool:
        if isinstance(answers, Stop) or not isinstance(answers, tuple):
            return False
        return all(each.met_by(answer) for each, answer in zip(wanted, answers, strict=True))

    asked = ", ".join(f"{key.text()}: {expression_text(value)}" for key, value in entries)
    seed = f"{action.rule.name} {as_text(dict(action.inputs))} {asked}"
    if action.choices:
        _check_choices(action)
    dice = Goal(action, question, accepts).dice(seed)
    if dice is not None:
        return dice
    if action.choices:
        made = as_text([choice.plain() for choice in action.choices])
        message = f"no dice can give {asked or 'a result'} with the choices {made}"
        raise Impossible(Problem((expect or action.choices[0]).where, message))
    spread = explore(action, question)
    if not spread.weights:
        stop = next(filter(None, spread.notes))
        where = action.where if stop.kind is Refused else stop.problem.where
        raise stop.kind(Problem(where, stop.problem.message, stop.problem.fix))
    possible = sorted(spread.weights, key=lambda state: -spread.weights[state])
    shown = [as_text(each if each[1:] else each[0]) for each in map(answers_in, possible[:8])]
    fix = f"With these inputs it can be {', '.join(shown)}{', …' if len(possible) > 8 else '.'}"
    raise Impossible(Problem(expect.where if expect else None, f"no dice can give {asked}", fix))


def _check_choices(action: Action) -> None:
    """Reports a word that no step offers, which no dice could mend."""
    steps = [step for step in every_step(action.rule.body) if isinstance(step, Choose)]
    lists = [step.options.constant for step in steps]
    if all(isinstance(each, tuple) for each in lists):
        options = [o for each in lists if isinstance(each, tuple) for o in each]
        for choice in action.choices:
            if not steps:
                choice.fail(f'"{action.rule.name}" asks for no choices')
            place_of(choice, steps[0], list(dict.fromkeys(options)))


def every_play(action: Action, dice: Faces = ()) -> Iterator[tuple[Resolution, Fraction]]:
    """Each roll of the action with its chance. The dice of a pool come in one order only."""
    try:
        yield play(action, dice), Fraction(1)
    except OutOfDice as need:
        ways = _next_die(action, need.throw)
        for chosen in combinations_with_replacement(ways, need.throw.alike):
            chance = _orders(chosen) * prod(ways[faces] for faces in chosen)
            for resolution, rest in every_play(action, sum(chosen, dice)):
                yield resolution, chance * rest


def _orders(chosen: Sequence[Faces]) -> int:
    return factorial(len(chosen)) // prod(map(factorial, Counter(chosen).values()))
