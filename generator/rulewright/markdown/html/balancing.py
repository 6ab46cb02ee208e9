"""Closing what an author's HTML leaves open, so that no tag reaches past its own text.

The text is still Markdown, so it can't go through an HTML parser and come out the same. Its tags
alone do, each followed by a numbered comment. Where the comments land tells where a browser would
end each element, and the end tags are then written there.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown.util import BLOCK_LEVEL_ELEMENTS
from tinyhtml5.parser import HTMLParser  # type: ignore[import-untyped]

from rulewright.markdown.html.containment import set_apart
from rulewright.markdown.html.tags import VOID, WRAPPERS, Tag, missing_end, names, tags_in
from rulewright.support.locations import Location
from rulewright.support.problems import Problems

# A browser carries these on past their parent's end. Under other names, they end with it.
_FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
_END_IS_OPTIONAL = names(
    "caption colgroup dd dt li optgroup option p rp rt tbody td tfoot th thead tr"
)
# Inside these, a browser ignores the end of emphasis that began outside. So they end at once.
_HIDE_END_TAGS = names("applet marquee object select table")
# Outside its own list, an item would end the one that the text stands in.
_LISTS = {"li": ("ul", "ol", "menu"), "dd": ("dl",), "dt": ("dl",)}
# Holds the place of a tag, so that the text on its two sides isn't read as one.
_NOTHING = "<span></span>"
# In lines.
_LONGEST_PIECE = 500


class Piece(NamedTuple):
    """A paragraph, heading, cell or run of HTML, as it is to be staged."""

    text: str
    where: Location
    # Whether its tags stand in Markdown, where one between backticks is no tag.
    is_markdown: bool = True
    # Whether it stands by itself, as HTML does and a paragraph's tags don't.
    is_html: bool = False
    # A list, a table or the like, each of whose insides has been balanced alone.
    is_finished: bool = False

    def tags(self) -> Iterator[Tag]:
        return tags_in("" if self.is_finished else self.text, is_markdown=self.is_markdown)


@dataclass(eq=False)
class _Token:
    tag: Tag
    piece: int
    # Whether the author left it out, and it only offers the parser an end.
    is_added: bool = False
    # The elements that end here, outermost first.
    ends: "list[_Token]" = field(default_factory=list)
    # For a start tag: None if a browser ignores it, or else the piece that it ends in.
    last_piece: int | None = None
    is_foreign: bool = False
    lacks_list: bool = False
    holds_markdown: bool = False
    # Whether it is written so that Python-Markdown doesn't pair it with its end tag.
    is_apart: bool = False


def balanced(pieces: list[Piece], problems: Problems, *, apart: bool = False) -> list[str]:
    """The texts of pieces that follow one another, and last the end tags of what is still open."""
    if not any("<" in piece.text for piece in pieces if not piece.is_finished):
        return [*(piece.text for piece in pieces), ""]
    pieces = [*_with_comments_whole(pieces), Piece("", pieces[-1].where, is_html=True)]
    tokens = _tokens(pieces)
    _find_ends(tokens)
    for token in tokens:
        token.holds_markdown = _holds_markdown(token, pieces[token.piece])
        token.is_apart = apart and token.holds_markdown
    edits: dict[int, list[tuple[Tag, str]]] = defaultdict(list)
    for token in tokens:
        edits[token.piece].append((token.tag, _written(token, pieces, problems)))
    texts = [_edited(piece, edits[number]) for number, piece in enumerate(pieces)]
    for number in {token.piece for token in tokens if token.holds_markdown}:
        # Indented tags would now be read as code.
        if not re.search("(?i)<(pre|textarea)", texts[number]):
            texts[number] = re.sub(r"\n[ \t]+(?=<)", "\n", texts[number])
    return texts


def balanced_line(text: str, where: Location, problems: Problems) -> str:
    return "".join(balanced([Piece(text, where)], problems))


def _with_comments_whole(pieces: list[Piece]) -> list[Piece]:
    """Inside an element, a blank line cuts a comment or a script into pieces."""
    pieces = list(pieces)
    for first, piece in enumerate(pieces):
        after = first + 1
        while piece.is_html and (end := missing_end(piece.text)):
            ending = (n for n in range(after, len(pieces)) if end in pieces[n].text.lower())
            if (last := next(ending, None)) is None:
                break
            texts = [piece.text, *(later.text for later in pieces[after : last + 1])]
            text = "\n\n".join(filter(None, texts))
            # Where Markdown reads between the tags, it would make paragraphs of it.
            text = re.sub(r"\n\s*", " ", text) if piece.is_markdown else text
            pieces[first] = piece = piece._replace(text=text)
            pieces[after : last + 1] = [Piece("", piece.where)] * (last + 1 - after)
            after = last + 1
    return pieces


def _tokens(pieces: list[Piece]) -> list[_Token]:
    """An element that nothing closes ends with its own piece, unless it is a wrapper."""
    found = [[_Token(tag, number) for tag in piece.tags()] for number, piece in enumerate(pieces)]
    unclosed: dict[str, list[_Token]] = defaultdict(list)
    for token in (token for own in found for token in own):
        if _opens(token.tag):
            unclosed[token.tag.name].append(token)
        elif token.tag.kind == "end" and unclosed[token.tag.name]:
            unclosed[token.tag.name].pop()
    left = {token for same in unclosed.values() for token in same}
    tokens = []
    for number, (piece, own) in enumerate(zip(pieces, found, strict=True)):
        ends = [token.tag.name for token in reversed(own) if token in left]
        ends = [name for name in ends if not (piece.is_html and name in WRAPPERS)]
        if not piece.is_html and own and own[-1] in left and ends[0] in _HIDE_END_TAGS:
            own.append(_end_at(own[-1].tag.end, ends.pop(0), number))
        end = len(piece.text.rstrip())
        tokens += own + [_end_at(end, name, number) for name in ends]
    return [*tokens, _end_at(0, "", len(pieces) - 1)]


def _end_at(place: int, name: str, piece: int) -> _Token:
    return _Token(Tag("end", name, place, place, ""), piece, is_added=True)


def _opens(tag: Tag) -> bool:
    """A browser ignores the slash of `<a name="x"/>`, but its author means an empty element."""
    return tag.kind == "start" and not tag.text.endswith("/>")


def _skeleton(tokens: list[_Token]) -> Iterator[str]:
    for number, (kind, name, *_) in enumerate(token.tag for token in tokens):
        alias = f"x-{name}" if name in _FORMATTING else name
        if kind == "start":
            yield f"<{alias} n={number}>" + f"</{alias}>" * (not _opens(tokens[number].tag))
        elif kind == "end":
            yield f"</{alias}>"
        elif kind == "empty" and name in VOID:
            yield f"<{name}/>"
        elif kind == "raw":
            yield f"<{name if name == 'iframe' else 'link'} n={number}></iframe>"
        yield f"<!--{number}-->"


def _find_ends(tokens: list[_Token]) -> None:
    tree = HTMLParser(namespace_html_elements=False).parse_fragment("".join(_skeleton(tokens[:-1])))
    elements: list[Element] = list(tree.iter())
    around: dict[Element, frozenset[str]] = {tree: frozenset()}
    for element in elements:
        around |= dict.fromkeys(element, around[element] | {element.tag})
    last: dict[Element, int] = {}
    for element in reversed(elements):
        own = -1 if isinstance(element.tag, str) else int(element.text or 0)
        last[element] = max([own, *(last[child] for child in element)])
    for element in sorted((e for e in elements if e.get("n")), key=lambda e: int(e.attrib["n"])):
        token = tokens[int(element.attrib["n"])]
        token.last_piece, token.is_foreign = token.piece, element.tag.startswith("{")
        token.lacks_list = element.tag in _LISTS and around[element].isdisjoint(_LISTS[element.tag])
        if last[element] >= 0 and _opens(token.tag):
            closing = tokens[last[element] + 1]
            closing.ends.append(token)
            token.last_piece = closing.piece


def _holds_markdown(token: _Token, piece: Piece) -> bool:
    """GitHub reads Markdown inside an element after a blank line; Python-Markdown only if asked."""
    tag = token.tag
    if not (piece.is_html and _opens(tag) and tag.name in BLOCK_LEVEL_ELEMENTS):
        return False
    return tag.name != "pre" and (token.last_piece != token.piece or _is_asked(tag))


def _is_asked(tag: Tag) -> bool:
    return bool(re.search(r"\smarkdown\b", tag.text))


def _written(token: _Token, pieces: list[Piece], problems: Problems) -> str:
    """What stands for the tag: the end tags that are missing before it, and then itself."""

    def warn(about: _Token, message: str, fix: str) -> None:
        problems.warn(_place(about.tag, pieces[about.piece]), message, fix)

    tag, before = token.tag, ""
    is_own_end = tag.kind == "end" and bool(token.ends) and token.ends[0].tag.name == tag.name
    for opening in reversed(token.ends):
        name = opening.tag.name
        is_typed = is_own_end and opening is token.ends[0] and not token.is_added
        end_tag = tag.text if is_typed else f"</{name}>"
        before += (set_apart(end_tag) if opening.is_apart else end_tag) + _list_tag(opening, "/")
        if not is_typed and name not in _END_IS_OPTIONAL:
            warn(opening, f"this <{name}> is never closed", f"Put </{name}> where it should end.")
    if tag.kind == "end":
        if not (is_own_end or token.is_added or tag.name == "p"):
            warn(token, f"this </{tag.name}> closes nothing here", "Remove it, or move it.")
        return before
    if tag.kind == "start" and token.last_piece is None:
        warn(token, f"<{tag.name}> can't stand here, so it is left out", "Remove it.")
        return before
    if tag.kind == "unfinished":
        if pieces[token.piece].text.startswith("<!--", tag.start):
            warn(token, "this comment is never closed, so it is shown", "Close it with -->.")
        return f"{before}&lt;"
    if tag.kind == "raw" and not (tag.name == "iframe" or _is_short_form(tag)):
        message = f"this <{tag.name}> is never closed, so it is shown as text"
        warn(token, message, f"Put </{tag.name}> where it should end.")
        return f"{before}&lt;{tag.text[1:].replace('<', '&lt;')}"
    return before + _list_tag(token, "") + _start_tag(token)


def _place(tag: Tag, piece: Piece) -> Location:
    """The piece's text has been rewritten, so its tags are counted off in the author's."""
    typed = re.match(r"<[^\s<>]{0,20}>?|", piece.text[tag.start : tag.start + 22])
    assert typed
    near, earlier = piece.where, piece.text.count(typed[0], 0, tag.start)
    lines = near.source.lines[near.line - 1 : near.line + _LONGEST_PIECE]
    places = (
        near.source.at(number, found.start() + 1)
        for number, line in enumerate(lines, near.line)
        for found in re.finditer(re.escape(typed[0]), line)
        if number > near.line or found.start() + 1 >= near.column
    )
    return next(islice(places, earlier, None), near)


def _is_short_form(tag: Tag) -> bool:
    return tag.text.endswith("/>") and tag.name != "plaintext"


def _start_tag(token: _Token) -> str:
    tag = token.tag
    is_drawn = token.is_foreign and tag.kind == "start" and tag.name not in _FORMATTING
    if tag.kind == "empty" or (is_drawn and _is_short_form(tag)):
        return tag.text
    if not _opens(tag):
        whole = f"{tag.text[:-1].rstrip('/ ')}></{tag.name}>"
        return whole + _list_tag(token, "/")
    if token.is_apart:
        return set_apart(tag.text)
    if _is_asked(tag) or not token.holds_markdown:
        return tag.text
    mode = "block" if tag.name in ("td", "th", "li", "dd") else "1"
    return f'{tag.text[:-1]} markdown="{mode}">'


def _list_tag(item: _Token, slash: str) -> str:
    if not item.lacks_list:
        return ""
    asks = ' markdown="1"' * (item.holds_markdown and not slash)
    tag = f"<{slash}{_LISTS[item.tag.name][0]}{asks}>"
    return set_apart(tag) if item.is_apart else tag


def _edited(piece: Piece, edits: list[tuple[Tag, str]]) -> str:
    text, position = "", 0
    for tag, written in edits:
        is_dropped = not written and tag.end > tag.start
        stand_in = _NOTHING * (piece.is_markdown or piece.text[tag.start - 1 : tag.start] == "<")
        text += piece.text[position : tag.start] + (stand_in if is_dropped else written)
        position = tag.end
    text += piece.text[position:]
    return "" if text != piece.text and not text.replace(_NOTHING, "").strip() else text
