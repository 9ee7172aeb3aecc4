"""The rosette on the work's spindle, rocking it against the rubber while the cutter stands."""

import math

import numpy as np

from gearart.geometry.curve import Reals
from gearart.kinds.scenes import CIRCLE, RigidBody, Scene, SceneFunction, constant, still, wire
from .machine import Engine

_MOST_POINTS = 1500  # of the rosette's outline
_WEDGE = np.array([0, 0.35 + 1j, -0.35 + 1j, 0])


def scene(machine: Engine, index: int) -> SceneFunction:
    job = machine.job
    rosette, width, rubber = job.rosette, job.rosette.length, job.rubber
    cut = index + int(job.bed == "round" and not rosette.depth and job.radii[0] == 0)
    size = (width / 2 or float(job.radii.max())) + rosette.depth
    # A pattern bar is long enough to slide by a whole lobe, and lies above the work.
    first, last = (-1, math.ceil(rosette.lobes)) if width else (0, rosette.lobes)
    edge = rosette.outline(
        np.linspace(first, last, min(_MOST_POINTS, 73 + 16 * round(rosette.lobes)))
    )
    rest = rosette.radius
    if width:
        rest = float(job.radii.max()) + 2 * rosette.depth + size / 8
        back = edge.real[[-1, 0]] - 1j * (rosette.depth + size / 12)
        edge = np.concatenate([edge, back, edge[:1]]) + 1j * rest
    work = 1.05j * size * np.append(0.95, CIRCLE)  # with a notch, to show it turn
    if width:
        low, high = (
            job.radii.min() - rosette.depth - size / 20,
            job.radii.max() + rosette.depth + size / 20,
        )
        work = 0.525 * width * np.array([-1, 1, 1, -1, -1]) + 1j * np.array(
            [low, low, high, high, low]
        )
    touch = rubber * (CIRCLE + 1j) if rubber else size / 9 * _WEDGE
    holder = 1j * (rest + np.array([touch.imag.max(), touch.imag.max() + size / 10]))

    def at(times: Reals) -> Scene:
        shifts = job.shift(times, cut) + 0 * times
        rocked = constant(-1j, times) * job.rocking(times, cut)
        cutter = constant(1j, times) * job.cutter(times, cut)
        if width:
            angles, centers = 0 * times, rocked - width * (times - 0.5)
            slid = centers + width * (shifts % 1) / rosette.lobes
            cam = RigidBody("wheel", [edge], slid, constant(1, times))
        else:
            angles, centers = -math.tau * times, rocked
            cam = RigidBody(
                "wheel", [edge], centers, np.exp(1j * (angles + math.tau * shifts / rosette.lobes))
            )
        fixed = [still("weight", [touch + 1j * rest], times), still("frame", [holder], times)]
        arm = [] if width else [wire("bar", centers, constant(-1.15j * size, times))]
        tool = wire("frame", cutter, cutter + 1.15 * size)
        plate = RigidBody("guide", [work], centers, np.exp(1j * angles))
        return Scene([plate, cam, *arm, *fixed, tool], paper=angles, paper_shift=centers)

    return at
