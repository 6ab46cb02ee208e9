"""A table of chances and means: what an odds figure, its plot and its CSV file all show."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from rulewright.language.values import Data


@dataclass(frozen=True)
class OddsCell:
    value: Fraction
    # Otherwise it is a mean.
    is_chance: bool = True


@dataclass(frozen=True)
class OddsRow:
    # One of each for every row heading.
    values: tuple[Data, ...]
    labels: tuple[str, ...]
    # None where the rule refuses these inputs, or the condition can't be met.
    cells: tuple[OddsCell | None, ...]


@dataclass(frozen=True)
class OddsTable:
    row_headings: tuple[str, ...]
    # Stands over all the columns; may be empty.
    column_heading: str
    columns: tuple[str, ...]
    rows: tuple[OddsRow, ...]
    # A bound on the chance that exploding dice went further than the odds follow them.
    cut_off: Fraction = Fraction(0)
    # What each cell holds, where no heading says so.
    measure: str = ""
    # Where the rows are the results of a roll: the mean of each column that is drawn.
    means: tuple[OddsCell | None, ...] = ()
    # The last columns may only sum up the others, and then no bar, shade or line draws them.
    summaries: int = 0
    # Whether the chances are spread over so many results that bars to scale would be slivers.
    magnified: bool = False
    # The test or number of `measure`, by its own name.
    measured: str = ""
    # What the columns are, where the table needs no heading to say so.
    unheaded: str = ""

    @property
    def drawn(self) -> int:
        return len(self.columns) - self.summaries

    @property
    def lone_mean(self) -> OddsCell | None:
        """That of a single roll. Its column is headed Chance, so the mean can't stand in it."""
        return self.means[0] if self.means and not self.column_heading else None

    def drawn_cells(self) -> list[OddsCell]:
        return [cell for row in self.rows for cell in row.cells[: self.drawn] if cell]

    def groups(self) -> list[tuple[tuple[str, ...], list[OddsRow]]]:
        """Rows under the labels that they share, if every one shares all but its last."""
        runs = [(key, list(rows)) for key, rows in groupby(self.rows, lambda row: row.labels[:-1])]
        return runs if all(len(rows) > 1 for _, rows in runs) else [((), list(self.rows))]

    def extent(self) -> tuple[Fraction, Fraction]:
        """What no shade and the deepest shade stand for."""
        cells = self.drawn_cells()
        if chances := [cell.value for cell in cells if cell.is_chance]:
            return Fraction(0), max(chances)
        return min(cell.value for cell in cells), max(cell.value for cell in cells)
