"""The files that a text uses, and those that it only mentions."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulewright.support.locations import composed

MARKUP = (".svg", ".html", ".htm", ".xhtml", ".xml")
CODE = (".css", ".js", ".mjs", ".json", ".webmanifest")
HTML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)

_CODE_COMMENT = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(r"""url\(\s*([^\s"')]++)|"([^"\n]{1,500})"|'([^'\n]{1,500})'""")
_MARKDOWN_CODE = re.compile(r"^[ >]*(`{3,}|~{3,}).*?^[ >]*\1|(`+)[^`\n]+\2", re.M | re.DOTALL)
_ESCAPE = re.compile(r"\\(?=[_()\[\]*. -])")
_ATTRIBUTE_LIST = re.compile(r"\{:?\s([^{}\n]*=[^{}\n]*)\}")
# Drawing programs note the names of other files in attributes of their own, which use nothing.
_ADDRESS_ATTRIBUTE = re.compile(r"(\w+:)?href|src|(image)?srcset|poster|background|content|data.*")


class _Addresses(HTMLParser):
    def __init__(self, comments: bool) -> None:
        super().__init__()
        self.found: list[str] = []
        self._comments = comments

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and _ADDRESS_ATTRIBUTE.fullmatch(name):
                self.found += re.split(r"[\s,]+", value) if "srcset" in name else [value]
            if value and name not in ("alt", "title"):
                self.found += in_code(value)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem in ("script", "style"):
            self.found += in_code(data, comments=self._comments)

    def handle_pi(self, data: str) -> None:
        self.found += in_code(data)


def in_code(text: str, *, comments: bool = False) -> Iterator[str]:
    """Whatever may be an address, in a style sheet or a script."""
    for found in _QUOTED.finditer(text if comments else _CODE_COMMENT.sub("", text)):
        yield found[1] or found[2] or found[3]


def in_markup(text: str, *, comments: bool = False) -> list[str]:
    parser = _Addresses(comments)
    # The parser raises at a `<![` that it doesn't know.
    parser.feed(re.sub(r"<!\[|<!--|-->" if comments else r"<!\[", " ", text))
    parser.close()
    return parser.found


def in_markdown(text: str) -> list[str]:
    """Those in its HTML. Its own links are the linker's to follow."""
    return in_markup(_ATTRIBUTE_LIST.sub(r"<i \1>", _MARKDOWN_CODE.sub("", text)))


def in_settings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value.strip("![]")
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from in_settings(each)


def folded(text: str) -> str:
    """With the differences gone that two ways to write one name may have."""
    return composed(unquote(html.unescape(_ESCAPE.sub("", text)))).casefold()


class NameFinder:
    """Finds files by their bare names, anywhere in a text."""

    def __init__(self, paths: Iterable[PurePosixPath]) -> None:
        self.paths: dict[str, list[PurePosixPath]] = {}
        self._lengths: dict[str, set[int]] = {}
        for path in paths:
            name = folded(path.name)
            self.paths.setdefault(name, []).append(path)
            self._lengths.setdefault(PurePosixPath(name).suffix or name, set()).add(len(name))
        endings = sorted(self._lengths, key=len, reverse=True)
        self._ending = re.compile(rf"({'|'.join(map(re.escape, endings)) or '(?!)'})(?![^\W_])")

    def counted(self, text: str) -> Counter[str]:
        text, found = folded(text), Counter[str]()
        for ending in self._ending.finditer(text):
            for length in sorted(self._lengths[ending[0]], reverse=True):
                start = max(0, ending.end() - length)
                name, before = text[start : ending.end()], text[start - 1 : start]
                # A name with no dot, such as LICENSE, is also a word.
                is_whole = re.match(r"(?![^\W_]|-)" if "." in name else r"""[(\[/"'=]""", before)
                if name in self.paths and is_whole:
                    found[name] += 1
                    break
        return found
