"""A quotation that starts with `[!kind]`, as the admonition that it stands for."""

import re

from rulewright.markdown.reading.grammar import CALLOUT
from rulewright.markdown.reading.layout_marks import PLACES
from rulewright.markdown.reading.secret_parts import KNOWN_TO, resembles_secret
from rulewright.markdown.tree import Part
from rulewright.support.problems import Problems

_MARKERS = {"": "!!!", "-": "???", "+": "???+"}
# Obsidian's other names for the kinds that the theme has an icon for.
_SAME_AS = {
    "attention": "warning",
    "caution": "warning",
    "check": "success",
    "cite": "quote",
    "done": "success",
    "error": "danger",
    "fail": "failure",
    "faq": "question",
    "help": "question",
    "hint": "tip",
    "important": "tip",
    "missing": "failure",
    "readaloud": "read-aloud",
    "summary": "abstract",
    "tldr": "abstract",
    "todo": "info",
}
_HEADING_MARKS = re.compile(r"#{1,6}(?:\s++(.*?)(?:\s#++)?)?")


def as_admonition(quote: Part, problems: Problems) -> None:
    found = CALLOUT.match(quote.children.pop(0).text.strip())
    assert found
    known = KNOWN_TO.search(found["name"]) if "secret" in found["kind"].lower() else None
    kind = found["kind"][: known.start() if known else None]
    words = re.findall(r"\w[\w-]*", kind.lower()) or ["note"]
    kinds = ["-".join(words)]
    if len(words) > 1 and resembles_secret(words[0]):
        kinds.append(words[0])
    if kinds[0] in _SAME_AS:
        kinds.append(_SAME_AS[kinds[0]])
    named = re.findall(r"[^\W_]+", found["name"])
    if any(map(resembles_secret, named)) and not any(map(resembles_secret, kinds)):
        message = f"[!{found['name']}] is not [!secret], so players will see this"
        problems.warn(quote.where, message, "Write [!secret] to hide it, or else rename it.")
    title = found["title"].strip()
    if heading := _HEADING_MARKS.fullmatch(title):
        title = heading[1] or ""
    if not title and "-" in kinds[0]:
        title = kinds[0].replace("-", " ").capitalize()
    place = found["name"].partition("|")[2].strip().lower()
    if kinds[0] == "sidebar" and place in ("left", "right", "wide"):
        kinds.append(PLACES[place])
    if known and "secret" in kinds:
        kinds.append(f"known to {known[1]}")
    is_titled = title or (kinds[0] == "sidebar" and not found["fold"])
    quote.kind = "admonition"
    quote.head = f"{_MARKERS[found['fold']]} {' '.join(kinds)}" + (
        f' "{title}"' if is_titled else ""
    )
