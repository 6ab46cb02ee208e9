"""Where a played rule's choices come from: those that were given, and then best play."""

import re
from collections.abc import Iterable, Sequence

from rulewright.engine.action import Action
from rulewright.engine.interpret.dice_source import DiceSource
from rulewright.language.chance import Throw
from rulewright.language.instructions import Choose, Procedure
from rulewright.language.pools import Hand, places
from rulewright.language.runner import Frame
from rulewright.language.values import Data, Face, Link, as_data, as_text
from rulewright.source.nodes import FLAGS, Node
from rulewright.support.problems import fail

_MOST_LISTED = 12


def read_choices(node: Node | None) -> tuple[Node, ...]:
    """A list with an item for each choice. One that is no list may stand alone."""
    return (
        ()
        if not node or node.value is None
        else tuple(node.value)
        if isinstance(node.value, list)
        else (node,)
    )


def written(option: object) -> Data:
    """As `choices` has it: a pool as its faces, and a record as its id."""
    if isinstance(option, Hand):
        return option.faces
    if isinstance(option, Link):
        return str(option[-1])
    return tuple(map(written, option)) if type(option) is tuple else as_data(option)


def as_nodes(choices: Iterable[Data]) -> tuple[Node, ...]:
    return tuple(Node.typed(as_text(choice), "--choice") for choice in choices)


class Chooser:
    def __init__(self, action: Action) -> None:
        self.action = action
        # The place of each option that was taken, and how that is written.
        self.picks: list[int] = []
        self.made: list[Data] = []

    def choose(self, rule: Procedure, step: Choose, frame: Frame) -> object:
        options = step.options_in(frame)
        self.picks.append(place := self._place(rule, step, frame, options))
        self.made.append(written(options[place]))
        return options[place]

    def finish(self) -> None:
        if spare := self.action.choices[len(self.picks) :]:
            given = len(self.action.choices)
            message = f"too many choices: {given} given, but the rule asks for {len(self.picks)}"
            fail(spare[0].where, message, "Give one for each choice, in the order that they come.")

    def _place(self, rule: Procedure, step: Choose, frame: Frame, options: Sequence[object]) -> int:
        if given := self.action.choices[len(self.picks) : len(self.picks) + 1]:
            return place_of(given[0], step, options)
        if len(options) == 1:
            return 0
        from rulewright.engine.exact.advice import best_option

        return best_option(self.action.game, rule, step, frame)


class SameChoices(Chooser):
    """For playing a resolution again."""

    def __init__(self, action: Action, picks: Sequence[int]) -> None:
        super().__init__(action)
        self._again = iter(picks)

    def _place(self, rule: Procedure, step: Choose, frame: Frame, options: Sequence[object]) -> int:
        return next(self._again)


class AnyChoice(Chooser):
    """Takes each choice from the dice, so that a search for dice tries every choice too."""

    def __init__(self, action: Action, source: DiceSource) -> None:
        super().__init__(action)
        self._source = source
        # Which of the source's faces were choices.
        self.among_dice: set[int] = set()

    def _place(self, rule: Procedure, step: Choose, frame: Frame, options: Sequence[object]) -> int:
        self.among_dice.add(len(self._source.used))
        return int(self._source.draw(Throw(places(len(options)))))


class NotedChoices(Chooser):
    """Keeps when each choice was made, so that odds can be given the dice and choices so far."""

    def __init__(self, action: Action, source: DiceSource) -> None:
        super().__init__(action)
        self._source = source
        self._dice_before: list[int] = []

    def choose(self, rule: Procedure, step: Choose, frame: Frame) -> object:
        self._dice_before.append(len(self._source.used))
        return super().choose(rule, step, frame)

    def among(self, dice: Sequence[Face]) -> list[Face]:
        """As `AnyChoice` would take them."""
        found = list(dice)
        for before, pick in reversed(list(zip(self._dice_before, self.picks, strict=True))):
            found.insert(before, pick)
        return found


def place_of(node: Node, step: Choose, options: Sequence[object]) -> int:
    for place, option in enumerate(options):
        if _names(node, option):
            return place
    texts = [as_text(written(option)) for option in options]
    listed = "; ".join(texts[:_MOST_LISTED]) + ("; …" if texts[_MOST_LISTED:] else ".")
    given = node.value if isinstance(node.value, str) else node.written
    fail(node.where, f'"{given}" is not a choice for "{step.name}" here', f"It can be {listed}")


def _names(node: Node, option: object) -> bool:
    value = written(option)
    if isinstance(value, tuple):
        if isinstance(node.value, list):
            given = [re.sub(r"\s", "", as_text(item.plain())) for item in node.value]
        else:
            text = node.text().strip().strip("[]")
            given = [part.strip() for part in text.split("," if "," in text else None)]
        wanted = list(map(as_text, value))
        given = [] if given == ["none"] and "none" not in wanted else given
        return (
            sorted(map(_plain, given)) == sorted(map(_plain, wanted))
            if isinstance(option, Hand)
            else list(map(_plain, given)) == list(map(_plain, wanted))
        )
    if not isinstance(node.value, str):
        return False
    if isinstance(value, bool):
        return FLAGS.get(node.value.strip().lower()) is value
    return _plain(node.value) == _plain(as_text(value))


def _plain(text: str) -> str:
    return re.sub(r"\s", "", text).replace("−", "-").removeprefix("+")
