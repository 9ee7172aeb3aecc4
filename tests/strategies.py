"""Random machines of a few turns, with the awkward values well represented."""

from fractions import Fraction

from hypothesis import strategies as st

from gearart import (
    Arm,
    Chain,
    Engine,
    Guilloche,
    Harmonograph,
    Link,
    Linkage,
    Nested,
    Pendulum,
    Rig,
    Rotors,
    Sphere,
    Spiro,
)

angles = st.sampled_from([0, 90, 180]) | st.floats(-180, 180)
slivers = st.floats(1, 7).map(lambda digits: 10**-digits)
inside_reaches = st.sampled_from([0, 1]) | st.floats(0.01, 1) | slivers.map(lambda s: 1 - s)
reaches = inside_reaches | st.floats(1, 2.5) | slivers.map(lambda s: 1 + s)
slacks = st.just(0) | st.floats(0.01, 3)


@st.composite
def spiros(draw):
    wheel = draw(st.integers(1, 6))
    return Spiro(
        ring=8 * draw(st.integers(wheel + 1, 13)),
        wheel=8 * wheel,
        side=draw(st.sampled_from(["inside", "outside"])),
        reach=draw(reaches),
        phase=draw(angles),
        slack=draw(slacks),
        module=draw(st.floats(0.05, 1.5)),
    )


@st.composite
def shaped_spiros(draw):
    shapes = ["ellipse:0.6", "polygon:3", "polygon:4:0.4:flat", "polygon:6:0.3:-1", "rack:8", "eye"]
    shapes.append("outline:0,0 5,1 6,4 3,3 1,5")
    ring_shape = draw(st.sampled_from(["round", *shapes]))
    return Spiro(
        ring=24 * draw(st.integers(4, 6)),
        wheel=draw(st.sampled_from([24, 36, 48, 72])),
        ring_shape=ring_shape,
        wheel_shape=draw(st.sampled_from(shapes + ["round"] * 3 * (ring_shape != "round"))),
        side=draw(st.sampled_from(["inside", "outside"])),
        reach=draw(st.just(1) | st.floats(0.3, 1.3)),
        phase=draw(angles),
        module=draw(st.floats(0.5, 1.2)),
    )


@st.composite
def linkages(draw):
    """Two cranks whose elbow may all but straighten, and a rod that may all but hit its pivot."""
    speeds, radius = st.sampled_from([-2, -1, 1, 1.5, 3]), draw(st.floats(1, 20))
    spare, gap = (draw(st.floats(1, 30) | st.floats(1e-4, 0.1)) for _ in range(2))
    arm = 30 + radius + spare
    joints = {
        "a": {"crank": (-30, 0), "radius": radius, "speed": draw(speeds), "phase": draw(angles)},
        "b": {"crank": (30, 0), "radius": radius, "speed": draw(speeds)},
        "c": {
            "meet": ("a", "b"),
            "lengths": (arm, arm),
            "side": draw(st.sampled_from(["left", "right"])),
        },
        "d": {"along": ("b", "c"), "distance": draw(st.floats(-20, 90)), "offset": 15},
        "pivot": {"fixed": (-30, radius + gap)},
        "e": {"slide": ("a", "pivot"), "distance": 40, "offset": draw(st.floats(-20, 20))},
    }
    turntable = draw(st.sampled_from([None, "1/2", "-2/3"]))
    return Linkage(joints=joints, nib=draw(st.sampled_from("cde")), turntable=turntable)


@st.composite
def spheres(draw):
    return Sphere(
        ring=12 * draw(st.integers(5, 9)),
        wheel=12 * draw(st.integers(1, 4)),
        side=draw(st.sampled_from(["inside", "outside"])),
        reach=draw(reaches),
        cone=draw(st.sampled_from([45, 90]) | st.floats(10, 90)),
        radius=draw(st.floats(10, 80)),
        phase=draw(angles),
        view=draw(st.tuples(angles, angles, angles)),
        far_side="shown",
    )


@st.composite
def trains(draw):
    ratios = st.sampled_from([(2, 1), (3, 2), (4, 3), (5, 4), (3, 1), (5, 3)])
    pairs, offsets, room = [], [], 1440
    for above, below in draw(st.lists(ratios, min_size=2, max_size=3)):
        unit = int(room * draw(st.floats(0.4, 0.9))) // above
        if pairs:
            share = draw(st.sampled_from([0, 0.9999]) | st.floats(0.1, 0.99))
            offsets.append(share * (1 - unit * above / room))
        pairs.append((unit * above, unit * below))
        room = unit * below
    return Nested(
        train=pairs,
        offset=offsets,
        reach=draw(inside_reaches),
        drive=draw(st.sampled_from(["hand", "geared"])),
        phase=draw(angles),
        slack=draw(slacks),
        module=draw(st.floats(0.02, 0.15)),
    )


@st.composite
def chains(draw):
    speeds = st.builds(Fraction, st.integers(-12, 12), st.integers(1, 2))
    arms = st.builds(Arm, st.floats(0, 30) | slivers, speeds, angles)
    first = Arm(draw(st.floats(1, 50)), 13 / 2)
    # An arm that almost mirrors the first squeezes its circle to a needle.
    mirror = Arm(first.length * (1 - draw(slivers)), -first.speed, draw(angles))
    return Rotors(arms=[first, *draw(st.lists(arms | st.just(mirror), max_size=3))])


@st.composite
def harmonographs(draw):
    pendulums = st.builds(
        Pendulum,
        swing=st.floats(1, 40),
        cross=st.just(0) | slivers | st.floats(-40, 40),
        angle=angles,
        frequency=st.integers(500, 3000).map(lambda n: Fraction(n, 1000)),
        phase=angles,
        half_life=st.floats(0.05, 60),
    )
    return Harmonograph(
        pendulums=draw(st.lists(pendulums, min_size=1, max_size=3)),
        duration=draw(st.floats(0.5, 6)),
    )


@st.composite
def engravings(draw):
    """One strand or one cut, with corners from its wave, its base or its rubber."""
    waves = st.sampled_from(["sine", "pointed", "scalloped", "spiked", "square", "1@1,0.4@3@20"])
    count, depth = 2 * draw(st.integers(2, 6)), draw(st.floats(1, 9))
    if draw(st.booleans()):
        bases = ["circle:9cm", "rect:9x6cm", "rect:6x9cm:4mm", "polygon:3:9cm", "ellipse:9x4cm"]
        return Guilloche(
            base=draw(st.sampled_from([*bases, "line:9cm"])),
            outer=f"{draw(st.integers(0, 6))},1@4",
            inner=-1 - depth,
            waves=count,
            strands=1,
            wave=draw(waves | st.just("looped")),
        )
    bed = draw(st.sampled_from(["round", "spiral", "straight"]))
    return Engine(
        bed=bed,
        cuts=(30, 36 if bed == "spiral" else 30),
        spacing=4,
        lobes=count,
        depth=depth,
        phasing="0.3,0.1",
        rosette=draw(waves | st.just("polygon:5:6cm")),
        rubber=draw(st.just(0) | st.floats(0.1, 40)),
    )


@st.composite
def simulations(draw):
    """Whipping chains, and rigs whose kicks and fixed steps leave corners."""
    if draw(st.booleans()):
        links = st.builds(
            Link, length=st.floats(10, 60), mass=st.floats(0.1, 2), angle=st.floats(20, 170)
        )
        return Chain(links=draw(st.lists(links, min_size=1, max_size=3)), duration=0.25)
    step = draw(st.none() | st.floats(0.002, 0.08))
    return Rig(
        preset="lateral",
        kicks=[
            {"pendulum": 2, "impulse": draw(st.floats(0.1, 2)), "time": draw(st.floats(0, 1.4))}
        ],
        friction=draw(st.sampled_from([0, 0.5])),
        integrator="semi-implicit" if step else "adaptive",
        step=step,
        duration=1.5,
    )
