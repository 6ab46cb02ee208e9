"""A catalogue's entries, as a table or as stat blocks. Markdown has no cards."""

from dataclasses import replace

from rulewright.blocks.reference.catalogue import CatalogueFigure, EntryTableFigure
from rulewright.figures.catalogue.entries import ShownEntry
from rulewright.figures.catalogue.stat_block import Stat, StatBlock, StatBlocks, StatPart
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain.markup import bold, heading, italic, led, paragraphs, table, text
from rulewright.renderers.plain.prose import labelled, secret_tag, value
from rulewright.support.problems import Problems


def entry_table(figure: EntryTableFigure, context: PageContext) -> str:
    def row(entry: ShownEntry) -> list[str]:
        cells = (
            (_value(cell.text, entry, context) or "—") + secret_tag(cell.is_secret, context)
            for cell in figure.table.rows[entry.id].cells
        )
        return [text(entry.name) + secret_tag(entry.is_marked, context), *cells]

    columns, rows = figure.table.columns, []
    for group in figure.selection.groups:
        rows += [[bold(group.heading), *[""] * (len(columns) - 1)]] * bool(group.heading)
        rows += map(row, group.entries)
    if not rows:
        return text(context.templates.words("catalogue.empty"))
    numeric = [place for place, column in enumerate(columns) if column.kind == "number"]
    return table([text(column.label) for column in columns], rows, numeric)


def stat_blocks(figure: CatalogueFigure, context: PageContext) -> str:
    selection, pieces = figure.selection, []
    blocks, level = StatBlocks(selection), context.heading_level + 1
    for group in selection.groups:
        pieces.append(heading(level, text(group.heading)))
        for entry in group.entries:
            name = text(entry.name) + secret_tag(entry.is_marked, context)
            pieces.append(heading(level + bool(selection.is_grouped), name))
            pieces.append(_stat_block(blocks.of(entry), entry, context))
    return paragraphs(*pieces) or text(context.templates.words("catalogue.empty"))


def _stat_block(block: StatBlock, entry: ShownEntry, context: PageContext) -> str:
    def shown(stat: Stat) -> str:
        return _value(stat.text, entry, context) + secret_tag(stat.is_secret, context)

    def part(each: StatPart) -> str:
        first, *rest = each.stats
        lead = bold(context.templates.words("catalogue.lead", name=first.label)) * bool(first.label)
        match each.kind:
            case "heading" | "label":
                return bold(first.label) + secret_tag(first.is_secret, context)
            case "boxes":
                labels = [text(stat.label) for stat in each.stats]
                return table(labels, [[shown(stat) for stat in each.stats]])
            case "line":
                return " · ".join(labelled(stat.label, shown(stat), context) for stat in each.stats)
            case "prose":
                return led(lead, shown(first))
        facts = ", ".join(f"{italic(stat.label)} {shown(stat)}" for stat in rest if stat.label)
        told = paragraphs(*(shown(stat) for stat in rest if not stat.label))
        return led(led(lead, f"{facts}." * bool(facts)), told)

    kinds = (italic(stat.text) + secret_tag(stat.is_secret, context) for stat in block.kinds)
    return paragraphs(" · ".join(kinds), *map(part, block.parts))


def _value(shown: str, entry: ShownEntry, context: PageContext) -> str:
    own = replace(context, problems=Problems())
    made = value(shown, own)
    for problem in own.problems:
        message = f'in the text of "{entry.name}", {problem.message}'
        context.problems.add(replace(problem, where=entry.where, message=message))
    return made
