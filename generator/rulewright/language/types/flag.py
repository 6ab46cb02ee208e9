"""`flag`: true or false."""

from rulewright.language.types.appearance import Drawing
from rulewright.language.types.base import Simple
from rulewright.language.values import Data
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems


class Flag(Simple):
    keyword = "flag"
    mistaken_for = ("bool", "boolean")
    noun = "true or false"
    blank = False
    every = (False, True)
    sort = "flag"
    is_state = True
    fits_a_cell = True

    def read(self, node: Node, problems: Problems) -> bool:
        return node.value is not None and node.flag()

    def printed(self, value: Data) -> str:
        return "✓" if value else "–"

    @property
    def forms(self) -> list[str]:
        return []

    def drawing(self, value: Data | None, form: str) -> Drawing:
        return Drawing("tick", items=[("", bool(value))])
