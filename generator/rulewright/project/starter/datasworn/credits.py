"""Who wrote the source, and under what licence."""

import re
from collections.abc import Iterator

from rulewright.figures.text.words import Words
from rulewright.project.starter.datasworn.outline import NewPage
from rulewright.project.starter.datasworn.reading import JsonObject
from rulewright.project.starter.datasworn.text import plain

_CREATIVE_COMMONS = re.compile(r"https?://creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")


def sources_of(package: JsonObject) -> list[JsonObject]:
    """The package's own, and then each other that any part of what is imported names."""
    found: dict[object, JsonObject] = {}
    parts = [each for key in ("moves", "oracles", "assets") for each in package.keyed(key)]
    for source in [package, *(each.part("_source") for part in parts for each in _within(part))]:
        if source is package or source.names():
            authors = tuple(author.name for author in source.listed("authors"))
            found.setdefault((source.line("title"), authors, source.line("license")), source)
    return list(found.values())


def _within(item: JsonObject) -> Iterator[JsonObject]:
    yield item
    for inner in [*item.keyed("contents"), *item.keyed("collections")]:
        yield from _within(inner)


def licence_name(source: JsonObject) -> str:
    found = _CREATIVE_COMMONS.match(source.line("license"))
    return f"CC {found[1].upper()} {found[2]}" if found else source.line("license")


def add_credits(page: NewPage, sources: list[JsonObject], title: str, words: Words) -> None:
    def linked(label: str, address: str) -> str:
        is_web = re.match(r"https?://", address, re.IGNORECASE)
        return page.addresses.link(plain(label), address) if is_web else plain(label)

    lines = []
    for source in sources:
        line = f"*{linked(source.line('title') or title, source.line('url'))}*"
        if year := re.match(r"\d{4}", source.line("date")):
            line += f" ({year[0]})"
        if names := [linked(each.name, each.line("url")) for each in source.listed("authors")]:
            both = words("phrase.and", first=", ".join(names[:-1]), second=names[-1])
            line = words("import.by", title=line, authors=both if names[1:] else names[0])
        licence = linked(licence_name(source), source.line("license"))
        lines.append(
            words(
                "import.licensed" if licence else "import.unlicensed", source=line, licence=licence
            )
        )
    page.add(words("import.based_on"))
    page.add("\n".join(f"- {line}" for line in lines))
    page.add(words("import.changed"))
