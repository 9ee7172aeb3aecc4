"""One table of machines for every shared check. Each states its size, and fits on A4."""

from typing import NamedTuple

from gearart import (
    Chain,
    Engine,
    Formula,
    Guilloche,
    Harmonograph,
    Lines,
    Linkage,
    Machine,
    Nested,
    Rig,
    Robot,
    Rotors,
    Sphere,
    Spiro,
    Table,
    Text,
)


class Example(NamedTuple):
    machine: Machine
    words: str
    """With _ for a space within a word."""
    closed: bool = True
    symmetry: int | str | None = None


EXAMPLES = {
    "rose": Example(
        Spiro(ring=96, wheel=56, reach=0.8, module=1.5),
        "spiro --ring 96 --wheel 56 --reach 0.8 --module 1.5mm",
        symmetry=12,
    ),
    "cusps": Example(
        Spiro(ring=105, wheel=30, reach=1, module=1, phase=40),
        "spiro --ring 105 --wheel 30 --reach 1 --module 1mm --phase 40",
        symmetry=7,
    ),
    "outside loops": Example(
        Spiro(ring=60, wheel=25, side="outside", reach=1.4, module=1),
        "spiro --ring 60 --wheel 25 --side outside --reach 1.4 --module 0.1cm",
        symmetry=12,
    ),
    "slack": Example(
        Spiro(ring=96, wheel=36, reach=0.9, module=1, slack=2),
        "spiro --ring 96 --wheel 36 --reach 0.9 --module 1mm --slack 2mm",
        symmetry=8,
    ),
    "part of a figure": Example(
        Spiro(ring=96, wheel=56, module=1, laps=2.5),
        "spiro --ring 96 --wheel 56 --module 1mm --laps 5/2",
        closed=False,
    ),
    "circle": Example(
        Spiro(ring=96, wheel=56, reach=0, module=1),
        "spiro --ring 96 --wheel 56 --reach 0 --module 1mm",
        symmetry="continuous",
    ),
    "a kit's hole": Example(
        Spiro(ring=105, wheel=63, hole=4),
        "spiro --ring 105 --wheel 63 --hole 4",
        symmetry=5,
    ),
    "shaped wheel": Example(
        Spiro(ring=96, wheel=36, wheel_shape="ellipse:0.75", module=1),
        "spiro --ring 96 --wheel 36 --wheel-shape ellipse:3/4 --module 1mm",
        symmetry=8,
    ),
    "track": Example(
        Spiro(ring_shape="track:32@120,56:3", wheel=48, module=0.5),
        "spiro --ring-shape track:32@120,56:3 --wheel 48 --module 0.5mm",
        symmetry=1,
    ),
    "scissor": Example(
        Linkage(preset="pintograph", scissor=True, speeds=(1, -2), turntable="1/3"),
        "linkage --preset pintograph --scissor --speeds 1,-2 --turntable 1/3",
        symmetry=3,
    ),
    "cycloid": Example(
        Linkage(preset="cycloid", teeth=(120, 48, 32)),
        "linkage --preset cycloid --teeth 120:48:32",
        symmetry=5,
    ),
    "sphere": Example(
        Sphere(ring=96, wheel=56, cone=70, radius=60, view=(0, 0, 15)),
        "sphere --ring 96 --wheel 56 --cone 70 --radius 6cm --view 0,0,15",
        symmetry=12,
    ),
    "tilted sphere": Example(
        Sphere(ring=60, wheel=25, module=1, view=(-30, 10, 0), projection="stereographic"),
        "sphere --ring 60 --wheel 25 --module 1mm --view -30,10,0 --projection stereographic",
    ),
    "hand": Example(
        Nested(train=[(120, 96), (40, 32)], offset=0.4573, reach=0.73, module=1.083),
        "nested --train 120:96,40:32 --offset 0.4573 --reach 0.73 --module 1.083mm",
        symmetry=5,
    ),
    "geared, three deep": Example(
        Nested(train="200:160,120:60,24:12", offset=[0.2, 0.5], drive="geared", module=0.8),
        "nested --train 200:160,120:60,24:12 --offset 0.2,0.5 --drive geared --module 0.8mm",
        symmetry=5,
    ),
    "rotors": Example(
        Rotors(arms=["50mm@1", "22mm@-4", "7mm@21@30"]),
        "rotors --arm 50mm@1 --arm 22mm@-4 --arm 7mm@21@30",
        symmetry=5,
    ),
    "tooth ratio": Example(
        Rotors(arms=["4cm@1", "1in@-96/36"]),
        "rotors --arm 40mm@1 --arm 72pt@-8/3",
        symmetry=11,
    ),
    "damped": Example(
        Harmonograph(ratio=(3, 2), mode="counter", detune=0.004, swing=50, duration=20),
        "harmonograph --ratio 3:2 --mode counter --detune 0.004 --swing 50mm --duration 20",
        closed=False,
    ),
    "undamped": Example(
        Harmonograph(ratio="4:3", mode="counter", half_life=float("inf"), swing=50),
        "harmonograph --ratio 4:3 --mode counter --half-life inf --swing 50mm",
        symmetry=7,
    ),
    "pendulums": Example(
        Harmonograph(
            pendulums=[{"swing": 50}, {"swing": 30, "cross": -30, "frequency": 1.503}], duration=9
        ),
        "harmonograph --pendulum swing=50mm --pendulum swing=3cm,cross=-3cm,frequency=1.503 "
        "--duration 9",
        closed=False,
    ),
    "kicked rig": Example(
        Rig(preset="sims", ratio="4:3", kicks=[{"impulse": 0.2, "time": 2}], duration=6),
        "rig --preset sims --ratio 4:3 --kick impulse=0.2Ns,time=2 --duration 6",
        closed=False,
    ),
    "double pendulum": Example(
        Chain(links=[{"length": 45, "angle": 120}, {"length": 45, "mass": 0.5}], duration=1.5),
        "chain --link length=45mm,angle=120 --link length=4.5cm,mass=500g --duration 1.5",
        closed=False,
    ),
    "board": Example(
        Table(preset="cords", yaw={"start": 5}, lock=["roll"], duration=6),
        "table --preset cords --yaw start=5 --lock roll --duration 6",
        closed=False,
    ),
    "limacon": Example(
        Formula(r="a+2*cos(t)", let={"a": 1}, unit=20),
        "formula --r a+2*cos(t) --let a=1 --unit 2cm",
    ),
    "graph": Example(
        Formula(x="t", y="abs(sin(t))^3", t=(-4, "pi"), unit=20),
        "formula --x t --y abs(sin(t))^3 --t -4..pi --unit 2cm",
        closed=False,
    ),
    "rosette": Example(
        Guilloche(base="circle:12cm", outer="9mm,4mm@6", inner="-20mm", waves="18/5", strands=1),
        "guilloche --base circle:12cm --outer 9mm,4mm@6 --inner -2cm --waves 3.6 --strands 1",
        symmetry=6,
    ),
    "frame": Example(
        Guilloche(base="rect:12x8cm", outer=0, inner=-9, waves=22, strands=1, wave="scalloped"),
        "guilloche --base rect:12x8cm --outer 0mm --inner -9mm --waves 22 --strands 1 "
        "--wave scalloped",
        symmetry=2,
    ),
    "one cut": Example(
        Engine(cuts=(50, 50), lobes=9, depth=5, rubber=30, phasing="1/4"),
        "engine --cuts 5cm..5cm --lobes 9 --depth 5mm --rubber 3cm --phasing 0.25",
        symmetry=9,
    ),
    "spiral bed": Example(
        Engine(bed="spiral", cuts=(40, 20), spacing=5, lobes=7, phasing="0,1/2", rosette="pointed"),
        "engine --bed spiral --cuts 4cm..2cm --spacing 5mm --lobes 7 --phasing 0,1/2 "
        "--rosette pointed",
        closed=False,
    ),
    "straight bed": Example(
        Engine(bed="straight", cuts=(9, 9), width=120, lobes="7/2", depth=6, phasing=0.3),
        "engine --bed straight --cuts 9mm..9mm --width 12cm --lobes 3.5 --depth 6mm --phasing 0.3",
        closed=False,
    ),
    "plain rule": Example(
        Engine(bed="straight", cuts=(9, 9), width=120, depth=0),
        "engine --bed straight --cuts 9mm..9mm --width 12cm --depth 0",
        closed=False,
    ),
    "triangle": Example(
        Lines([(0, 0), (40, 0), (0, 30), (0, 0)]), "lines --strokes LINESTRING(0_0,40_0,0_30,0_0)"
    ),
    "letter": Example(
        Text("S", height=90, tracking=0.1),
        "text --text S --height 9cm --tracking 0.1",
        closed=False,
    ),
    "one pose": Example(
        Robot(segments=(60, 50), poses=1), "robot --segments 6cm,5cm --poses 1", closed=False
    ),
    "sketch": Example(
        Table(
            x="start=50,stiffness=40",
            y="speed=200,stiffness=90",
            integrator="implicit",
            step=0.02,
            duration=2,
        ),
        "table --x start=50mm,stiffness=40 --y speed=0.2m/s,stiffness=90 --integrator implicit "
        "--step 1/50 --duration 2",
        closed=False,
    ),
}
