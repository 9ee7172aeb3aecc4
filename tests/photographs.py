"""Seeded pictures of drawings, spoiled as a phone and a kitchen table would spoil them.

The tests take a few, and benchmarks/photographs.py takes hundreds.
"""

import io
import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy.spatial.distance import pdist

import gearart
from gearart import Kit, Nested, Spiro
from tests import disturbed

MOST_TILT = 25  # degrees
MOST_LOBES = {"spiro": 105, "nested": 60}
INKS = [(20, 20, 30), (20, 30, 130), (170, 30, 40), (20, 120, 200), (30, 120, 60), (130, 40, 150)]
FAINT_INKS = [(150, 150, 155), (150, 200, 150), (235, 160, 60)]
PAPERS = [(250, 250, 248), (245, 235, 205), (215, 225, 245), (245, 220, 225), (225, 225, 225)]


class Camera(NamedTuple):
    """Looks at a drawing of width 1 that is centered on 0, with y up."""

    size: tuple[int, int] = (900, 700)
    fill: float = 0.8
    """The drawing's width over the picture's shorter side."""
    tilt: float = 0
    axis: float = 0
    turn: float = 0
    distance: float = 2
    shift: complex = 0

    def seen(self, points):
        way = np.exp(1j * math.radians(self.axis))
        own = points * np.exp(1j * math.radians(self.turn)) / way
        tilt = math.radians(self.tilt)
        flat = (own.real + 1j * own.imag * math.cos(tilt)) * way
        flat = flat / (1 + own.imag * math.sin(tilt) / self.distance)
        return complex(*self.size) / 2 + (self.fill * flat.conj() + self.shift) * min(self.size)


def any_camera(rng, size):
    fill = rng.uniform(0.55, 0.85)
    shift = complex(*rng.uniform(-1, 1, 2)) * (0.9 - fill) / 2
    angles = rng.uniform(0, [MOST_TILT, 360, 360])
    return Camera(size, fill, *angles, rng.uniform(1.5, 4), shift)


def real_gears(rng, group):
    """Random gears with slack, in which `check` finds no error. `group` may also be "kit", for a
    train of Wild Gears."""
    while True:
        machine = {"spiro": _spiro, "nested": _train, "kit": _kit_train}[group](rng)
        machine = machine.replace(slack=round(rng.uniform(0.3, 1.6), 2))
        if machine.pairs[0][1] > machine.pairs[0][0] - 5 or not gearart.check(machine).drawable:
            continue
        if 3 <= machine.curves()[0].lobes <= MOST_LOBES[machine.kind]:
            return machine


def _spiro(rng):
    side = rng.choice(["inside", "outside"], p=[0.8, 0.2])
    ring = int(rng.choice([72, 96, 105, 108, 120, 144, 150, rng.integers(60, 160)]))
    wheel = int(rng.integers(24, ring - 10))
    return Spiro(ring=ring, wheel=wheel, side=side, reach=round(rng.uniform(0.35, 0.9), 3))


def _train(rng):
    while True:
        ring = int(rng.integers(90, 241))
        carrier = int(rng.integers(ring // 2, ring - 7))
        cutout = int(rng.integers(max(24, carrier // 4), max(25, carrier * 2 // 3)))
        wheel = int(rng.integers(14, cutout - 4))
        if _lobes(ring, carrier, cutout, wheel) <= MOST_LOBES["nested"]:
            offset = round(rng.uniform(0.5, 0.85) * (1 - cutout / carrier), 3)
            return Nested(train=[(ring, carrier), (cutout, wheel)], offset=offset, **_pen(rng))


def _kit_train(rng):
    kit = Kit("wild-gears")
    while True:
        carrier = int(rng.choice([*kit.cutouts]))
        ring, wheel = int(rng.choice(kit.rings())), int(rng.choice(kit.wheels))
        cutout = int(rng.choice([*kit.cutouts[carrier]]))
        if ring > carrier and cutout > wheel + 3:
            return Nested(train=[(ring, carrier), (cutout, wheel)], kit=kit, **_pen(rng))


def _pen(rng):
    phase = rng.choice([0, rng.integers(-180, 180)])
    return {"reach": round(rng.uniform(0.4, 0.8), 3), "phase": int(phase), "drive": "hand"}


def _lobes(ring, carrier, cutout, wheel):
    inner = Fraction(wheel, cutout)
    return math.lcm(inner.denominator, (inner * Fraction(carrier, ring)).denominator)


def line_of(machine):
    (curve,) = machine.curves()
    return curve.at(np.linspace(*curve.span, int(300 + 150 * curve.turns)))


def across(lines):
    """The greatest distance between two points."""
    hull = shapely.multipoints(np.concatenate(lines).view(float).reshape(-1, 2)).convex_hull
    return pdist(shapely.get_coordinates(hull)).max()


def plain(lines, camera=None, inks=INKS, paper=PAPERS[0], pen=0.004):
    """A clean picture of lines about 0, each in the next ink."""
    camera, width = camera or Camera(), across(lines)
    sheet = _Sheet(camera, paper)
    for number, line in enumerate(lines):
        sheet.stroke(line / width, inks[number % len(inks)], pen)
    return sheet.picture()


def photograph(rng, lines, size, ring=0.0):
    """JPEG bytes of lines about 0. `ring` is the radius of a ring that may be left on the page."""
    camera, width = any_camera(rng, size), across(lines)
    sheet, pen = _Sheet(camera, _one_of(rng, PAPERS)), rng.uniform(0.0018, 0.004)
    radius = max(np.abs(line).max() for line in lines) / width
    if rng.random() < 0.3:
        sheet.table(radius * rng.uniform(1.2, 1.5), _one_of(rng, [(110, 75, 45), (60, 60, 65)]))
    if ring > 1.03 * radius * width and rng.random() < 0.3:
        sheet.ring(ring / width, int(rng.integers(90, 150)))
    for line in lines:
        line = _wobbled(rng, line / width)
        is_faint = rng.random() < 0.2
        for piece in np.array_split(np.arange(len(line) - 1), rng.choice([1, 1, 1, 3])):
            ink = _one_of(rng, FAINT_INKS if is_faint else INKS)
            sheet.stroke(line[piece[0] : piece[-1] + 2], ink, pen)
    for _ in range(rng.integers(0, 3)):
        start = radius * rng.uniform(0.5, 1.4) * np.exp(1j * rng.uniform(0, math.tau))
        turns = rng.uniform(0, math.tau) + np.cumsum(rng.normal(0, 0.08, 80))
        sheet.stroke(start + 0.004 * np.cumsum(np.exp(1j * turns)), _one_of(rng, INKS), pen)
    if rng.random() < 0.5:
        sheet.lettering(-0.3 - 1j * radius * rng.uniform(1, 1.15), "No. 7, for Sunday", INKS[0])
    return _shot(rng, sheet.picture())


def _wobbled(rng, line):
    """Real teeth and paper leave a line about 0.07% of its width off the true curve."""
    along = np.append(0, np.cumsum(np.abs(np.diff(line))))
    waves = np.exp(1j * (along[:, None] * rng.normal(0, 25, 12) + rng.uniform(0, math.tau, 12)))
    return line + 0.0003 * waves.sum(axis=1)


def _one_of(rng, choices):
    return choices[rng.integers(len(choices))]


class _Sheet:
    def __init__(self, camera, paper):
        self._camera, self._paper = camera, paper
        self._zoom = math.ceil(3600 / max(camera.size))  # Pillow's lines are not smoothed
        self._image = Image.new("RGB", [self._zoom * side for side in camera.size], paper)
        self._draw = ImageDraw.Draw(self._image)
        self._unit = self._zoom * camera.fill * min(camera.size)

    def _places(self, points):
        return (self._zoom * self._camera.seen(np.atleast_1d(points))).view(float).tolist()

    def stroke(self, line, ink, width):
        self._draw.line(self._places(line), ink, max(1, round(width * self._unit)), "curve")

    def table(self, half, color):
        self._image.paste(color, (0, 0, *self._image.size))
        corners = half * np.array([1.3 + 1j, -1.3 + 1j, -1.3 - 1j, 1.3 - 1j])
        self._draw.polygon(self._places(corners), self._paper)

    def ring(self, radius, teeth):
        turn = np.linspace(0, math.tau, 12 * teeth + 1)
        edge = radius * np.exp(1j * turn) * (1 + 2 / teeth * np.sin(teeth * turn))
        rim = 1.25 * radius * np.exp(-1j * turn)
        self._draw.polygon(self._places(np.append(edge, rim)), (200, 205, 215))
        for line in (edge, rim):
            self.stroke(line, (120, 125, 135), 0.005)

    def lettering(self, place, text, ink):
        font = ImageFont.load_default(0.06 * self._unit)
        self._draw.text(self._places(place), text, ink, font)

    def picture(self):
        return self._image.reduce(self._zoom)


def _shot(rng, image):
    """With uneven light, a shadow's edge, blur and noise."""
    y, x = np.mgrid[-1:1:60j, -1:1:80j]
    way = np.exp(1j * rng.uniform(0, math.tau, 2))
    slope, edge = (((x + 1j * y) * each).real for each in way)
    light = 1 - rng.uniform(0, 0.2) * (1 + slope) - rng.uniform(0, 0.1) * (x * x + y * y)
    light *= 1 - rng.choice([0, 0.3]) / (1 + np.exp(-15 * (edge - rng.uniform(-0.5, 0.5))))
    light = Image.fromarray(light.astype(np.float32)).resize(image.size, Image.Resampling.BICUBIC)
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.2, 0.7) * max(image.size) / 1500))
    pixels = np.asarray(image) * np.asarray(light)[..., None]
    pixels += rng.uniform(1, 6) * rng.standard_normal(pixels.shape, np.float32)
    file = io.BytesIO()
    quality = int(rng.integers(65, 93))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=quality)
    return file.getvalue()


def _petals(rng):
    """A flower as a steady hand would draw it."""
    count, t = int(rng.integers(5, 13)), np.linspace(0, math.pi, 80)
    petal = np.sin(t) * np.exp(1j * (t - math.pi / 2) * rng.uniform(0.2, 0.6))
    turns = np.exp(1j * (math.tau * np.arange(count) / count + rng.normal(0, 0.03, count)))
    return np.concatenate([petal * turn * rng.normal(1, 0.03) for turn in turns])


def _star_polygon(rng):
    count, step = [(5, 2), (7, 2), (7, 3), (8, 3), (9, 4), (12, 5)][rng.integers(6)]
    corners = np.exp(1j * math.tau * step / count * np.arange(count + 1))
    return np.interp(np.linspace(0, count, 100 * count + 1), np.arange(count + 1), corners)


def _circles(rng):
    """A rosette made with compasses."""
    count, turn = int(rng.integers(5, 13)), np.exp(1j * np.linspace(0, math.tau, 200))
    return np.concatenate([(1 - turn) * np.exp(1j * math.tau * n / count) for n in range(count)])


# A stretched spiro is left out: that is how a spiro looks from the side.
NOT_GEARS = {name: make for name, make in disturbed.NOT_GEARS.items() if "stretched" not in name}
NOT_GEARS |= {"petals": _petals, "star polygon": _star_polygon, "circles": _circles}


def not_gears(rng, name):
    line = NOT_GEARS[name](rng)
    return line - complex(*((side.min() + side.max()) / 2 for side in (line.real, line.imag)))
