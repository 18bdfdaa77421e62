#!/usr/bin/env python3
"""Warm-up curves as SVG: a panel for each workload, with a thin line for each run and a thick one for their median.

Both axes are logarithmic, since most of a warm-up happens in its first moments.
"""
import itertools
import math
import statistics
import textwrap
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

Point = tuple[float, float]  # Seconds since the process started, and the milliseconds that the iteration took.
Curve = list[Point]
Panel = list[list[Curve]]  # For each configuration, its runs.

COLOURS = ["#0072b2", "#d55e00"]  # Distinct to the colour-blind too.
PANELS_ACROSS = 2
PANEL_WIDTH, PANEL_HEIGHT = 460, 290
LEFT, RIGHT, TOP, BOTTOM = 64, 440, 34, 240  # Of the plotting area in a panel.
LINE_HEIGHT, CHARACTER_WIDTH = 18, 7
KEPT_APART, PIXELS_PER_POINT = 10, 3
MAX_TICKS = 9
SHORTEST = 0.001  # The harness's resolution; a logarithmic axis has no zero.


class Axis(NamedTuple):
    ticks: list[float]
    start: int
    end: int

    def place(self, value: float) -> float:
        share = math.log(max(value, SHORTEST) / self.ticks[0]) / math.log(self.ticks[-1] / self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def ticks_around(values: Iterable[float]) -> list[float]:
    """Round numbers from below the least value to above the greatest, as finely spaced as there is room for."""
    ordered = sorted(max(value, SHORTEST) for value in values)
    low, high = ordered[0] * 0.98, ordered[-1] * 1.02
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for steps in (1, 1.5, 2, 3, 4, 5, 7), (1, 2, 5), (1,):
        marks = [step * 10.0 ** power for power in powers for step in steps]
        first, last = max(mark for mark in marks if mark <= low), min(mark for mark in marks if mark >= high)
        ticks = [mark for mark in marks if first <= mark <= last]
        if len(ticks) <= MAX_TICKS:
            break
    return ticks


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = SubElement(parent, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    element.text = text and "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
    return element


def median_point(points: Iterable[Point]) -> Point:
    times, lengths = zip(*points)
    return statistics.median(times), statistics.median(lengths)


def draw_curve(parent: Element, curve: Curve, x: Axis, y: Axis, width: float, opacity: float) -> None:
    """Past the first few, iterations that lie within a few pixels become one point."""
    groups = itertools.groupby(curve[KEPT_APART:], lambda point: x.place(point[0]) // PIXELS_PER_POINT)
    points = curve[:KEPT_APART] + [median_point(group) for _, group in groups]
    places = [f"{x.place(at)},{y.place(ms)}" for at, ms in [points[0], *points]]  # So a lone point shows as a dot.
    add(parent, "polyline", points=" ".join(places), stroke_width=width, opacity=opacity)


def draw_axes(parent: Element, x: Axis, y: Axis) -> None:
    for tick in x.ticks:
        add(parent, "path", d=f"M{x.place(tick)},{TOP}V{BOTTOM}", stroke="#ddd")
        add(parent, "text", f"{tick:g}", x=x.place(tick), y=BOTTOM + 16, text_anchor="middle")
    for tick in y.ticks:
        add(parent, "path", d=f"M{LEFT},{y.place(tick)}H{RIGHT}", stroke="#ddd")
        add(parent, "text", f"{tick:g}", x=LEFT - 6, y=y.place(tick) + 4, text_anchor="end")
    add(parent, "text", "seconds since the start", x=(LEFT + RIGHT) / 2, y=BOTTOM + 34, text_anchor="middle")
    add(parent, "text", "ms for an iteration", transform=f"translate(18,{(TOP + BOTTOM) / 2}) rotate(-90)",
        text_anchor="middle")


def draw_panel(parent: Element, title: str, panel: Panel) -> None:
    points = [point for curves in panel for curve in curves for point in curve]
    x = Axis(ticks_around(at for at, _ in points), LEFT, RIGHT)
    y = Axis(ticks_around(ms for _, ms in points), BOTTOM, TOP)
    add(parent, "text", title, x=LEFT, y=TOP - 10, font_weight="bold", font_size=14)
    draw_axes(parent, x, y)
    for colour, curves in zip(COLOURS, panel):
        lines = add(parent, "g", stroke=colour, fill="none", stroke_linecap="round", stroke_linejoin="round")
        for curve in curves:
            draw_curve(lines, curve, x, y, width=1, opacity=0.3)
        median = [median_point(same_iteration) for same_iteration in zip(*curves)]
        draw_curve(lines, median, x, y, width=2.5, opacity=1)


def draw_legend(parent: Element, labels: list[str], width: int) -> int:
    """Returns its height."""
    y = 6
    for colour, label in zip(COLOURS, labels):
        add(parent, "rect", x=LEFT - 30, y=y + LINE_HEIGHT - 6, width=22, height=4, fill=colour)
        for line in textwrap.wrap(label, (width - LEFT) // CHARACTER_WIDTH, break_on_hyphens=False):
            y += LINE_HEIGHT
            add(parent, "text", line, x=LEFT, y=y, font_family="monospace", font_size=11)
    return y + LINE_HEIGHT // 2


def draw(labels: list[str], panels: dict[str, Panel]) -> str:
    width = PANEL_WIDTH * (PANELS_ACROSS if len(panels) > 1 else 1)
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "font-size": "12"})
    add(svg, "title", "Warm-up: each run as a thin line, and their median as a thick one")
    add(svg, "rect", width="100%", height="100%", fill="white")
    top = draw_legend(svg, labels, width)
    for index, (title, panel) in enumerate(panels.items()):
        row, column = divmod(index, PANELS_ACROSS)
        place = f"translate({column * PANEL_WIDTH},{top + row * PANEL_HEIGHT})"
        draw_panel(add(svg, "g", transform=place), title, panel)
    height = top + math.ceil(len(panels) / PANELS_ACROSS) * PANEL_HEIGHT
    svg.attrib.update(width=str(width), height=str(height), viewBox=f"0 0 {width} {height}")
    return tostring(svg, encoding="unicode") + "\n"
