"""How a camera saw flat paper: a homography from a figure's own frame to pixels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gearart.geometry.curve import Points, Reals
from .marks import Marks

_STEP = 1e-4  # of the figure's radius


class View(NamedTuple):
    """A figure's frame has y up, its center at 0 and a radius of about 1."""

    matrix: Reals

    @classmethod
    def flat(cls, center: complex, radius: float) -> "View":
        return cls(np.array([[radius, 0, center.real], [0, -radius, center.imag], [0, 0, 1]]))

    @property
    def center(self) -> complex:
        return complex(*(self.matrix[:2, 2] / self.matrix[2, 2]))

    @property
    def radius(self) -> float:
        """In pixels."""
        return float(np.sqrt(abs(np.linalg.det(self.matrix) / self.matrix[2, 2] ** 3)))

    @property
    def tilt(self) -> float:
        """How far from square on the paper was seen, in degrees."""
        return float(np.degrees(np.arccos(self._stretches[1] / self._stretches[0])))

    @property
    def _stretches(self) -> Reals:
        return np.asarray(np.linalg.svd(self._slopes, compute_uv=False))

    @property
    def _slopes(self) -> Reals:
        matrix = self.matrix / self.matrix[2, 2]
        return np.asarray(matrix[:2, :2] - np.outer(matrix[:2, 2], matrix[2, :2]))

    def seen(self, points: Points) -> Points:
        return _mapped(self.matrix, points)

    def straightened(self, points: Points) -> Points:
        return _mapped(np.linalg.inv(self.matrix), points)

    def seen_marks(self, marks: Marks) -> Marks:
        return _mapped_marks(self.matrix, marks, _STEP)

    def straightened_marks(self, marks: Marks) -> Marks:
        return _mapped_marks(np.linalg.inv(self.matrix), marks, _STEP * self.radius)

    def after(self, matrix: Reals) -> "View":
        """With a frame that `matrix` maps to this one."""
        return View(self.matrix @ matrix)

    def scaled(self, factor: complex) -> "View":
        """With a frame in which `factor` is at 1."""
        x, y = factor.real, factor.imag
        return self.after(np.array([[x, -y, 0], [y, x, 0], [0, 0, 1]]))

    def shifted(self, center: complex) -> "View":
        """With a frame in which `center` is at 0."""
        return self.after(np.array([[1, 0, center.real], [0, 1, center.imag], [0, 0, 1]]))

    def refocused(self, center: complex) -> "View":
        """As `shifted`, but by a change of perspective, which keeps the unit circle in place."""
        way, factor = np.array([center.real, center.imag]), (1 - abs(center) ** 2) ** -0.5
        matrix = np.full((3, 3), factor)
        matrix[:2, :2] = np.eye(2) + factor**2 / (1 + factor) * np.outer(way, way)
        matrix[2, :2] = matrix[:2, 2] = factor * way
        return self.after(matrix)

    def upright(self) -> "View":
        """With a frame that is turned as the picture is."""
        (a, b), (c, d) = self._slopes
        return self.scaled(np.exp(-1j * np.arctan2(-c - b, a - d)))

    def nudged(self, amounts: Reals) -> "View":
        """Changed so that straightened points move by about these amounts of `nudges`."""
        x, y, wide, skew, across, up = amounts
        change = np.array([[1 + wide, skew, x], [skew, 1 - wide, y], [-across, -up, 1]])
        return self.after(np.linalg.inv(change))


def nudges(points: Points) -> Points:
    """A row for each way to change a view but for its size and turn, with how the points move:
    two shifts, two foreshortenings and two perspectives."""
    ones, mirrored = np.ones_like(points), points.conj()
    return np.array(
        [ones, 1j * ones, mirrored, 1j * mirrored, points * points.real, points * points.imag]
    )


def robust_step(slopes: Reals, misses: Reals, scale: float, damping: float = 1e-4) -> Reals:
    """One Gauss-Newton step that lessens `misses`. `slopes` has a row for each parameter.

    Misses well over `scale` count for little, as in the loss of Geman and McClure.
    """
    weighted = slopes / (1 + (misses / scale) ** 2) ** 2
    normal = weighted @ slopes.T
    normal += (damping * np.trace(normal) / len(normal) + 1e-12) * np.eye(len(normal))
    return np.asarray(-np.linalg.solve(normal, weighted @ misses))


def _mapped(matrix: NDArray[Any], points: Points) -> Points:
    x, y, depth = (row[0] * points.real + row[1] * points.imag + row[2] for row in matrix)
    return np.asarray((x + 1j * y) / depth)


def _mapped_marks(matrix: NDArray[Any], marks: Marks, step: float) -> Marks:
    points = _mapped(matrix, marks.points)
    moves = _mapped(matrix, marks.points + step * marks.headings) - points
    return Marks(points, moves / np.maximum(np.abs(moves), 1e-300))
