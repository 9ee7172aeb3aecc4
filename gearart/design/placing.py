"""The declarations of a figure's values besides its machine: moves, copies, places and pens."""

from gearart.formats.shape_text import ShapeValue
from gearart.geometry.bands import GAUGES
from gearart.kinds.protocol import USUAL_PEN_WIDTH
from gearart.params import Omitted, param
from gearart.params.teeth import GearAngle
from gearart.params.values import Choice, Flag, Length, Pair, Real, Several, Text, Whole
from . import pens
from .clip import ClipValue
from .hatch import HatchText
from .move_text import Moves
from .places import MAX_PLACES, STYLES, GridSize
from .sweep import MAX_COPIES, USUAL_COPIES, Sweeps

USUAL_SEED = 1
_STEP = Several(Length(0.01), 1, 2)
_STEP.metavar, _STEP.expects = "X[,Y]", "one length or two, as in 2cm or 30mm,40mm"


MOVES = param(
    "Moves the figure while it is drawn, as in turn:1/4 or travel:circle:12cm.",
    Moves(),
    default=(),
    flag="move",
    rare=True,
    examples=(
        *("repeat:24", "turn:1/12", "feed:10cm,0cm", "grow:0.3..1", "stretch:1,0.6"),
        *("travel:circle:8cm", "travel:spiral:2cm:12cm:3", "bend:circle:8cm", "add:rotors"),
    ),
)
PENS = param(
    "The pens, or a color map and a count, as in viridis:5.",
    pens.Pens(),
    default="black",
    sweeps=False,
)
PEN_WIDTH = param(
    "Line width of pens that state none.",
    pens.PEN_WIDTH,
    default=USUAL_PEN_WIDTH,
    usual=(0.1, 1),
    sweeps=False,
)
POSITION = param(
    "Where the machine's origin lies: right of and above the page's center.",
    Pair(Length(-100_000), "30mm,-2cm"),
    default=(0, 0),
    usual=(-100, 100),
)
ROTATION = param(
    "Turns the figure anticlockwise about its origin. Teeth are its ring's.",
    GearAngle(),
    default=0,
    usual=(-180, 180),
)
SCALE = param(
    "Multiplies the true size, or the size that fills the page.",
    Real(0.0001, 10_000),
    default=1,
    usual=(0.1, 2),
)
SIZE = param(
    "Draw it this large, whatever size it states: the diameter of the circle about its origin "
    "that just holds it.",
    Length(0.01),
    default=Omitted("its true size, or what fills the page"),
    usual=(10, 200),
    sweeps=False,
    yields=True,
)
FIT = param(
    "Size this figure from the page, even if it states a size.",
    Flag(),
    default=False,
    sweeps=False,
)
COLOR_BY = param(
    "Split the line among the pens by this. The first pen takes the lowest values.",
    Choice("time", *GAUGES, "copy", "row", "column"),
    default=Omitted("curves in turn; a lone curve by time", "none"),
    sweeps=False,
)
SWEEP = param(
    "A value that changes from copy to copy, as in reach=0.3..0.9 or wheel=30,45,63.",
    Sweeps(),
    default=(),
    rare=True,
    sweeps=False,
)
COPIES = param(
    "How many copies a sweep has.",
    Whole(1, MAX_COPIES),
    default=Omitted(f"{USUAL_COPIES}, or one for each value, whole number or cell"),
    usual=(2, 40),
    adds_ink=True,
    sweeps=False,
)
SEED = param(
    "Decides the random spread of sweeps, as in rotation=0~15. An edition's caption shows it.",
    Whole(0, 2**64),
    default=Omitted(f"{USUAL_SEED}"),
    usual=(1, 100),
    sweeps=False,
    yields=True,
)
GRID = param(
    "Draw it in each cell of a grid, as in 4x5. A sweep fills the cells in reading order.",
    GridSize(),
    default=Omitted("none, or one that holds --across and --down", "none"),
    examples=("2x3", "4x5", "8x11"),
    sweeps=False,
    yields=True,
)
GRID_STEP = param(
    "From one column to the next, and from one row to the next.",
    _STEP,
    default=Omitted("the grid fills the page"),
    usual=(5, 100),
    sweeps=False,
    yields=True,
)
GRID_STYLE = param(
    "Brick and hex shift every second row by half a cell, and hex packs the rows.",
    Choice(*STYLES),
    default=STYLES[0],
    rare=True,
    sweeps=False,
    yields=True,
)
ACROSS = param(
    "A sweep over the columns.", Sweeps(), default=(), rare=True, sweeps=False, yields=True
)
DOWN = param("A sweep over the rows.", Sweeps(), default=(), rare=True, sweeps=False, yields=True)
ALONG = param(
    "Repeat it evenly along a shape, turning with it. A sweep gives each repeat a value.",
    ShapeValue(),
    default=Omitted("none", "none"),
    examples=("circle:12cm", "rect:12x18cm:2cm", "spiral:2cm:16cm:3", "line:16cm", "margin"),
    yields=True,
)
REPEATS = param(
    "How many repeats lie along that shape.",
    Whole(1, MAX_PLACES),
    default=Omitted(f"{USUAL_COPIES}, or one for each copy"),
    usual=(2, 60),
    sweeps=False,
    yields=True,
)
STACK = param(
    "Draw all of a sweep's copies in each cell or repeat, and not one in each.",
    Flag(),
    default=False,
    rare=True,
    sweeps=False,
    yields=True,
)
LABEL = param(
    "Letter each cell or repeat: values, number, recipe, or text such as '{wheel} teeth'.",
    Text(),
    default=Omitted("none", "none"),
    examples=("values", "number", "recipe"),
    yields=True,
)
LABEL_SIZE = param(
    "Height of a label's capitals.",
    Length(0.5, 200),
    default=Omitted("up to 2.5 mm, to suit the cell"),
    usual=(1, 6),
    sweeps=False,
    yields=True,
)
AROUND = param(
    "Repeat the figure this many times around a circle, turning with it.",
    Whole(1, MAX_COPIES),
    default=1,
    usual=(1, 36),
    rare=True,
)
AROUND_RADIUS = param(
    "The radius of that circle. The first repeat is at 12 o'clock.",
    Length(0),
    default=0,
    usual=(0, 100),
    rare=True,
)
CLIP = param(
    "Keep only what lies in a shape about the position, as in circle:12cm, rect:10x15cm, "
    "ring:4cm:12cm, polygon:6:12cm, logo.svg, text:HELLO:4cm, margin or outside:circle:3cm.",
    ClipValue(),
    default=Omitted("none", "none"),
    examples=("circle:12cm", "ring:4cm:12cm", "rect:10x15cm", "polygon:6:12cm", "margin"),
)
HIDE = param(
    "Hide earlier figures and copies inside its outline.", Flag(), default=False, rare=True
)
HIDE_GAP = param(
    "Clear space around an outline that hides.",
    Length(0, 1000),
    default=0,
    usual=(0, 3),
    rare=True,
)
HATCH = param(
    "Fill every other cell that the line encloses with lines this far apart, as in 1mm@45.",
    HatchText(),
    default=Omitted("none", "none"),
    examples=("1mm@45", "0.6mm@0"),
    yields=True,
)
HATCH_PEN = param(
    "The pen of the hatching.",
    pens.PenText(),
    default=Omitted("that of the line"),
    sweeps=False,
    yields=True,
)
