"""DXF for laser cutters: polylines in mm, a layer for each of the plot's."""

import io

from gearart.geometry.plot import Plot

_INDEX_COLORS = {"#ff0000": 1, "#0000ff": 5}  # many cutters read only these, not true color


def write_dxf(plot: Plot) -> bytes:
    from ezdxf import units
    from ezdxf.filemanagement import new

    document = new("R2010", units=units.MM)
    space = document.modelspace()
    for layer in plot.layers:
        document.layers.add(layer.name, color=_INDEX_COLORS.get(layer.color, 7))
        for line in layer.lines:
            closed = bool(len(line) > 2 and line[0] == line[-1])
            points = [
                (z.real, round(plot.page[1] - z.imag, plot.decimals), 0, 0, 0)
                for z in line[: len(line) - closed].tolist()
            ]
            polyline = space.add_lwpolyline([], close=closed, dxfattribs={"layer": layer.name})
            polyline.lwpoints.extend(points)  # set_points copies the whole array for each point
    text = io.StringIO()
    document.write(text)
    return text.getvalue().encode()
