"""The strokes of accents, and where they go on a letter. Sizes are in heights of a capital."""

from collections.abc import Sequence

import numpy as np

from gearart.geometry.curve import Points

_GAP = 0.12
_CARON, _CEDILLA, _OGONEK, _HORN, _COMMA = "\u030c", "\u0327", "\u0328", "\u031b", "\u0326"
_TALL = "dtlL"  # these take a caron as an apostrophe
_WITH_COMMA = "gGkKlLnNrR"  # and these a cedilla as a comma, in Latvian

Strokes = Sequence[Sequence[complex] | Points]


def ring(radius: float) -> Points:
    circle = radius * np.exp(2j * np.pi * np.arange(sides := 8 + 4 * int(12 * radius)) / sides)
    return np.append(circle, circle[0])


_DOT = ring(0.035)
_TICK = [0.04, 0.03 + 0.1j, -0.05 + 0.2j]
ABOVE: dict[str, Strokes] = {
    "\u0300": [[-0.14 - 0.2j, 0.06]],  # grave
    "\u0301": [[0.14 - 0.2j, -0.06]],  # acute
    "\u0302": [[-0.17, -0.18j, 0.17]],  # circumflex
    "\u0303": [[-0.22, -0.16 - 0.1j, -0.08 - 0.11j, 0.08 - 0.01j, 0.16 - 0.02j, 0.22 - 0.12j]],
    "\u0304": [[-0.2 - 0.03j, 0.2 - 0.03j]],  # macron
    "\u0306": [[-0.18 - 0.17j, -0.14 - 0.06j, -0.05, 0.05, 0.14 - 0.06j, 0.18 - 0.17j]],  # breve
    "\u0307": [_DOT - 0.09j],
    "\u0308": [_DOT - 0.14 - 0.09j, _DOT + 0.14 - 0.09j],
    "\u0309": [[-0.08 - 0.2j, -0.24j, 0.09 - 0.2j, 0.09 - 0.12j, -0.07j, 0]],  # hook
    "\u030a": [ring(0.11) - 0.09j],
    "\u030b": [[0.02 - 0.2j, -0.14], [0.24 - 0.2j, 0.08]],  # double acute
    _CARON: [[-0.17 - 0.18j, 0, 0.17 - 0.18j]],
}
_BELOW: dict[str, Strokes] = {
    "\u0323": [_DOT + 0.19j],
    _COMMA: [np.array(_TICK) + 0.12j],
    _CEDILLA: [[0, -0.03 + 0.11j, 0.08 + 0.14j, 0.11 + 0.22j, 0.04 + 0.29j, -0.1 + 0.28j]],
    "\u0331": [[-0.2 + 0.16j, 0.2 + 0.16j]],
}
_TAIL = [0, -0.12 + 0.1j, -0.15 + 0.2j, -0.09 + 0.28j, 0.04 + 0.27j]
_FLICK = [0, 0.11 - 0.03j, 0.16 - 0.1j, 0.15 - 0.2j]


def placed(mark: str, base: str, letter: Sequence[Points]) -> list[Points]:
    """A mark's strokes on the strokes of `base`. Raises LookupError for one that is unknown."""
    if not letter:
        raise LookupError(mark)
    points = np.concatenate(letter)
    top, bottom = points.imag.min(), points.imag.max()
    upper, foot = points[points.imag < top + 0.3].real, points[points.imag > bottom - 0.15].real
    above = complex((upper.min() + upper.max()) / 2, top - _GAP)
    strokes: Strokes
    if mark == _CEDILLA and base in _WITH_COMMA:
        mark = _COMMA
    if mark == _CARON and base in _TALL:
        strokes, at = [_TICK], complex(points[points.imag < top + 0.1].real.max() + 0.17, -1.05)
    elif mark == _COMMA and base == "g":
        strokes, at = [-np.array(_TICK)], above
    elif mark == _OGONEK:
        strokes, at = [_TAIL], complex(points[points.imag > bottom - 0.06].real.max(), bottom)
    elif mark == _HORN:
        strokes, at = [_FLICK], max(points[points.imag < top + 0.15], key=lambda z: z.real)
    elif mark in ABOVE:
        strokes, at = ABOVE[mark], above
    else:
        strokes, at = _BELOW[mark], complex((foot.min() + foot.max()) / 2, bottom)
    return [np.array(stroke, complex) + at for stroke in strokes]


def room(mark: str, base: str) -> float:
    """How much wider a mark makes its letter."""
    return 0.14 * ((mark == _CARON and base in "dl") or mark == _HORN)
