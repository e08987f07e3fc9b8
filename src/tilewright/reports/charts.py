"""Draws charts as SVG. They are styled by attributes, since the site forbids inline CSS."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from tilewright.reports.page import BarChart, LineChart

_WIDTH, _HEIGHT, _BOTTOM = 640, 220, 30
_LINE = "#1c827a"
_FILLS = (_LINE, "#d29a2e", "#c2506e")


class Estimate(NamedTuple):
    """A measured value with the ends of its confidence interval."""

    value: float
    low: float
    high: float


class Panel(NamedTuple):
    """One panel of a confidence-interval chart: a statistic, estimated for each thing compared."""

    title: str
    estimates: Sequence[Estimate]
    form: str  # a format specification for the scale's numbers, such as ".0%"


class Marker(NamedTuple):
    """One point on a line chart, with its label, tooltip and link."""

    name: str  # shown under the axis, where there is room
    value: float | None  # None leaves a step with no dot
    tooltip: str
    link: str = ""  # where a click on the dot leads
    colour: str = _LINE
    radius: float = 3.5


def line_chart(chart: LineChart) -> str:
    """Draw a page's line chart, on a scale that fits its values."""
    values = [value for _, value in chart.points]
    ticks = _ticks(min(values), max(values), least_step=1 if chart.upside_down else 10)
    labels = {tick: f"{tick:g}" if tick or not chart.upside_down else "" for tick in ticks}
    return plot_line(
        f"{chart.title}, from {values[0]:.0f} to {values[-1]:.0f}",
        [Marker(name, value, f"{name}: {value:.0f}") for name, value in chart.points],
        dict(reversed(labels.items())) if chart.upside_down else labels,
    )


def plot_line(
    description: str,
    markers: Sequence[Marker],
    ticks: Mapping[float, str],
    *,
    baseline: float | None = None,
    width: int = _WIDTH,
) -> str:
    """Draw a line through evenly spaced markers, at least one of which must have a value.

    `ticks` labels the scale, from the bottom up. With a `baseline`, the area between the line and
    that value is shaded.
    """
    left, top, (low, *_, high) = 48, 14, ticks

    def y_of(value: float) -> float:
        return top + (_HEIGHT - top - _BOTTOM) * (high - value) / (high - low)

    count, longest = len(markers), max(len(marker.name) for marker in markers)
    xs = [left + 16 + (width - left - 56) * n / max(count - 1, 1) for n in range(count)]
    dots = [(x, y_of(m.value), m) for x, m in zip(xs, markers, strict=True) if m.value is not None]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in dots)
    parts = [_gridline(left, width, y_of(at), label, at == baseline) for at, label in ticks.items()]
    if baseline is not None:
        ends = " ".join(f"{dot[0]:.1f},{y_of(baseline):.1f}" for dot in (dots[-1], dots[0]))
        parts.append(f'<polygon points="{path} {ends}" fill="{_LINE}" opacity=".12"/>')
    parts.append(f'<polyline points="{path}" fill="none" stroke="{_LINE}" stroke-width="2.5"/>')
    parts += (_dot(*dot) for dot in dots)
    every = math.ceil(count / (4 if longest > 7 else 7 if longest > 3 else 16))
    for number in range(0, count, every):
        if longest <= 7 or every == 1 or number < count - 1:
            name = markers[number].name[:12]
            x = min(xs[number], width - 5.5 * len(name))  # or the last name would be cut off
            parts.append(_text(x, _HEIGHT - 8, name, "middle"))
    return _svg(description, parts, width, "group" if markers[0].link else "img")


def bar_chart(bars: BarChart) -> str:
    """Draw a page's bar chart, with its series stacked."""
    left, top, floor, totals = 56, 34, _HEIGHT - _BOTTOM, bars.totals
    ticks, each = _ticks(0, max(totals), least_step=1), (_WIDTH - left - 16) / len(totals)
    scale, series = (floor - top) / ticks[-1], list(zip(bars.series, _FILLS, strict=False))
    parts = [_gridline(left, _WIDTH, floor - tick * scale, f"{tick:,.0f}") for tick in ticks]
    every = math.ceil(len(totals) / (6 if max(map(len, bars.names)) > 3 else 16))
    for number, name in enumerate(bars.names):
        x, y = left + each * (number + 0.1), float(floor)
        for (label, values), fill in series:
            y -= (tall := values[number] * scale)
            box = f'x="{x:.1f}" y="{y:.1f}" width="{each * 0.8:.1f}" height="{tall:.1f}"'
            tip = f"<title>{escape(f'{name}: {values[number]:,} {label}')}</title>"
            parts.append(f'<rect {box} fill="{fill}">{tip}</rect>' if tall else "")
        if number % every == 0:
            parts.append(_text(x + each * 0.4, _HEIGHT - 8, name, "middle"))
    for number, ((label, _), fill) in enumerate(series if len(series) > 1 else []):
        x = left + 120 * number
        parts.append(f'<rect x="{x}" y="5" width="12" height="12" fill="{fill}"/>')
        parts.append(_text(x + 18, 16, label, "start"))
    return _svg(f"{bars.title}: {sum(totals):,} in all, and {max(totals):,} at the most", parts)


def interval_chart(title: str, names: Sequence[str], panels: Sequence[Panel]) -> str:
    """Draw a whole SVG file in which each estimate is a dot on the line of its interval."""
    left, each, row, columns = 140, 290, 24, min(len(panels), 3)
    tall = row * len(names) + 76
    width, height = left + each * columns, 44 + tall * math.ceil(len(panels) / columns)
    parts = [f'<rect width="{width}" height="{height}" fill="#fffdf9"/>']
    parts.append(_text(14, 28, title, "start", ' font-size="16" font-weight="700"'))
    for number, panel in enumerate(panels):
        start, top = left + each * (number % columns), 44 + tall * (number // columns)
        ticks = _ticks(min(x.low for x in panel.estimates), max(x.high for x in panel.estimates))
        scale = (each - 64) / (ticks[-1] - ticks[0])
        origin = start + 16 - ticks[0] * scale
        parts.append(_text(start, top + 20, panel.title, "start", ' font-weight="700"'))
        for tick in ticks:
            x, opacity = origin + tick * scale, 0.15 if tick else 0.6
            line = f"M{x:.1f} {top + 32}v{row * len(names)}"
            parts.append(f'<path d="{line}" stroke="currentColor" opacity="{opacity}"/>')
            parts.append(_text(x, top + tall - 28, format(tick, panel.form), "middle"))
        for place, (name, estimate) in enumerate(zip(names, panel.estimates, strict=True)):
            y, (x, low, high) = top + 44 + row * place, (origin + at * scale for at in estimate)
            parts += (
                _text(left - 12, y + 4, name, "end") if start == left else "",
                f'<path d="M{low:.1f} {y}H{high:.1f}" stroke="{_LINE}" stroke-width="2"/>',
                f'<circle cx="{x:.1f}" cy="{y}" r="4" fill="{_LINE}"/>',
            )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'color="#1d2a2d" font-family="Inter, system-ui, sans-serif" font-size="12" role="img">'
        f"<title>{escape(title)}</title>{''.join(parts)}</svg>\n"
    )


def _ticks(low: float, high: float, least_step: float = 1e-3) -> list[float]:
    """Return about five round numbers that cover the range from `low` to `high`."""
    rough = max((high - low) / 4, least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _svg(description: str, parts: list[str], width: int = _WIDTH, role: str = "img") -> str:
    label = f'role="{role}" aria-label="{escape(description)}"'
    return f'<svg viewBox="0 0 {width} {_HEIGHT}" {label}>{"".join(parts)}</svg>'


def _dot(x: float, y: float, marker: Marker) -> str:
    shape = f'fill="{marker.colour}" cx="{x:.1f}" cy="{y:.1f}" r="{marker.radius}"'
    tip = f"<title>{escape(marker.tooltip)}</title>"
    if marker.link:
        return f'<a href="{escape(marker.link)}">{tip}<circle {shape}/></a>'
    return f"<circle {shape}>{tip}</circle>"


def _gridline(left: int, right: int, y: float, label: str, is_strong: bool = False) -> str:
    opacity = 0.6 if is_strong else 0.15
    line = f'<path d="M{left} {y:.1f}H{right}" stroke="currentColor" opacity="{opacity}"/>'
    return line + _text(left - 8, y + 4, label, "end")


def _text(x: float, y: float, text: str, anchor: str, more: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="currentColor"{more}>{escape(text)}</text>'
