"""The figures that are tables: odds, charts, random tables, levels and strategies."""

from urllib.parse import quote

from rulewright.blocks.chart import ChartFigure
from rulewright.blocks.odds import OddsFigure
from rulewright.blocks.reference.levels import LevelsFigure
from rulewright.blocks.strategy import StrategyFigure
from rulewright.blocks.table import TableFigure
from rulewright.figures.odds.plot import plot
from rulewright.figures.odds.table import OddsCell, OddsTable
from rulewright.figures.tables.rows import TableRow, as_printed
from rulewright.figures.text.numbers import number, percent
from rulewright.figures.text.words import Words
from rulewright.figures.variation import node_at
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain.markup import bold, italic, paragraphs, table, text
from rulewright.renderers.plain.prose import secret_tag, story, value

_NOTHING = "—"


def odds(figure: OddsFigure, context: PageContext) -> str:
    found, words = figure.table, context.templates.words
    mean = found.lone_mean
    said = (
        words("figure.pair", name=words("odds.mean"), value=number(mean.value, words))
        if mean
        else ""
    )
    return paragraphs(_numbers(found, words), text(said), italic(figure.measure))


def plotted(figure: OddsFigure, context: PageContext, name: str) -> str:
    """The picture joins the page's assets. `name` is the figure's id."""
    assert figure.plot_at
    words, page = context.templates.words, context.path
    said = words("odds.plot", title=figure.caption.title)
    made = plot(figure.table, words, figure.plot_at)
    drawn = context.templates.render(
        "embed/plot.svg", plot=made, legend=made.legend, title=said, page=page.name
    )
    file = page.with_name(f"{page.stem}.{name}.svg")
    context.assets[file.as_posix()] = f"{drawn}\n".encode()
    return f"![{text(said)}]({quote(file.name)})"


def _numbers(found: OddsTable, words: Words) -> str:
    def shown(cell: OddsCell | None) -> str:
        if not cell:
            return _NOTHING
        return text(percent(cell.value, words) if cell.is_chance else number(cell.value, words))

    columns = [
        _under(found.column_heading * (place < found.drawn), label, words)
        for place, label in enumerate(found.columns)
    ]
    header = [*map(text, found.row_headings), *columns]
    rows = [[*map(text, row.labels), *map(shown, row.cells)] for row in found.rows]
    sides = len(found.row_headings)
    if found.means and not found.lone_mean:
        means = [*map(shown, found.means[: found.drawn]), *[""] * found.summaries]
        rows.append([bold(words("odds.mean")), *[""] * (sides - 1), *means])
    return table(header, rows, range(sides, len(header)))


def _under(heading: str, label: str, words: Words) -> str:
    """No cell can stand over several columns, so each column repeats it."""
    return text(words("figure.pair", name=heading, value=label) if heading else label)


def chart(figure: ChartFigure, context: PageContext) -> str:
    made, words = figure.chart, context.templates.words
    wordy = made.has_effects or any(cell.text for row in made.cells for cell in row)

    def happens(row: int, column: int) -> str:
        cell = made.cells[row][column]
        said = context.markdown(cell.text) if cell.text else ""
        if not cell.chance:
            return paragraphs(said, italic(words("chart.impossible")) * wordy)
        ways = [
            ("; ".join(each.effects) or words("chart.no_change"), each.chance)
            for each in (cell.alternatives if made.has_effects else ())
        ]
        ways += [(words("chart.other"), cell.other)] * bool(ways and cell.other)
        shares = (f"{way} ({percent(share, words)})" if ways[1:] else way for way, share in ways)
        return paragraphs(said, f" {italic(words('chart.or'))} ".join(map(text, shares)))

    rows = []
    for place, (label, cells) in enumerate(zip(made.row_labels, made.cells, strict=True)):
        chances = [percent(cell.chance, words) if made.has_chances else "" for cell in cells]
        if made.column_labels:
            form = bold if wordy else text
            own = [paragraphs(form(each), happens(place, n)) for n, each in enumerate(chances)]
        else:
            own = [happens(place, 0)] * wordy + [text(chances[0])] * made.has_chances
        rows.append([text(label), *own])
    header = [text(made.row_heading)]
    if made.column_labels:
        header += [_under(made.column_heading, label, words) for label in made.column_labels]
        return table(header, rows, () if wordy else range(1, len(header)))
    header += [text(words("chart.what"))] * wordy + [text(words("odds.chance"))] * made.has_chances
    return table(header, rows, [len(header) - 1] * made.has_chances)


def random_table(figure: TableFigure, context: PageContext) -> str:
    made, words = figure.table, context.templates.words

    def cells(row: TableRow) -> list[str]:
        printed = (as_printed(each, italic) for each in row.texts)
        first, *others = (context.markdown(node_at(row.where, each)) for each in printed)
        return [first + secret_tag(row.is_secret, context), *others]

    if not made.roll:
        return cells(made.rows[0])[0]
    roll = context.markdown(made.roll_heading) if made.roll_heading else text(made.roll)
    header = [roll, *map(context.markdown, made.headings)]
    header += [text(words("odds.chance"))] * made.shows_chance
    rows = []
    for row in made.rows:
        if row.chance is None:
            rows.append(["", " ".join(cells(row)), *[""] * (len(header) - 2)])
        else:
            chance = [text(percent(row.chance, words))] * made.shows_chance
            rows.append([text(row.faces), *cells(row), *chance])
    return table(header, rows, [len(header) - 1] * made.shows_chance)


def levels(figure: LevelsFigure, context: PageContext) -> str:
    columns = figure.table.columns
    rows = (
        [story(each.story, context) or value(each.text, context) or _NOTHING for each in row]
        for row in zip(*(column.cells for column in columns), strict=True)
    )
    numeric = [place for place, column in enumerate(columns) if column.is_numeric]
    return table([text(column.heading) for column in columns], rows, numeric)


def strategy(figure: StrategyFigure, context: PageContext) -> str:
    pieces, gain = [], context.templates.words("strategy.gain")
    for made in figure.tables:
        header = [text(each) for each in (*made.headings, made.question, gain)]
        rows = (
            [*(text("; ".join(cell)) for cell in row.cells), bold(row.choice), text(row.gain)]
            for row in made.rows
        )
        pieces.append(table(header, rows, [len(header) - 1]))
    return paragraphs(*pieces)
