"""Assets as a catalogue, and the page that shows it."""

from collections.abc import Iterator
from functools import partial

from rulewright.project.starter.datasworn.chapters import Chapters
from rulewright.project.starter.datasworn.oracles import Oracle, Written
from rulewright.project.starter.datasworn.outline import NewPage, free_name
from rulewright.project.starter.datasworn.reading import JsonObject
from rulewright.project.starter.datasworn.text import plain

_FIELDS: Written = {
    "name": "text",
    "category": "category",
    "shared": "flag",
    "counts_as_impact": "flag",
    "requirement": {"type": "markdown", "layout": {"label": ""}},
    "fill_in": "markdown",
    "abilities": {"type": "markdown", "layout": {"label": ""}},
    "tracks": "markdown",
}


class Assets:
    def __init__(self, chapters: Chapters) -> None:
        self._chapters, self._words = chapters, chapters.words
        self._addresses = chapters.outline.addresses
        # By id, each with the word for its category.
        self.entries: dict[str, tuple[JsonObject, str]] = {}
        self._categories: dict[str, str] = {}

    def add(self, page: NewPage, collections: list[JsonObject], level: int = 2) -> None:
        for collection in collections:
            page.shows(collection, page.heading(level, collection.name))
            about = collection.text("description") or collection.text("summary")
            page.prose(about, self._chapters.embedded)
            before, tables = len(self._categories), list[Oracle]()
            for asset in collection.keyed("contents"):
                tables += self._asset(page, asset, asset.line("category") or collection.name)
            for word in list(self._categories.values())[before:]:
                keys = f'name: assets\nwhere: category == "{word}"\nshow: entries'
                page.add(f"```catalogue\n{keys}\n```")
            page.parts.append(partial(self._chapters.blocks, tables))
            self.add(page, collection.keyed("collections"), level + 1)

    def _asset(self, page: NewPage, asset: JsonObject, category: str) -> Iterator[Oracle]:
        """Gives the tables that its abilities hold."""
        word = self._categories.setdefault(category, free_name(category, self._categories.values()))
        id_, oracles = free_name(asset.key, self.entries), self._chapters.oracles
        self.entries[id_], address = (asset, word), f"{page.address}#assets-{id_}"
        page.shows(asset, address)
        for ability in asset.listed("abilities"):
            own = [] if ability.is_list("oracles") else ability.keyed("oracles")
            for part in [ability, *ability.keyed("moves"), *own]:
                self._addresses.known.setdefault(part.id, (address, part.name or asset.name))
            for oracle in own:
                title = oracles.title(asset, oracle)
                yield from oracles.add(oracle, ["asset_oracles", id_, oracle.key], title)

    def written(self) -> Written:
        items = {id_: self._entry(*each) for id_, each in self.entries.items()}
        return {
            "scales": {"category": list(self._categories.values())},
            "records": {"asset": {"fields": _FIELDS}},
            "catalogues": {"assets": {"record": "asset", "items": items}},
        }

    def _entry(self, asset: JsonObject, category: str) -> Written:
        abilities = asset.listed("abilities")
        options = (option for each in [asset, *abilities] for option in each.keyed("options"))
        controls = (control for each in [asset, *abilities] for control in each.keyed("controls"))
        found: Written = {
            "name": asset.name,
            "category": category,
            "shared": asset.flag("shared"),
            "counts_as_impact": asset.flag("count_as_impact"),
            "requirement": self._addresses.markdown(asset.text("requirement")),
            "fill_in": "; ".join(map(self._field, options)),
            "abilities": "\n\n".join(map(self._ability, abilities)),
            "tracks": "; ".join(map(self._field, controls)),
        }
        return {name: value for name, value in found.items() if value}

    def _ability(self, ability: JsonObject) -> str:
        name, text = ability.line("name"), self._addresses.markdown(ability.text("text"))
        text = f"**{plain(name)}:** {text}" if name else text
        return self._words("import.taken" if ability.flag("enabled") else "import.open", text=text)

    def _field(self, field: JsonObject) -> str:
        """Such as a name to write in, a choice or a meter."""
        label = field.line("label") or field.name
        label = label[:1].upper() + label[1:]
        if (most := field.whole("max")) is not None:
            label += f" {field.whole('min') or 0}–{most}"
        inside = [*field.keyed("choices"), *field.keyed("controls")]
        names = ", ".join(each.line("label") or each.name for each in inside)
        return plain(f"{label} ({names})" if names else label)
