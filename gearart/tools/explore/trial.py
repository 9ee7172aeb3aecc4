"""Making one candidate, and holding it to what was asked."""

import copy
import math
from random import Random
from typing import NamedTuple

from gearart.design.design import Design
from gearart.design.draft import Draft
from gearart.design.figure import Figure
from gearart.errors import GearartError, LimitError, held_warnings, warn
from gearart.geometry.curve import Reals
from gearart.geometry.plot import Plot
from gearart.kinds.proposals import ExploreRequest
from gearart.render import check_limits, render
from gearart.render.caption import Caption
from gearart.tools.check import severities
from gearart.tools.info.figures import drawing_symmetry, is_cut, predicted_order
from gearart.tools.info.report import total_seconds
from . import USUAL_SPREAD, ExploreJob, ExploreOptions
from .editions import within_edition
from .merit import Merit, judged
from .variations import Varier

_THUMBNAIL = 1 / 2000  # its tolerance, over the page's shorter side
_SHOWN = ("page", "landscape", "margin", "fit", "tolerance", "paper_color")
_USUAL_LINE = 30_000  # mm
_PROPOSALS = 40  # for each trial; those that fail a quick test cost little
_SAMPLES = 6


class NoProposal(GearartError):
    """Many proposals in a row were refused before any was drawn."""


class Entry(NamedTuple):
    design: Design
    thumbnail: Plot
    merit: Merit
    fingerprint: Reals
    cautions: tuple[str, ...]


def explore_job(draft: Draft, varies: bool, search: ExploreOptions) -> ExploreJob:
    if varies:
        draft.build()
    elif search.spread is not None:
        raise GearartError(
            f"{search.spread:g} is only for variations; give a design file", "spread"
        )
    if search.max_time is None and not search.is_default("plotter"):
        warn("has no effect without --max-time", "plotter")
    seed = Random().randrange(100_000) if search.seed is None else search.seed
    edition = Design.edition.value.read(draft.setup.get("edition"))
    search = within_edition(search.replace(seed=seed), edition)
    job = ExploreJob(draft, varies, search)
    _refuse_too_much(job)
    return job


def _refuse_too_much(job: ExploreJob) -> None:
    """What the user holds may put every candidate past a limit, and a few of them show that."""
    for number in range(_SAMPLES):
        try:
            with held_warnings(lambda text: None):
                check_limits(job.draft.build() if job.varies else _proposed(job, Random(number)))
        except LimitError:
            if job.varies or number == _SAMPLES - 1:
                raise
            continue
        except GearartError:
            pass
        return


def trial(job: ExploreJob, number: int) -> Entry | GearartError:
    """The candidate of this number, or why there is none. It depends on nothing else."""
    rng = Random(f"{job.search.seed}:{number}")
    cautions: list[str] = []
    try:
        with held_warnings(lambda text: None):  # most proposals are thrown away
            design = _suitable(job, rng)
        with held_warnings(cautions.append):
            design, thumbnail = _drawn(design, job.search)
    except GearartError as error:
        return error
    return Entry(design, thumbnail, *judged(thumbnail), tuple(cautions))


def _suitable(job: ExploreJob, rng: Random) -> Design:
    """The first proposal that passes the quick tests. The last one's refusal stands for all."""
    for _ in range(_PROPOSALS):
        try:
            return _checked(_proposed(job, rng), job.search)
        except GearartError as error:
            refusal = NoProposal(error.args[0], error.field)
    raise refusal


def _proposed(job: ExploreJob, rng: Random) -> Design:
    figure, search = job.draft.figures[0], job.search
    held = {name for own in job.draft.figures for name in (*own.given, *own.given_parts)}
    room = min(1, (search.max_time or math.inf) * search.plotter.speed / _USUAL_LINE)
    request = ExploreRequest(rng, figure.values, search.symmetry, room)
    values = None if job.varies else figure.kind.propose(request)
    if values is None:
        spread = search.spread or (USUAL_SPREAD if job.varies else 1)
        return Varier(rng, spread, held).design(job.draft.build())
    # A held value rules out those that it replaces, unless the proposal builds on it.
    for name in (held & figure.kind.params.keys()) - values.keys():
        values = {
            key: v for key, v in values.items() if key not in figure.kind.params[name].replaces
        }
    figure = copy.copy(figure)
    figure.values = values | {name: v for name, v in figure.values.items() if v is not None}
    return Draft([figure], job.draft.setup).build()


def _checked(design: Design, search: ExploreOptions) -> Design:
    if search.symmetry and any(_order(figure) != search.symmetry for figure in design.figures):
        raise _other_order(search)
    if search.drawable and any(severities(design)):
        raise GearartError(
            "no design without a fault was found; hold fewer values, or see gearart check",
            "drawable",
        )
    return design


def _order(figure: Figure) -> object:
    is_plain = figure.around == 1 and not figure.sweep
    return (is_plain and figure.machine.apparent_symmetry) or predicted_order(figure)


def _other_order(search: ExploreOptions) -> GearartError:
    problem = f"no design of order {search.symmetry} was found"
    return GearartError(f"{problem}; give another, or hold fewer values", "symmetry")


def _drawn(design: Design, search: ExploreOptions) -> tuple[Design, Plot]:
    """The design with its choices made, and its figures without their caption."""
    bare = Design(design.figures, **{name: vars(design)[name] for name in _SHOWN})
    rough = render(bare.for_preview(_THUMBNAIL), preview=True)
    design = design.replace(figures=rough.design.figures)
    if search.symmetry and (len(design.figures) > 1 or is_cut(design)):
        found = drawing_symmetry(rough)
        if not found or found.order != search.symmetry:
            raise _other_order(search)
    Caption(design).check()
    if limit := search.max_time:
        plotter = search.plotter
        if rough.length / plotter.speed > limit or total_seconds(render(design), plotter) > limit:
            raise GearartError(
                f"no design that plots in {limit:g} s was found; allow more, as in 10min, or "
                "give a smaller --page",
                "max_time",
            )
    return design, Plot(rough.page, rough.layers, "", rough.decimals, paper_color=rough.paper_color)
