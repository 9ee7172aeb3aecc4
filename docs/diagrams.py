"""Draws each machine at work, from its own model, for docs/pictures. `make pictures` runs it."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gearart import Linkage, Machine, Sphere, Spiro
from gearart.kinds.sphere.cones import rotation_matrix
from gearart.mechanics.rolling import NOON

FOLDER = Path(__file__).parent / "pictures"
SIDE, FINE = 400, 3  # a panel's pixels, and how many times finer it is drawn
INK, FAINT, FIXED, MOVING, PEN = "#8fa9cf", "#d9e1ee", "#444444", "#d9822b", "#c1121f"
CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 361))


class Panel:
    """Marks in any unit with y up, fitted into a square above a title."""

    def __init__(self, title):
        self.title, self.marks = title, []

    def line(self, points, color, width=1.0):
        self.marks.append((np.asarray(points, dtype=complex), color, width, None))

    def pin(self, point, color, name=""):
        self.marks.append((np.array([complex(point)]), color, 4.5, name))

    def trace(self, machine: Machine, shift=0):
        (curve,) = machine.curves()
        for start, end in curve.drawn:
            self.line(curve.at(np.linspace(start, end, 20_000)) + shift, INK, 0.7)

    def image(self):
        side, every = SIDE * FINE, np.concatenate([points for points, *_ in self.marks])
        middle = complex(every.real.max() + every.real.min(), every.imag.max() + every.imag.min())
        scale = 0.8 * side / max(np.ptp(every.real), np.ptp(every.imag))
        picture = Image.new("RGB", (side, side), "white")
        draw, font = ImageDraw.Draw(picture), ImageFont.load_default(15 * FINE)
        for points, color, width, name in self.marks:
            spots = (points - middle / 2).conj() * scale + side * (0.5 + 0.46j)
            xy = [*zip(spots.real, spots.imag, strict=True)]
            if name is None:
                draw.line(xy, color, round(width * FINE))
                continue
            draw.circle(xy[0], width * FINE, color, "white", FINE)
            place = xy[0][0] + 7 * FINE, xy[0][1] - 5 * FINE
            draw.text(place, name, color, font, "lb", stroke_width=2 * FINE, stroke_fill="white")
        draw.text((side / 2, 0.96 * side), self.title, FIXED, font, "mm")
        return picture.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def gears(title, laps, **values):
    machine, panel = Spiro(module=1, **values), Panel(title)
    rolling, around = machine.rolling(), np.linspace(0, 1, 1000)
    center, turn, contact = rolling.pose(np.array(laps * machine.ring))
    panel.trace(machine)
    panel.line(NOON * rolling.ring.at(around * machine.ring).points, FIXED, 2)
    panel.line(NOON * (center + turn * rolling.wheel.at(around * machine.wheel).points), MOVING, 2)
    panel.line([NOON * center, nib := machine.curves()[0].at(laps)], MOVING)
    panel.pin(NOON * contact, FIXED, "contact")
    panel.pin(nib, PEN, "pen")
    return panel


def linkage(title, machine, time=0.0):
    panel, places = Panel(title), machine.joints_at(time)
    panel.trace(machine)
    if machine.teeth:
        table = 120
        panel.line(table * CIRCLE, FIXED)
        for joint in machine.all_joints.values():
            if joint.crank:
                center = complex(*joint.crank)
                panel.line(center + (abs(center) - table) * CIRCLE, FIXED)
    for name, joint in machine.all_joints.items():
        here, parents = places[name], [places[parent] for parent in joint.parents]
        if joint.crank:
            panel.line((center := complex(*joint.crank)) + joint.radius * CIRCLE, FAINT, 1.5)
            panel.line([center, here], FIXED, 3)
            panel.pin(center, FIXED)
        elif joint.meet:
            panel.line([parents[0], here, parents[1]], MOVING, 3)
        elif parents:
            way = (parents[1] - parents[0]) / abs(parents[1] - parents[0])
            foot = parents[0] + joint.distance * way
            panel.line(
                [parents[1] + 30 * way * bool(joint.slide), parents[0], foot, here], MOVING, 3
            )
    for name, place in places.items():
        panel.pin(place, PEN if name == machine.nib_used else FIXED, name)
    return panel


def cones(title, machine, laps):
    panel, gearing, view = Panel(title), machine.cones, rotation_matrix(*machine.view)

    def flat(points):
        return machine.radius * ((points @ view) @ [1, 1j, 0])

    def cone(angle, lean, color):
        rim = np.column_stack([CIRCLE.real, CIRCLE.imag, 0 * CIRCLE.real]) * np.sin(angle)
        pose = rotation_matrix(0, np.degrees(lean), 90 + 360 * laps)
        rim = flat((rim + np.array([0, 0, np.cos(angle)])) @ pose)
        for spoke in rim[::20]:
            panel.line([0, spoke], color, 0.4)
        panel.line(rim, color, 2)
        return rim

    panel.line(machine.radius * CIRCLE, FAINT, 1.5)
    panel.trace(machine)
    cone(gearing.ring_angle, 0, FIXED)
    rim = cone(gearing.wheel_angle, gearing.ring_angle + gearing.wheel_angle, MOVING)
    panel.pin(rim[180], FIXED, "contact")
    panel.pin(machine.points(laps) @ [1, 1j, 0], PEN, "pen")
    return panel


def projected(machine, **changes):
    machine = machine.replace(**changes)
    panel = Panel(machine.projection)
    panel.trace(machine)
    return panel


def save(name, panels):
    sheet = Image.new("RGB", (SIDE * len(panels), SIDE))
    for index, panel in enumerate(panels):
        sheet.paste(panel.image(), (index * SIDE, 0))
    sheet.quantize(96, Image.Quantize.MAXCOVERAGE).save(FOLDER / f"{name}.png", optimize=True)


def main():
    shaped = [
        gears("triangle in a round ring", 0.12, ring=96, wheel_shape="triangle"),
        gears("round in ellipse:0.7", 0.1, ring=120, wheel=42, ring_shape="ellipse:0.7"),
        gears("ellipse on a rack", 0.2, ring_shape="rack", wheel=42, wheel_shape="ellipse"),
        gears("track:32@120,56:3", 0.45, ring_shape="track:32@120,56:3", wheel=57),
    ]
    save("shaped-gears", shaped)
    four_bar = {
        "a": {"crank": (0, 0), "radius": 15},
        "b": {"fixed": (45, 0)},
        "c": {"meet": ("a", "b"), "lengths": (50, 40)},
        "p": {"along": ("a", "c"), "distance": 80},
    }
    linkages = [
        linkage("four bars", Linkage(joints=four_bar), 0.3),
        linkage("pintograph", Linkage(speeds=(1, 1.05)), 4.2),
        linkage("pintograph, scissor", Linkage(speeds=(1, 1.05), scissor=True), 4.2),
        linkage("cycloid", Linkage(teeth=(144, 100, 72))),
    ]
    save("linkages", linkages)
    globe = Sphere(ring=60, wheel=74, side="outside", cone=40, radius=50, view=(-55, 0, 0))
    spheres = [
        cones("a cone outside a cone", globe.replace(wheel=35), 0.45),
        projected(globe),
        projected(globe, projection="stereographic", view=(-20, 0, 0)),
        projected(globe, projection="unwrapped", view=(-25, 0, 0)),
    ]
    save("spheres", spheres)


if __name__ == "__main__":
    main()
