"""What `explore` is asked for."""

from typing import NamedTuple

from gearart.design.draft import Draft
from gearart.params import Field, param
from gearart.params.values import Auto, Flag, Real, Seconds, Whole
from gearart.tools.contact_sheet import MAX_CELLS
from gearart.tools.info.report import PlotterField, Timing
from gearart.tools.workers import workers_param

USUAL_SPREAD = 0.2


class Search(Timing):
    count: Field[int] = param(Whole(1, MAX_CELLS), "How many designs to give.", default=24)
    seed: Field[int | None] = param(
        Auto(Whole(0, 2**64), "a new one"), "The same seed gives the same designs.", default=None
    )
    symmetry: Field[int | None] = param(
        Auto(Whole(1, 1000), "any"), "The order of symmetry that each must have.", default=None
    )
    drawable: Field[bool] = param(
        Flag(), "Only designs in which gearart check finds no fault.", default=False
    )
    max_time: Field[float | None] = param(
        Auto(Seconds(), "any"), "The longest that each may take to plot, as in 10min.", default=None
    )
    spread: Field[float | None] = param(
        Auto(Real(0.001, 1), f"{USUAL_SPREAD}"),
        "How far variations of a design stray, as a share of each value's usual range.",
        default=None,
    )
    rank: Field[bool] = param(Flag(), "Choose the best from a larger pool.", default=True)
    workers: Field[int | None] = workers_param()
    plotter: PlotterField = Timing.plotter

    noun = "explore"


class Brief(NamedTuple):
    """All that a worker needs."""

    draft: Draft
    varies: bool
    search: Search
