"""A figure over time, with how far each point can be trusted."""

from collections.abc import Sequence
from math import ceil

from .charts import heading
from .figure import Figure, Picture, column, words
from .markup import join, tag
from .palette import BRASS, MIST

_LEFT, _WIDE, _TOP, _TALL = 44, 270, 10, 130


def trend(points: Sequence[tuple[str, float, float, float]], title: str) -> Picture:
    """Two or more points, each a name, a mean and the ends of its interval, on a scale from 0."""
    most = ceil(2 * max(high for *_, high in points)) / 2 or 1

    def down(value: float) -> float:
        return _TOP + _TALL * (1 - max(value, 0) / most)

    across = [_LEFT + 14 + (_WIDE - 28) * i / (len(points) - 1) for i in range(len(points))]
    parts = []
    for value in (0, most / 2, most):
        rule = f"M{_LEFT} {down(value):.1f}h{_WIDE}"
        parts.append(tag("path", d=rule, stroke=MIST, opacity=0.3))
        parts.append(
            words(f"{value:.2f}", _LEFT - 6, down(value) + 5, 14, fill=MIST, text_anchor="end")
        )
    corners = " ".join(f"{x:.1f},{down(p[1]):.1f}" for x, p in zip(across, points, strict=True))
    parts.append(tag("polyline", points=corners, fill="none", stroke=BRASS, stroke_width=2))
    for x, (_, mean, low, high) in zip(across, points, strict=True):
        whisker = f"M{x:.1f} {down(low):.1f}V{down(high):.1f}"
        parts.append(tag("path", d=whisker, stroke=MIST, stroke_width=2))
        parts.append(tag("circle", cx=x, cy=down(mean), r=5, fill=BRASS))
    for (name, *_), x, anchor in ((points[0], _LEFT, "start"), (points[-1], _LEFT + _WIDE, "end")):
        parts.append(words(name, x, _TOP + _TALL + 22, 14, text_anchor=anchor))
    chart = Figure(join(parts), _LEFT + _WIDE, _TOP + _TALL + 28)
    said = ", ".join(f"{name}: {mean:.2f}" for name, mean, *_ in points)
    return Picture(column([heading(title), chart]), f"{title}\n{said}")
