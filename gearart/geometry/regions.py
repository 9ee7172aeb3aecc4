"""Converting polylines to and from shapely."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .curve import Points


def polygon(points: Points) -> shapely.Polygon:
    return shapely.Polygon(np.column_stack([points.real, points.imag]))


def edge(shape: shapely.Polygon) -> Points:
    return vertices(shape.exterior)


def vertices(geometry: BaseGeometry) -> Points:
    return shapely.get_coordinates(geometry).view(np.complex128).ravel()
