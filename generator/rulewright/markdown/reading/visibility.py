"""Whether a page's front matter hides it, and the slips that were meant to."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from rulewright.markdown.reading.secret_parts import resembles_secret
from rulewright.markdown.tree import Line
from rulewright.source.nodes import FLAGS, Node
from rulewright.source.secrecy import Secrecy, read_secrecy
from rulewright.support.problems import Problems

_MEANT = FLAGS | {"1": True, "0": False}
# Obsidian's web clipper notes here when the source was published.
_DATE = re.compile(r"\d{4}(-\d\d){1,2}\b.*")
_KEY_LINE = re.compile(r"""\W*+([\w -]+?)["']?\s*+[:=]\s*+["']?(\w+)\W*(#.*)?""")
# What other tools and people call it.
_OTHER_WORDS = re.compile(r"draft|private|hidden|is.?secret|[gd]m(.?only)?", re.IGNORECASE)
_TO_HIDE = 'Write "published: false" to hide it from everyone, or "secret: true" from players.'


def meant(node: Node) -> bool | None:
    """None for what is neither a yes nor a no."""
    return _MEANT.get(node.value.strip().lower()) if isinstance(node.value, str) else None


def is_secret(entries: Mapping[str, Node], problems: Problems) -> Secrecy:
    """A value that can't be read is an error, and hides the page meanwhile."""
    secret: Secrecy = True
    with problems.collecting():
        secret = "secret" in entries and read_secrecy(entries["secret"])
    for name, node in () if secret else entries.items():
        if name != "secret" and resembles_secret(name) and meant(node) is not False:
            fix = 'Did you mean "secret: true"?'
            is_a_word = isinstance(node.value, str) and node.value.isalpha()
            if meant(node) or (name.lower() == "secret" and is_a_word):
                problems.error(node.key_where, "this does not make the page secret", fix)
            elif node.value and "secret" not in entries:
                message = f'"{name}" is left out, but the page is public'
                problems.warn(node.key_where, message, f'{fix} If not, add "secret: false".')
        elif _OTHER_WORDS.fullmatch(name) and meant(node) and not _says_either(entries):
            fix = f'{_TO_HIDE} To show it, write "published: true".'
            problems.warn(node.key_where, f'"{name}" does not hide a page here', fix)
    return secret


def _says_either(entries: Mapping[str, Node]) -> bool:
    return "secret" in entries or "published" in entries


def is_published(entries: Mapping[str, Node], problems: Problems) -> bool:
    """Where in doubt it isn't, and a warning says so."""
    for name, node in entries.items():
        if name == "published":
            text = node.value.strip().lower() if isinstance(node.value, str) else ""
            if FLAGS.get(text) is False:
                return False
            if not (meant(node) or _DATE.fullmatch(text)):
                message = '"published" is neither true nor false, so the page is left out'
                problems.warn(node.key_where, message, "Write true or false.")
                return False
        elif _unpublishes(name, meant(node)):
            message = f'"{name}" is taken for "published: false", so the page is left out'
            problems.warn(node.key_where, message, "Write that, or remove this line.")
            return False
        elif name != "book" and name.lower() in ("book", "books") and meant(node) is False:
            message = "this does not leave the page out of the book"
            problems.error(node.key_where, message, 'Did you mean "book: false"?')
    return True


def _unpublishes(name: str, value: bool | None) -> bool:
    word, negated = re.subn(r"^(un|not?[ _-]?)", "", name.lower())
    is_near = SequenceMatcher(None, word, "published").ratio() >= 0.8 and word != "publisher"
    return is_near and value is bool(negated)


def refuse_stray_drafts(lines: list[Line], problems: Problems) -> None:
    """For lines at the top of a page that could not be read as its front matter."""
    for line in lines:
        found = len(line.text) < 80 and _KEY_LINE.fullmatch(line.text)
        if found and _unpublishes(found[1], _MEANT.get(found[2].lower())):
            fix = '"published: false" goes between two --- lines at the top, in YAML that is right.'
            problems.error(line.at(), "this does not leave the page out", fix)
