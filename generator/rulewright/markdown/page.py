"""An author's page, read but not yet rendered."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from rulewright.markdown.reading.front_matter import split_front_matter
from rulewright.markdown.reading.layout_marks import mark_layout
from rulewright.markdown.reading.parser import parse
from rulewright.markdown.reading.secret_parts import mark_secrets
from rulewright.markdown.reading.visibility import is_secret
from rulewright.markdown.tree import Part, lines_of, walk
from rulewright.source.nodes import Node
from rulewright.support.files import read_source
from rulewright.support.locations import Source
from rulewright.support.problems import Problems


@dataclass(eq=False)
class Page:
    # Where it is staged, which is `index.md` for a folder's README.
    path: PurePosixPath
    source: Source
    game_folder: str | None
    front_matter: dict[str, Node]
    parts: list[Part]
    secret: bool
    # Who is in on it, and the words that say so.
    knowers: Node | None = None
    secret_label: str = ""

    def texts(self, key: str) -> list[str]:
        """A key's text or list of texts. Other tools' keys are read as far as they make sense."""
        node = self.front_matter.get(key)
        nodes = [] if node is None else node.value if isinstance(node.value, list) else [node]
        return [item.value for item in nodes if isinstance(item.value, str) and item.value.strip()]

    @property
    def order(self) -> float:
        numbers = [text for text in self.texts("nav_order") if re.fullmatch(r"-?\d+(\.\d+)?", text)]
        return float(numbers[0]) if numbers else math.inf

    @cached_property
    def names_knowers(self) -> bool:
        return bool(self.knowers) or any(part.knowers for part in walk(self.parts))

    @cached_property
    def references(self) -> dict[str, Part]:
        """The `[name]: address` lines, by name. The first of a name counts."""
        found = [part for part in walk(self.parts) if part.kind == "reference"]
        return {part.head: part for part in reversed(found)}


def read_page(
    file: Path, path: PurePosixPath, game_folder: str | None, problems: Problems, prose: Problems
) -> Page:
    source = read_source(file)
    front_matter, lines = split_front_matter(lines_of(source), problems, prose)
    parts = parse(lines, prose)
    secret = is_secret(front_matter, problems)
    # On a page for the GM alone, a mark that hides nothing does no harm.
    mark_secrets(parts, Problems() if secret is True else problems)
    mark_layout(parts)
    knowers = front_matter["secret"] if isinstance(secret, tuple) else None
    return Page(path, source, game_folder, front_matter, parts, bool(secret), knowers)
