"""Drawing from a pile, without putting back."""

from collections import Counter
from collections.abc import Callable, Mapping

from rulewright.language import pools
from rulewright.language.chance import Randomizer, Shown, Throw, Thrown, Weighted
from rulewright.language.pools import Dealt, Dice, Die, Hand, Shuffled
from rulewright.language.values import Face


class Draw(Randomizer):
    """It gives the pool that is drawn. `kind` is a die with no faces, which says what they are."""

    __slots__ = ("count", "kind", "pile")

    def __init__(self, pile: Hand | Dealt, count: int, kind: Die) -> None:
        self.pile, self.count, self.kind = pile, count, kind

    @property
    def notation(self) -> str:
        return f"{self.count} {self.kind.name}"

    def in_words(self, words: Callable[..., str]) -> str:
        return words("narration.draw" if self.count == 1 else "narration.draws", count=self.count)

    def _left(self, thrown: Thrown) -> Die:
        assert isinstance(self.pile, Hand)
        faces = without(self.pile.faces, tuple(face for (face,) in thrown))
        return Die(self.kind.name, faces[::-1], self.kind.label)

    def next_throw(self, thrown: Thrown) -> Throw | None:
        return Throw(self._left(thrown)) if len(thrown) < self.count else None

    def result(self, thrown: Thrown) -> Hand:
        return pools.hand(face for (face,) in thrown)

    def shown(self, thrown: Thrown) -> list[Shown]:
        die = self._left(())
        return [Shown(die, face) for (face,) in thrown]

    def weighted(self, thrown: Thrown, serial: int, explode_limit: int) -> Weighted:
        """Several cards are a stretch of the shuffled pile, not listed until it is read."""
        pile, more = self.pile, self.count - len(thrown)
        if not more:
            return Weighted({self.result(thrown): 1})
        if isinstance(pile, Dealt):
            return Weighted({pile._replace(size=more): 1})
        if self.count == 1:
            return Weighted(dict(_singles(pile).items()))
        dealt = Dealt(Shuffled(serial, self._left(thrown)), 0, more)
        return Weighted({pools.join(self.result(thrown), dealt): 1})

    def listed(self, most: int) -> Mapping[Hand, int] | None:
        return _singles(self.pile) if self.count == 1 and isinstance(self.pile, Hand) else None


def _singles(pile: Hand) -> dict[Hand, int]:
    return {Hand((face,)): ways for face, ways in Counter(pile.faces).items()}


def rest_of(pile: Dice, drawn: Dice) -> Dice:
    """What a draw leaves."""
    if type(pile) is Hand and type(drawn) is Hand:
        return Hand(without(pile.faces, drawn.faces))
    for leaf in pools.leaves(drawn):
        if isinstance(leaf, Dealt):
            start = leaf.start + leaf.size
            return Dealt(leaf.pile, start, len(leaf.pile.die.faces) - start)
    return pile


def without(faces: tuple[Face, ...], taken: tuple[Face, ...]) -> tuple[Face, ...]:
    for face in taken:
        place = faces.index(face)
        faces = faces[:place] + faces[place + 1 :]
    return faces
