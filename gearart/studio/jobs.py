"""What the page can ask for. Each job is given a request, and depends on nothing else."""

import importlib
import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from gearart.design.design import Design
from gearart.design.toml import write_design
from gearart.errors import GearartError, OnProgress, held_warnings, no_progress
from gearart.formats.input_files import without_files
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import all_kinds
from gearart.render import render
from gearart.render.strokes import Rendering
from gearart.render.timeline import Timeline
from gearart.tools.info.report import InfoOptions, Report, report_on
from . import advice, facts, imports, ink, pictures
from .controls import form
from .downloads import download
from .edits import edited
from .gallery import FIRST_DESIGN
from .pictures import packed
from .requests import BadRequest, Fields
from .variations import vary
from .wording import for_the_page, full_path

T = TypeVar("T")
Answer = tuple[int, bytes]
"""An HTTP status and its content."""
Reply = dict[str, object]

_COARSE = 1 / 2000  # the first preview's tolerance, over the page's shorter side
_MOST_FRAMES = 240
_NO_FILES = (
    "the studio opens none by name. Choose the file at its control, or start gearart studio with "
    "the design that names it"
)
_recent: dict[str, tuple[Design, Any, list[str]]] = {}


def warm_up() -> None:
    """Load what the first answers would wait for."""
    for module in ("scipy.spatial", "PIL.Image"):
        importlib.import_module(module)
    all_kinds()
    answer("edit", json.dumps({"design": FIRST_DESIGN, "figure": 0}).encode())


def answer(job: str, body: bytes, progress: OnProgress = no_progress) -> Answer:
    """Bad values are an answer like any other, since the page shows them at their controls."""
    cautions: list[str] = []
    try:
        with without_files(_NO_FILES), held_warnings(cautions.append):
            reply = _JOBS[job](Fields.parsed(body), progress)
        return 200, packed({"warnings": [*map(for_the_page, cautions)]} | reply)
    except GearartError as error:
        return 200, packed({"refusal": _refusal(error)})
    except BadRequest as error:
        return 400, str(error).encode()
    except Exception as error:
        problem = f"gearart failed ({type(error).__name__}: {error}); please report this design."
        return 500, problem.encode(errors="replace")


def _refusal(error: GearartError) -> dict[str, str]:
    return {
        "path": full_path(error.field),
        "problem": for_the_page(error.args[0]),
        "message": for_the_page(str(error)),
    }


def _cached(name: str, design: Design, make: Callable[[], T]) -> tuple[T, list[str]]:
    """The result of `make` and its warnings, kept under `name` until the design changes."""
    if name not in _recent or _recent[name][0] != design:
        _recent.pop(name, None)
        cautions: list[str] = []
        with held_warnings(cautions.append):
            made = make()
        _recent[name] = design, made, cautions
    return _recent[name][1:]


def _full_drawing(design: Design, progress: OnProgress) -> tuple[Rendering, list[str]]:
    return _cached("drawing", design, lambda: render(design, progress, must_fit=False))


def _preview(design: Design, progress: OnProgress) -> Rendering:
    try:
        rough = design.for_preview(_COARSE).replace(sort=False, refill=None)
        return render(rough, progress, must_fit=False, sketch=True)
    except GearartError as error:
        if error.field != "tolerance":
            raise
    return _full_drawing(design, progress)[0]  # to be refused in the design's own terms


def _timeline(request: Fields, progress: OnProgress) -> Timeline:
    design = request.design()
    return _cached("timeline", design, lambda: Timeline(design, progress))[0]


def _selected(request: Fields, count: int) -> int:
    """The page may still name a figure that has just been removed."""
    return min(int(request.number("figure", 0, 10**6)), count - 1)


def _form(request: Fields, design: Design, settled: Design, figure: int) -> Reply:
    counts = Fields(request.get("counts", dict, {}))
    shown = form(design, settled, figure, lambda path, usual: counts.get(path, int, usual))
    return {"figure": figure, "form": shown}


def _controls(request: Fields, progress: OnProgress) -> Reply:
    design, settled = request.design(), request.design("settled")
    if [f.machine.kind for f in design.figures] != [f.machine.kind for f in settled.figures]:
        raise BadRequest("settled is another design")
    return _form(request, design, settled, _selected(request, len(design.figures)))


def _edit(request: Fields, progress: OnProgress) -> Reply:
    """A change is taken only if it can be drawn. A design as it was opened is always taken."""
    edits = [Fields(edit) for edit in request.get("edits", list, [])]
    draft = request.draft()
    design, figure = edited(draft, edits, _selected(request, len(draft.figures)))
    reply: Reply = {"design": write_design(design)}
    try:
        cautions: list[str] = []
        with held_warnings(cautions.append):
            drawing = _preview(design, progress)
        settled, reply["picture"] = drawing.design, pictures.picture(drawing, is_exact=False)
        reply["advice"] = advice.on_drawing(drawing, cautions, None)
    except GearartError as error:
        if edits:
            raise
        settled, reply["trouble"] = design, _refusal(error)
    reply |= {"settled": write_design(settled), "figure": figure}
    if request.get("pictureOnly", bool, False):  # in a drag, the controls wait until the hand rests
        return reply
    return reply | _form(request, design, settled, figure)


def _draw(request: Fields, progress: OnProgress) -> Reply:
    drawing, cautions = _full_drawing(design := request.design(), progress)
    picture = pictures.picture(drawing, is_exact=True)
    found = {"picture": picture, "advice": advice.on_drawing(drawing, cautions, design)}
    return found | facts.totals(drawing)


def _handles(request: Fields, progress: OnProgress) -> Reply:
    design = request.design()
    index = _selected(request, len(design.figures))
    has_any = type(design.figures[index].machine).handles is not Machine.handles
    return {"handles": [*pictures.handles(_preview(design, progress), index)] if has_any else []}


def _report(design: Design, progress: OnProgress) -> tuple[Rendering, Report]:
    drawing = _full_drawing(design, progress)[0]
    return drawing, _cached("report", design, lambda: report_on(drawing, InfoOptions(), progress))[
        0
    ]


def _measure(request: Fields, progress: OnProgress) -> Reply:
    drawing, report = _report(request.design(), progress)
    return ink.measured(report, drawing) | {"figures": facts.of_figures(drawing, progress)}


def _check(request: Fields, progress: OnProgress) -> Reply:
    is_heavy = request.get("isHeavy", bool) if "isHeavy" in request.given else None
    return advice.on_machine(request.design(), is_heavy, progress)


def _lighten(request: Fields, progress: OnProgress) -> Reply:
    design = request.design()
    return {"remedies": ink.remedies(design, *_report(design, progress), progress)}


def _frames(request: Fields, progress: OnProgress) -> Reply:
    timeline = _timeline(request, progress)
    first, step = (request.number(name, 0, timeline.turns) for name in ("first", "step"))
    turns = first + step * np.arange(int(request.number("count", 1, _MOST_FRAMES)))
    return {"shots": [*map(pictures.mechanism, timeline.shots(turns.clip(0, timeline.turns)))]}


Job = Callable[[Fields, OnProgress], Reply]
LIVE_JOBS: Mapping[str, Job] = {
    "edit": _edit,
    "controls": _controls,
    "handles": _handles,
    "draw": _draw,
    "measure": _measure,
    "check": _check,
    "lighten": _lighten,
    "commands": lambda request, progress: facts.commands(request.design()),
    "open": imports.open_file,
    "play": lambda request, progress: pictures.timed_ink(_timeline(request, progress)),
    "frames": _frames,
}
"""Those that follow the design as it is edited, and that the next edit ends."""
BACKGROUND_JOBS: Mapping[str, Job] = {
    "download": download,
    "vary": vary,
    "keep": imports.as_lines,
    "identify": imports.identify,
    "trace": imports.trace,
    "engrave": imports.engrave,
}
_JOBS = {**LIVE_JOBS, **BACKGROUND_JOBS}
