"""Charts as SVG, in attributes alone, since the site allows no inline style."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from tilewright.reports.page import Bars, Chart

_LINE = "#1c827a"
_FILLS = (_LINE, "#d29a2e", "#c2506e")


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Panel(NamedTuple):
    title: str
    estimates: Sequence[Estimate]
    form: str  # for `format`


def line_chart(chart: Chart) -> str:
    width, height, left, top, bottom = 640, 220, 48, 14, 30
    values = [value for _, value in chart.points]
    ticks = _ticks(min(values), max(values), least_step=1 if chart.upside_down else 10)
    low, high = (ticks[-1], ticks[0]) if chart.upside_down else (ticks[0], ticks[-1])

    def down(value: float) -> float:
        return top + (height - top - bottom) * (high - value) / (high - low)

    across = [
        left + 16 + (width - left - 56) * n / max(len(values) - 1, 1) for n in range(len(values))
    ]
    parts = [
        _rule(left, width, down(tick), f"{tick:g}" if tick or not chart.upside_down else "")
        for tick in ticks
    ]
    path = " ".join(f"{x:.1f},{down(value):.1f}" for x, value in zip(across, values, strict=True))
    parts.append(f'<polyline points="{path}" fill="none" stroke="{_LINE}" stroke-width="2.5"/>')
    longest = max(len(name) for name, _ in chart.points)
    every = math.ceil(len(values) / (4 if longest > 7 else 7 if longest > 3 else 16))
    for number, (x, (name, value)) in enumerate(zip(across, chart.points, strict=True)):
        tip = f"<title>{escape(name)}: {value:.0f}</title>"
        parts.append(
            f'<circle cx="{x:.1f}" cy="{down(value):.1f}" r="3.5" fill="{_LINE}">{tip}</circle>'
        )
        inside = min(x, width - 5.5 * len(name[:12]))  # or the last name would be cut off
        named = number % every == 0 and (longest <= 7 or every == 1 or len(values) - number > 1)
        parts.append(_text(inside, height - 8, name[:12], "middle") if named else "")
    label = escape(f"{chart.title}, from {values[0]:.0f} to {values[-1]:.0f}")
    box = f'viewBox="0 0 {width} {height}"'
    return f'<svg {box} role="img" aria-label="{label}">{"".join(parts)}</svg>'


def bar_chart(bars: Bars) -> str:
    width, height, left, top, bottom = 640, 220, 56, 34, 30
    totals = [sum(column) for column in zip(*(values for _, values in bars.series), strict=True)]
    ticks, each = _ticks(0, max(totals), least_step=1), (width - left - 16) / len(totals)
    scale, floor = (height - top - bottom) / ticks[-1], height - bottom
    parts = [_rule(left, width, floor - tick * scale, f"{tick:,.0f}") for tick in ticks]
    every = math.ceil(len(totals) / (6 if max(map(len, bars.names)) > 3 else 16))
    for number, name in enumerate(bars.names):
        x, y = left + each * number, float(floor)
        for (label, values), fill in zip(bars.series, _FILLS, strict=False):
            y -= (tall := values[number] * scale)
            box = (
                f'x="{x + each / 10:.1f}" y="{y:.1f}" width="{each * 0.8:.1f}" height="{tall:.1f}"'
            )
            tip = f"<title>{escape(f'{name}: {values[number]:,} {label}')}</title>"
            parts.append(f'<rect {box} fill="{fill}">{tip}</rect>' if tall else "")
        parts.append(_text(x + each / 2, height - 8, name, "middle") if number % every == 0 else "")
    for number, ((label, _), fill) in enumerate(zip(bars.series, _FILLS, strict=False)):
        key = f'<rect x="{left + 120 * number}" y="5" width="12" height="12" fill="{fill}"/>'
        parts.append(
            (key + _text(left + 120 * number + 18, 16, label, "start")) * (len(bars.series) > 1)
        )
    label = escape(f"{bars.title}: {sum(totals):,} in all, and {max(totals):,} at the most")
    box = f'viewBox="0 0 {width} {height}"'
    return f'<svg {box} role="img" aria-label="{label}">{"".join(parts)}</svg>'


def interval_chart(title: str, names: Sequence[str], panels: Sequence[Panel]) -> str:
    """A whole SVG file: each estimate is a dot on the line of its interval."""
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
            line = f"M{origin + tick * scale:.1f} {top + 32}v{row * len(names)}"
            parts.append(
                f'<path d="{line}" stroke="currentColor" opacity="{0.15 if tick else 0.6}"/>'
            )
            parts.append(
                _text(origin + tick * scale, top + tall - 28, format(tick, panel.form), "middle")
            )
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
    rough = max((high - low) / 4, least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _rule(left: int, right: int, y: float, label: str) -> str:
    line = f'<path d="M{left} {y:.1f}H{right}" stroke="currentColor" opacity=".15"/>'
    return line + _text(left - 8, y + 4, label, "end")


def _text(x: float, y: float, text: str, anchor: str, more: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="currentColor"{more}>{escape(text)}</text>'
