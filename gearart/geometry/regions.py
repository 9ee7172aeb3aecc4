"""Converting polylines to and from shapely."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .curve import Points
from .segments import as_xy


def polygon(points: Points) -> shapely.Polygon:
    return shapely.Polygon(np.column_stack([points.real, points.imag]))


def edge(shape: shapely.Polygon) -> Points:
    return vertices(shape.exterior)


def vertices(geometry: BaseGeometry) -> Points:
    return shapely.get_coordinates(geometry).view(np.complex128).ravel()


def transformed(geometry: BaseGeometry, turn: complex, shift: complex) -> BaseGeometry:
    """Turned about the origin, and then shifted."""
    return shapely.transform(
        geometry, lambda xy: as_xy(xy.view(np.complex128).ravel() * turn + shift)
    )
