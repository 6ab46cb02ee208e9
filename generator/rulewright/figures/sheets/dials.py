"""The geometry of clocks, and of the boxes of a progress track that each take several ticks."""

import math
from typing import NamedTuple

MOST_SEGMENTS = 12
# A box is 100 across, and is crossed, and then crossed again upright.
STROKES = ("M14 86L86 14", "M14 14L86 86", "M50 8V92", "M8 50H92")

# A clock is 100 across too.
_RADIUS = 48


class Segment(NamedTuple):
    path: str
    # Where its form field is centred, in hundredths of the clock from its top left corner.
    left: float
    top: float


def segments(count: int) -> list[Segment]:
    """Clockwise from twelve o'clock."""
    # Thin segments have room for a form field only near the rim.
    reach = 27 if count <= 4 else 31 if count <= 8 else 36

    def point(step: float, radius: float) -> tuple[float, float]:
        angle = math.tau * step / count
        return round(50 + radius * math.sin(angle), 2), round(50 - radius * math.cos(angle), 2)

    def path(step: int) -> str:
        (x1, y1), (x2, y2) = point(step, _RADIUS), point(step + 1, _RADIUS)
        return f"M50 50L{x1} {y1}A{_RADIUS} {_RADIUS} 0 0 1 {x2} {y2}Z"

    return [Segment(path(step), *point(step + 0.5, reach)) for step in range(count)]
