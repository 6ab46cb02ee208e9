"""Which inputs of an explorer get controls and pickers, and where those begin."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rulewright.figures.block_keys import Keys, entries_of
from rulewright.figures.explorer.cases import Cases, Chosen
from rulewright.figures.explorer.legality import LegalSubject
from rulewright.figures.explorer.picks import Candidate, Picker, picker_for
from rulewright.figures.explorer.question import Asked
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Axis, named_choices, refuse_repeats
from rulewright.game.inputs import field_at, leaves
from rulewright.language.types import Field, Flag, Number, Record, Scale
from rulewright.language.values import Data, as_text
from rulewright.source.nodes import Node
from rulewright.support import limits
from rulewright.support.problems import did_you_mean, fail

Offer = Callable[[Record], Sequence[Candidate]]


@dataclass(frozen=True)
class Control:
    axis: Axis
    # The place of the choice that it begins at.
    start: int


class Controls:
    def __init__(
        self, subject: LegalSubject, asked: Asked, keys: Keys, words: Words, offer: Offer, room: int
    ) -> None:
        """What the author didn't list may bring the cases to as many as `room`."""
        self._room = room
        self._subject, self._keys, self._words = subject, keys, words
        self.where = keys["inputs"].key_where if "inputs" in keys else subject.named.where
        self._leaves = dict(leaves(subject.rule.inputs))
        self._fixed = {n: subject.inputs[n] for n in self._leaves.keys() & subject.inputs.keys()}
        self._listed = named_choices(keys["inputs"]) if "inputs" in keys else None
        self._named = {name for name, _, _ in self._listed or ()}
        values_vary = any(name.startswith("values.") for name in self._named)
        self._odds, story = asked.reading(values_vary=values_vary)
        self._told = cache(lambda known: story.given(self._fixed | dict(known)))
        self._in_odds, self._in_story = self._odds.given(self._fixed), self._told(())

        self.pickers: list[Picker] = []
        axes = self._as_listed() if self._listed is not None else self._unlisted()
        refuse_repeats(axes)
        self.visible = [self._told_apart(axis, axes) for axis in axes]
        self.cases = self._cases(self.visible)
        # Those that only a pick sets come first.
        self.axes = self.visible
        if "pick" not in keys or keys["pick"].flag():
            self._add_pickers(offer)
        if self.cases.count > limits.EXPLORE_CASES:
            message = (
                f"these inputs have {self.cases.count:,} combinations, "
                f"over the limit of {limits.EXPLORE_CASES:,}"
            )
            widest = max(self.axes, key=lambda axis: len(axis.choices))
            fix = (
                'Narrow them under "inputs", or fix some under "with". '
                f'"{widest.name}" has the most choices: {len(widest.choices):,}.'
            )
            fail(self.where, message, fix)
        subject.hold_to_limits([axis.name for axis in self.visible])
        for name, field in self._free(self.axes).items():
            if field.default is None and name not in self._in_story:
                subject.inputs[name] = field.any_value()
        self.start = self._start()

    def read_by_odds(self, chosen: Chosen) -> list[int]:
        """The places of the controls that its odds depend on."""
        names = self._read(self.axes, self._odds.given(self._fixed | self.cases.known(chosen)))
        return [place for place, axis in enumerate(self.axes) if axis.name in names]

    def _free(self, axes: Sequence[Axis]) -> dict[str, Field]:
        """The inputs that nothing gives a value yet. A picker gives only some fields."""
        picked = {picker.name for picker in self.pickers}
        taken = [*self._subject.inputs, *(axis.name for axis in axes if axis.name not in picked)]
        return {n: f for n, f in self._leaves.items() if not any(_overlap(n, t) for t in taken)}

    def _axis(self, name: str) -> Axis:
        return self._subject.axis(name, None, self.where, self._words)

    def _told_apart(self, axis: Axis, axes: Sequence[Axis]) -> Axis:
        """Where two records have a field of the same label, each says whose it is."""
        owner = axis.name.rpartition(".")[0]
        if not owner or axis.choices[0].override or sum(a.label == axis.label for a in axes) < 2:
            return axis
        name = field_at(self._subject.rule, owner, axis.where).label
        return replace(axis, label=self._words("figure.pair", name=name, value=axis.label))

    def _unlisted(self) -> list[Axis]:
        """A record's fields that have defaults get controls only while the cases stay few."""
        started = entries_of(self._keys, "start")
        free = {n: f for n, f in self._free([]).items() if _has_choices(f)}
        plain = {n for n, f in free.items() if "." not in n or f.default is None}
        needed = plain & self._in_story | started.keys()
        more = [self._axis(name) for name in free if name in needed or name in self._in_odds]
        if self._cases(more).count <= self._room:
            return more
        return [axis for axis in more if axis.name in needed]

    def _as_listed(self) -> list[Axis]:
        """A record's name stands for those of its fields that are read."""
        axes = []
        for name, choices, where in self._listed or ():
            field = self._subject.rule.inputs.get(name)
            if choices is None and field and isinstance(field.type, Record):
                axes += [
                    self._axis(own)
                    for own, each in self._free([]).items()
                    if _overlap(own, name) and own not in self._named and _has_choices(each)
                    if own in (self._in_story if each.default is None else self._in_odds)
                ]
            else:
                axes.append(self._subject.axis(name, choices, where, self._words))
        return axes

    def _add_pickers(self, offer: Offer) -> None:
        for name, field in self._subject.rule.inputs.items():
            own = [axis for axis in self.visible if axis.name.startswith(f"{name}.")]
            is_given = name in self._subject.inputs or any(a.name == name for a in self.visible)
            is_wanted = own or self._listed is None or name in self._named
            if not isinstance(field.type, Record) or is_given or not is_wanted:
                continue
            rest = {
                dotted: each
                for dotted, each in self._free(self.visible).items()
                if _overlap(dotted, name)
                and dotted in (self._in_story if each.default is None else self._in_odds)
            }
            room = self._room // self.cases.count
            if picker := picker_for(field, offer(field.type), own, rest, room):
                self.pickers.append(picker)
                if picker.rest:
                    self.axes = [picker.rest, *self.axes]
                    self.cases = self._cases(self.axes)

    def _cases(self, axes: Sequence[Axis]) -> Cases:
        words = (n for n, field in self._leaves.items() if isinstance(field.type, Flag | Scale))
        limited = self._subject.limited([axis.name for axis in axes])
        return Cases(
            axes,
            self._in_story.intersection(words),
            lambda known: self._read(axes, self._told(tuple(known.items()))) | limited,
        )

    def _read(self, axes: Sequence[Axis], read: Collection[str]) -> set[str]:
        """A control that is more than one plain input, or one of the values, always counts."""
        return {axis.name for axis in axes if axis.name in read or axis.name not in self._leaves}

    def _start(self) -> Chosen:
        asked, names = entries_of(self._keys, "start"), [axis.name for axis in self.visible]
        for name, node in asked.items():
            if name not in names:
                fail(node.key_where, f'"{name}" has no control here', did_you_mean(name, names))
        required = (picker.picks[0] for picker in self.pickers if picker.is_required)
        places = {name: place for pick in required for name, place in pick.choices.items()}
        for axis in self.visible:
            if axis.name in asked:
                places[axis.name] = _place_of(asked[axis.name], axis)
            elif axis.name not in places:
                places[axis.name] = self._usual(axis)
        return tuple(places.get(axis.name, 0) for axis in self.axes)

    def _usual(self, axis: Axis) -> int:
        """An input's default, or what one of the game's values is as written."""
        values: list[Data | None] = [choice.value for choice in axis.choices]
        usual = (
            self._subject.game.value_at(axis.name.partition(".")[2], axis.where)
            if axis.choices[0].override
            else field_at(self._subject.rule, axis.name, axis.where).default
        )
        middle = (len(values) - 1) // 2 if type(values[0]) is int else 0
        return values.index(usual) if usual in values else middle


def _overlap(first: str, second: str) -> bool:
    """Whether one of two dotted names is the other, or lies inside it."""
    return f"{first}.".startswith(f"{second}.") or second.startswith(f"{first}.")


def _has_choices(field: Field) -> bool:
    kind = field.type
    is_bounded = isinstance(kind, Number) and None not in (kind.low, kind.high)
    return is_bounded or isinstance(kind, Flag | Scale)


def _place_of(asked: Node, axis: Axis) -> int:
    values = [choice.value for choice in axis.choices]
    if isinstance(values[0], bool):
        wanted = as_text(asked.flag())
    else:
        wanted = str(asked.whole()) if isinstance(values[0], int) else asked.text()
    texts = list(map(as_text, values))
    if wanted not in texts:
        asked.fail(f'"{wanted}" is not a choice of "{axis.name}"', did_you_mean(wanted, texts))
    return texts.index(wanted)
