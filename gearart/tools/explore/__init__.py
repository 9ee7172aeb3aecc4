"""The options of `explore`."""

from collections.abc import Mapping
from typing import NamedTuple

from gearart.design.draft import Draft
from gearart.formats.shapes import Margin
from gearart.params import Field, Model, Omitted, param
from gearart.params.values import Flag, Real, Seconds, Whole
from gearart.tools.contact_sheet import MAX_CELLS
from gearart.tools.info.report import PlotterField, plotter_param
from gearart.tools.workers import workers_param

USUAL_COUNT, USUAL_SPREAD = 24, 0.2


class ExploreOptions(Model):
    count: Field[int | None] = param(
        "How many designs to give.",
        Whole(1, MAX_CELLS),
        default=Omitted(f"{USUAL_COUNT}, or the rest of the edition"),
    )
    seed: Field[int | None] = param(
        "The same seed gives the same designs.", Whole(0, 2**64), default=Omitted("a new one")
    )
    symmetry: Field[int | None] = param(
        "The order of symmetry that each must have.", Whole(1, 1000), default=Omitted("any")
    )
    drawable: Field[bool] = param(
        "Only designs in which gearart check finds no fault.", Flag(), default=False
    )
    max_time: Field[float | None] = param(
        "The longest that each may take to plot, as in 10min.", Seconds(), default=Omitted("any")
    )
    spread: Field[float | None] = param(
        "How far variations of a design stray, as a share of each value's usual range.",
        Real(0.001, 1),
        default=Omitted(f"{USUAL_SPREAD}"),
    )
    rank: Field[bool] = param("Choose the best from a larger pool.", Flag(), default=True)
    workers: Field[int | None] = workers_param()
    plotter: PlotterField = plotter_param()

    noun = "explore"


class ExploreJob(NamedTuple):
    """All that a worker needs."""

    draft: Draft
    varies: bool
    settings: ExploreOptions
    wanted: int
    """How many designs to give."""
    is_edition: bool
    is_random: bool
    """Whether a sweep has a random spread."""
    margins: Mapping[str, Margin]
    """The machine's values that stand for the margin, at the size of this page's."""
