"""Rough views of a figure that need no order of symmetry: those that make it look round."""

from collections.abc import Callable

import numpy as np
import shapely
from scipy.optimize import least_squares

from gearart.geometry.curve import Points, Reals
from gearart.geometry.regions import vertices
from gearart.geometry.segments import as_xy
from .marks import Marks
from .view import View

_RINGS = 60


def by_outline(outline: Points) -> View:
    """From where the inside of the convex hull spreads alike in every direction."""
    hull = vertices(shapely.MultiPoint(as_xy(outline)).convex_hull.buffer(0.5, 1).exterior)
    first, second = as_xy(hull[:-1]), as_xy(hull[1:])
    areas = (hull[:-1].conj() * hull[1:]).imag
    middle = np.average(first + second, 0, areas) / 3
    corners = np.array([first, second, first + second])
    moments = np.einsum("n,cni,cnj->ij", areas, corners, corners) / 12 / areas.sum()
    return _evened(middle, 4 * (moments - np.outer(middle, middle)))


def by_ink(marks: Marks, radius: float) -> View:
    """From where the ink itself does. Stray marks sway this less than they sway the hull."""
    places = as_xy(marks.points)
    view = _evened(places.mean(axis=0), np.cov(places.T))
    return view.scaled(radius / view.radius)


def _evened(middle: Reals, spread: Reals) -> View:
    sizes, axes = np.linalg.eigh(spread)
    matrix = np.eye(3)
    matrix[:2, :2] = axes * np.sqrt(np.maximum(sizes, 1)) @ axes.T * [1, -1]
    matrix[:2, 2] = middle
    return View(matrix)


def balanced(view: View, marks: Marks, move: Callable[[View, complex], View]) -> View:
    """Moved until the ink's centroid is at 0."""
    for _ in range(6):
        own = view.straightened(marks.points)
        lengths = np.abs(view.straightened(marks.points + marks.headings) - own)
        if abs(middle := complex(np.average(own, weights=lengths))) < 0.5:
            view = move(view, middle)
    return view


def by_slants(view: View, marks: Marks) -> View:
    """Refined until lines cross each circle at one slant all the way around, as a mesh's do."""

    def departures(amounts: Reals) -> Reals:
        points, headings = view.nudged(amounts).straightened_marks(marks)
        slants = np.abs(np.sin(np.angle(headings) - np.angle(points)))
        places = np.abs(points).clip(0, 1.3) * _RINGS
        rings, past = places.astype(np.intp), places % 1

        def by_ring(values: Reals) -> Reals:
            both = np.append(values * (1 - past), values * past)
            return np.asarray(np.bincount(np.append(rings, rings + 1), both, 2 * _RINGS), float)

        usual = by_ring(slants) / (by_ring(np.ones_like(slants)) + 1e-9)
        misses = slants - usual[rings] * (1 - past) - usual[rings + 1] * past
        return np.append(misses, amounts)

    found = least_squares(departures, np.zeros(6), loss="soft_l1", f_scale=0.05, max_nfev=15)
    return view.nudged(found.x)
