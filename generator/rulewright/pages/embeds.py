"""What an edition shows of a page: without its secrets, and with the pages that it embeds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from rulewright.markdown.headings import warn_of_misplaced_heading
from rulewright.markdown.page import Page
from rulewright.markdown.sections import FOOTNOTE, is_secret, section
from rulewright.markdown.tree import Line, Part, place, walk
from rulewright.pages.inline import Embed, embeds_in
from rulewright.pages.links.targets import Targets
from rulewright.support import limits
from rulewright.support.memory.steps import depends_on
from rulewright.support.problems import Problems, fail

_DEEPEST = 8


@dataclass
class Embedder:
    pages: Mapping[PurePosixPath, Page]
    targets: Targets
    gm: bool
    problems: Problems
    prose: Problems
    size: int = 0
    # Whether the two editions differ in what was shown.
    met_secrets: bool = False
    # The label that each page's footnote has here, since two pages may both have a [^1].
    labels: dict[tuple[Page, str], str] = field(default_factory=dict)

    def shown(self, page: Page) -> list[Part]:
        """A copy of the page's parts, which the caller may change."""
        self.size, self.met_secrets = 0, page.secret
        own = (part.head[:-1] for part in walk(page.parts) if part.kind == "footnote")
        self.labels = {(page, label): label for label in own}
        return self._whole(page, page.parts, page.secret, ((page, ""),))

    def _whole(
        self, page: Page, parts: list[Part], secret: bool, within: tuple[tuple[Page, str], ...]
    ) -> list[Part]:
        """A footnote goes where it is used, so one that only a secret uses goes with that."""
        notes = {part.head[:-1]: part for part in walk(page.parts) if part.kind == "footnote"}
        used: list[Part] = []

        def take_notes(top: Part) -> None:
            unread = [top]
            while unread and notes:
                part = unread.pop()
                unread += reversed(part.children if part.kind != "embed" else [])
                for label in FOOTNOTE.findall(f"{part.head} {part.text}"):
                    if (note := notes.pop(label, None)) and (self.gm or not note.secret):
                        inside = self._shown(page, note.children, secret or part.secret, within)
                        used.append(replace(note, children=list(inside)))
                        unread[:0] = reversed(used[-1].children)
                        self._label(page, label)

        shown: list[Part] = []
        for part in self._shown(page, parts, secret, within):
            # Footnotes are numbered as they are staged, and an embed brings its own.
            if part.kind == "embed" and any(inner.kind == "footnote" for inner in part.children):
                shown += used
                used.clear()
            shown.append(part)
            take_notes(part)
        shown += used
        if any(key[0] is page and key[1] != label for key, label in self.labels.items()):
            self._relabel(page, shown)
        return shown

    def _label(self, page: Page, label: str) -> None:
        free, taken = label, set(self.labels.values())
        while (page, label) not in self.labels and free in taken:
            free = f"{free[:-1]}-{len(taken)}]"
        self.labels.setdefault((page, label), free)

    def _relabel(self, page: Page, parts: list[Part]) -> None:
        def relabelled(text: str) -> str:
            return FOOTNOTE.sub(lambda found: self.labels.get((page, found[0]), found[0]), text)

        for part in parts:
            if part.kind not in ("embed", "fence", "code"):
                part.head = relabelled(part.head)
                part.lines = [Line(line.start, relabelled(line.text)) for line in part.lines]
                self._relabel(page, part.children)

    def _shown(
        self, page: Page, parts: list[Part], secret: bool, within: tuple[tuple[Page, str], ...]
    ) -> Iterator[Part]:
        for part in parts:
            self.met_secrets |= part.secret
            if (part.secret and not self.gm) or part.kind in ("reference", "footnote"):
                continue
            self.size += len(within) > 1
            if self.size > limits.EMBEDDED_PARTS:
                limit = f"the limit of {limits.EMBEDDED_PARTS:,} paragraphs"
                fail(within[0][0].source.at(), f"this page's embeds come to more than {limit}")
            children = list(self._shown(page, part.children, secret, within))
            copy = replace(part, children=children, secret=secret or part.secret)
            if part.kind == "paragraph" and "![" in part.text:
                yield from self._split(page, copy, within)
            elif children or not part.children or part.kind not in ("item", "list", "quote"):
                yield copy

    def _split(
        self, page: Page, paragraph: Part, within: tuple[tuple[Page, str], ...]
    ) -> Iterator[Part]:
        position, pieces = 0, []
        for found in embeds_in(paragraph.text):
            if embed := self._embed(found, paragraph, page, within):
                before = _between(paragraph.lines, position, found.start)
                pieces += [replace(paragraph, lines=before, anchor="", attributes=""), embed]
                position = found.end
        if not pieces:
            yield paragraph
            return
        after = _between(paragraph.lines, position, len(paragraph.text))
        if not after:
            pieces[-1].anchor = paragraph.anchor
        pieces.append(replace(paragraph, lines=after))
        yield from (piece for piece in pieces if piece.kind == "embed" or piece.lines)

    def _embed(
        self, embed: Embed, paragraph: Part, origin: Page, within: tuple[tuple[Page, str], ...]
    ) -> Part | None:
        """None leaves it to be a picture or a link, and to be checked as one."""
        path, anchor = self.targets.find(embed.target, origin.path)
        if not (page := self.pages.get(path) if path else None):
            return None
        depends_on(page.source.path)
        exact = section(page.parts, anchor)
        parts = section(page.parts, anchor.rpartition("#")[2]) if exact is None else exact
        if parts is None:
            return None
        where, secret = place(paragraph.lines, embed.start), paragraph.secret
        would_leak = not secret and (
            page.secret or (anchor and parts and is_secret(parts[0], page.parts))
        )
        is_endless = (page, anchor) in within or len(within) > _DEEPEST
        if (would_leak or is_endless) and not embed.is_wiki:
            # It is checked as a link, which a lenient build or the GM's may let pass.
            return None
        if would_leak:
            fix = "Move the embed into a secret, or remove it."
            self.problems.error(where, "this embed would put a secret on a public page", fix)
            return Part("embed", where, page=origin)
        if is_endless:
            message = f"this embed holds itself, or is more than {_DEEPEST} embeds deep"
            self.prose.error(where, message, "Make it a link, by removing the ! before it.")
            link = _between(paragraph.lines, embed.start + 1, embed.end)
            return replace(paragraph, lines=link, anchor="", attributes="")
        if exact is None:
            warn_of_misplaced_heading(anchor, where, self.problems)
        children = self._whole(page, parts, secret, (*within, (page, anchor)))
        for heading in walk(children):
            heading.level = max(2, heading.level)
        return Part("embed", where, children=children, page=page, secret=secret)


def _between(lines: list[Line], start: int, end: int) -> list[Line]:
    """What stands between two places in the lines' joined text."""
    cut = []
    for line in lines:
        cut.append(Line(line.start, line.text[max(0, start) : max(0, end)]))
        start, end = start - len(line.text) - 1, end - len(line.text) - 1
    return [line for line in cut if line.text.strip()]
