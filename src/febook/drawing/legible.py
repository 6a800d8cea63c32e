"""Refuse a label that a line runs through, or that lies by a curve which it does not name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from febook.drawing import paths
from febook.drawing.sheet import Box, FigureError, Label, Mark, Sheet

#: Widths are estimated generously, so a line may graze this much of each end of a label.
_SLACK = 1.5
#: A label seems to name a curve that comes this near.
_NEAR = 12
_NOUNS = {"path": "line", "rect": "rectangle", "circle": "circle"}
_ALONG = np.linspace(0, 1, 9)[1:, None]
#: The weight of each control point at some places along a quadratic curve, and a cubic one.
_BENDS = {
    letter: np.hstack([comb(n, k) * _ALONG**k * (1 - _ALONG) ** (n - k) for k in range(n + 1)])
    for letter, n in (("Q", 2), ("C", 3))
}
_ROUND = np.exp(2j * np.pi * np.arange(17) / 16).tolist()


class _Edge(NamedTuple):
    """The line that a mark draws, or its outline, as runs of points."""

    box: Box
    runs: list[list[complex]]
    tone: str
    #: Whether it hides what was drawn before it.
    opaque: bool


def _runs(d: str) -> list[list[complex]]:
    runs: list[list[complex]] = []
    for letter, rest in re.findall(r"([MLQCZ])([^MLQCZ]*)", d):
        values = [*map(float, rest.split())]
        points = [*map(complex, values[::2], values[1::2])]
        if letter == "M":
            runs.append(points)
        elif letter in "QC":
            runs[-1] += (_BENDS[letter] @ [runs[-1][-1], *points]).tolist()
        else:
            runs[-1] += points or runs[-1][:1]
    return runs


@lru_cache(maxsize=8192)
def _edge(mark: Mark) -> _Edge | None:
    """Return a mark's edge, unless it is too faint or too broad to be taken for a line."""
    named, tone = dict(mark.attributes), mark.tone
    kind, opacity = named["class"].split()[0], float(named.get("opacity", 1))
    if mark.tag not in _NOUNS or kind in ("hatch", "grip") or opacity < 0.5:
        return None
    if tone == "rule" or (kind != "solid" and not 0 < float(named.get("stroke-width", 1)) < 6):
        return None
    if mark.tag == "rect":
        x, y, w, h = (float(named[key]) for key in ("x", "y", "width", "height"))
        corners = [(x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y)]
        runs = [[complex(*corner) for corner in corners]] if w and h else []
    elif mark.tag == "circle":
        x, y, r = (float(named[key]) for key in ("cx", "cy", "r"))
        runs = [[complex(x, y) + r * turn for turn in _ROUND]]
    else:
        runs = _runs(named["d"])
    if not (runs := [run for run in runs if len(run) > 1]):
        return None
    box = paths.extent([(z.real, z.imag) for run in runs for z in run])
    opaque = kind in ("solid", "outline") and opacity == 1
    return _Edge(box, runs, tone, opaque)


@lru_cache(maxsize=8192)
def _meets(mark: Mark, box: Box) -> bool:
    """Whether a mark's edge enters a box: no axis, and no stretch's own normal, parts the two."""
    edge = _edge(mark)
    assert edge
    left, top, right, bottom = box
    wide, high = (right - left) / 2, (bottom - top) / 2
    starts = np.array([point for run in edge.runs for point in run[:-1]])
    half = (np.array([point for run in edge.runs for point in run[1:]]) - starts) / 2
    off = starts + half - complex(left + wide, top + high)
    dx, dy = abs(half.real), abs(half.imag)
    within = (abs(off.real) < wide + dx) & (abs(off.imag) < high + dy)
    return bool((within & (abs((off * half.conj()).imag) <= wide * dy + high * dx)).any())


def _grown(label: Label, by: float) -> Box:
    return label.left + _SLACK - by, label.top - by, label.right - _SLACK + by, label.bottom + by


def _check_clear(label: Label, edges: Sequence[tuple[Mark, _Edge]]) -> None:
    left, top, right, bottom = box = _grown(label, -0.5)
    for mark, edge in edges:
        x0, y0, x1, y1 = edge.box
        if y1 < top or bottom < y0 or x1 < left or right < x0:
            continue
        if _meets(mark, box):
            raise FigureError(
                f"the text {label.text!r} is crossed by a {_NOUNS[mark.tag]} in the tone "
                f"{edge.tone}, near x {left:.0f}, y {top:.0f}; move one"
            )
        if edge.opaque and x0 <= left and right <= x1 and y0 <= top and bottom <= y1:
            return


def _check_named(label: Label, curves: Sequence[Mark]) -> None:
    for reach in range(3, _NEAR + 1, 3):
        near = {curve.tone for curve in curves if _meets(curve, _grown(label, reach))}
        if label.tone in near:
            return
        if near:
            raise FigureError(
                f"the text {label.text!r} has the tone of one curve, {label.tone}, and lies "
                f"nearer to another, in {min(near)}; move it to its own"
            )


def check(sheet: Sheet) -> None:
    """Refuse a panel with a label that cannot be read, or that misleads."""
    sheet.check_labels()
    if not sheet.labels:
        return
    edges = [(mark, edge) for mark in reversed(sheet.marks) if (edge := _edge(mark))]
    curves = [curve for curve in sheet.curves if _edge(curve)]
    tones = {curve.tone for curve in curves}
    for label in sheet.labels:
        _check_clear(label, edges)
        if label.tone in tones and len(tones) > 1 and label not in sheet.on_axes:
            _check_named(label, curves)
