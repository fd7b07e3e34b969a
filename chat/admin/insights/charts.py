"""The geometry of a stacked column chart. Lengths are percentages, so a chart fills any box without stretching text."""

from dataclasses import dataclass
from datetime import date
from itertools import count

COLUMN_FILL = 0.72


@dataclass(frozen=True)
class Block:
    x: float
    y: float
    width: float
    height: float
    series: int
    date: date
    label: str
    value: int


@dataclass(frozen=True)
class Chart:
    title: str
    dates: list[date]
    series: dict[str, list[int]]
    """Each label's value on each date. The first series is drawn lowest."""

    @property
    def ticks(self) -> list[int]:
        """Round values for the top, middle and bottom of the axis."""
        tallest = max(map(sum, zip(*self.series.values(), strict=True)))
        half = next(
            half for power in count() for digit in (1, 2, 3, 4, 5) if 2 * (half := digit * 10**power) >= tallest
        )
        return [2 * half, half, 0]

    @property
    def blocks(self) -> list[Block]:
        scale, step = 100 / self.ticks[0], 100 / len(self.dates)
        blocks = []
        for column, day in enumerate(self.dates):
            x, y = step * (column + (1 - COLUMN_FILL) / 2), 100.0
            for series, (label, values) in enumerate(self.series.items()):
                if value := values[column]:
                    y -= value * scale
                    blocks.append(Block(x, y, step * COLUMN_FILL, value * scale, series, day, label, value))
        return blocks
