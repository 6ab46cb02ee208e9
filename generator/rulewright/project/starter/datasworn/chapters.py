"""What goes on the pages of moves, oracles and assets."""

import json
from functools import partial

from rulewright.figures.text.words import Words
from rulewright.project.starter.datasworn.oracles import Oracle, Oracles
from rulewright.project.starter.datasworn.outline import NewPage, Outline
from rulewright.project.starter.datasworn.reading import JsonObject

# A collection with more oracles than this gives each collection in it a page.
_PAGE_OF_ORACLES = 20


class Chapters:
    def __init__(self, outline: Outline, oracles: Oracles, words: Words) -> None:
        self.outline, self.oracles, self.words = outline, oracles, words
        self.moves: list[JsonObject] = []

    def add_moves(self, index: NewPage, categories: list[JsonObject]) -> None:
        for category in categories:
            self._category(self.outline.page_under(index, category), category, 2)

    def _category(self, page: NewPage, category: JsonObject, level: int) -> None:
        page.describe(category, self.embedded)
        for move in category.keyed("contents"):
            self._move(page, move, page.heading(level, move.name))
        for inner in category.keyed("collections"):
            page.shows(inner, page.heading(level, inner.name))
            self._category(page, inner, level + 1)

    def _move(self, page: NewPage, move: JsonObject, address: str) -> None:
        self.moves.append(move)
        page.shows(move, address)
        # Version 0.0.10 lists the ids of a move's oracles, and later ones hold the oracles.
        ids = move.texts("oracles") if move.is_list("oracles") else []
        own: list[Oracle] = []
        for oracle in [] if ids else move.keyed("oracles"):
            page.shows(oracle, address)
            title = self.oracles.title(move, oracle)
            own += self.oracles.add(oracle, ["moves", move.key, oracle.key], title)
        self.oracles.shown.setdefault(move.id, own)
        placed: set[JsonObject] = set()

        def embedded(id_: str) -> str | None:
            placed.update(c for table in self.oracles.shown.get(id_, ()) for c in table.columns)
            return self.blocks(self.oracles.shown.get(id_, []), said=move.text("text")) or None

        def the_rest() -> str:
            tables = [*own, *(table for id_ in ids for table in self.oracles.shown.get(id_, ()))]
            rest = [table for table in tables if table.columns[0] not in placed]
            return self.blocks(rest, said=move.text("text"))

        page.prose(move.text("text"), embedded)
        page.parts.append(the_rest)

    def add_oracles(self, index: NewPage, collections: list[JsonObject], path: list[str]) -> None:
        for collection in collections:
            size = sum(len(each.keyed("contents")) for each in collection.collections())
            inner = collection.keyed("collections") * (size > _PAGE_OF_ORACLES)
            apart = [each for each in inner if not _is_columns(each)]
            page = self.outline.page_under(index, collection, is_folder=bool(apart))
            within = [*(path or [collection.key]), collection.key]
            self._collection(page, collection, within, 2, apart)
            self.add_oracles(page, apart, within)

    def _collection(
        self,
        page: NewPage,
        collection: JsonObject,
        path: list[str],
        level: int,
        apart: list[JsonObject],
    ) -> None:
        page.describe(collection, self.embedded)
        for oracle in [] if _is_columns(collection) else collection.keyed("contents"):
            if tables := self.oracles.add(oracle, [*path, oracle.key], oracle.name):
                page.shows(oracle, page.heading(level, oracle.name))
                page.describe(oracle)
                page.parts.append(partial(self.blocks, tables, oracle.name))
        if _is_columns(collection):
            tables = self.oracles.add_columns(collection, path)
            for column in collection.keyed("contents"):
                page.shows(column, self.outline.addresses.known[collection.id][0])
            said = {collection.text("summary")}
            for column in collection.keyed("contents"):
                if column.text("summary") not in said or column.has("description"):
                    said.add(column.text("summary"))
                    page.describe(column)
            page.parts.append(partial(self.blocks, tables, collection.name))
        for inner in collection.keyed("collections"):
            if inner not in apart:
                page.shows(inner, page.heading(level, inner.name))
                self._collection(page, inner, [*path, inner.key], level + 1, [])

    def embedded(self, id_: str) -> str | None:
        return self.blocks(self.oracles.shown.get(id_, [])) or None

    def blocks(self, tables: list[Oracle], heading: str = "", said: str = "") -> str:
        """The tables, with what their oracles say of rolling them and is not `said` already."""
        blocks = []
        for table in tables:
            # Under its own heading it needs no caption, and a column needs only its own name.
            title = "" if table.title == heading else table.columns[0].name if heading else None
            caption = "" if title is None else f"title: {_quoted(title)}\n"
            blocks.append(f"```table\nname: {table.name}\n{caption}```")
        oracles, addresses = [each for t in tables for each in t.columns], self.outline.addresses
        before = dict.fromkeys(map(self._how_often, oracles))
        matches = dict.fromkeys(each.part("match").text("text") for each in oracles)
        after = [addresses.markdown(text) for text in matches if text not in said]
        return "\n\n".join(filter(None, [*before, *blocks, *after]))

    def _how_often(self, oracle: JsonObject) -> str:
        fewest, most = (oracle.part("recommended_rolls").whole(end) for end in ("min", "max"))
        count = self.words("phrase.between", low=fewest, high=most)
        said = self.words("import.rolls", count=most if fewest in (most, None) else count)
        return said if most and most > 1 else ""


def _is_columns(collection: JsonObject) -> bool:
    return collection.text("oracle_type").startswith("table_shared")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
