"""What the page can ask for. Each job is given a request, and depends on nothing else."""

import importlib
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from gearart.design.design import Design
from gearart.design.draft import Draft, FigureDraft
from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import GearartError, OnProgress, held_warnings, no_progress
from gearart.formats.export import read_options, suffixes
from gearart.formats.input_files import without_files
from gearart.formats.photos import starts_like_picture
from gearart.formats.png import write_small_png
from gearart.formats.svg_design import NoDesign, design_text
from gearart.kinds.registry import all_kinds
from gearart.params.text_files import decode_design
from gearart.render import render
from gearart.render.strokes import Rendering
from gearart.render.timeline import Timeline
from gearart.tools.animate import AnimateOptions, make_animation
from gearart.tools.draw import Drawing
from gearart.tools.explore import ExploreOptions
from gearart.tools.explore.trial import Entry, explore_job, try_candidate
from gearart.tools.sound import SoundOptions, make_sound
from gearart.tools.sources import starts_like_svg
from gearart.tools.stored.comparison import compare_with_design
from . import facts, imports, pictures
from .controls import form
from .edits import edited
from .gallery import FIRST_DESIGN
from .pictures import packed
from .requests import BadRequest, Fields, read_design

T = TypeVar("T")
Answer = tuple[int, bytes]
"""An HTTP status and its content."""
Reply = dict[str, object]

TAKE_FILES = ("open", "keep", "identify", "trace", "engrave")
_COARSE = 1 / 2000  # the first preview's tolerance, over the page's shorter side
_MOST_FRAMES = 240
_TRIALS = 3  # for each cell of a grid, of which the best is shown
_NO_FILES = (
    "the studio opens none. Start it with gearart studio and the design or option that names "
    "the file"
)
_recent: dict[str, tuple[Design, Any, list[str]]] = {}


def warm_up() -> None:
    """Load what the first answers would wait for."""
    for module in ("scipy.spatial", "PIL.Image"):
        importlib.import_module(module)
    all_kinds()
    _preview(read_design(FIRST_DESIGN), no_progress)


def answer(job: str, body: bytes, progress: OnProgress = no_progress) -> Answer:
    """Bad values are an answer like any other, since the page shows them at their controls."""
    cautions: list[str] = []
    try:
        with without_files(_NO_FILES), held_warnings(cautions.append):
            request = Fields({"file": body}) if job in TAKE_FILES else Fields.parsed(body)
            reply = JOBS[job](request, progress)
        return 200, packed({"warnings": [*map(facts.for_the_page, cautions)]} | reply)
    except GearartError as error:
        return 200, packed({"refusal": _refusal(error)})
    except BadRequest as error:
        return 400, str(error).encode()
    except Exception as error:
        problem = f"gearart failed ({type(error).__name__}: {error}); please report this design."
        return 500, problem.encode(errors="replace")


def _refusal(error: GearartError) -> dict[str, str]:
    return {
        "path": facts.full_path(error.field),
        "problem": facts.for_the_page(error.args[0]),
        "message": facts.for_the_page(str(error)),
    }


def _cached(name: str, design: Design, make: Callable[[], T]) -> tuple[T, list[str]]:
    """The result of `make` and its warnings, kept under `name` until the design changes."""
    if name not in _recent or _recent[name][0] != design:
        _recent.pop(name, None)
        cautions: list[str] = []
        with held_warnings(cautions.append):
            made = make()
        _recent[name] = design, made, [*map(facts.for_the_page, cautions)]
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


def _form(request: Fields, design: Design, settled: Design, figure: int) -> Reply:
    figure = min(figure, len(design.figures) - 1)
    counts = Fields(request.get("counts", dict, {}))
    shown = form(design, settled, figure, lambda path, usual: counts.get(path, int, usual))
    return {"figure": figure, "form": shown}


def _controls(request: Fields, progress: OnProgress) -> Reply:
    design, settled = request.design(), request.design("settled")
    if [f.machine.kind for f in design.figures] != [f.machine.kind for f in settled.figures]:
        raise BadRequest("settled is another design")
    return _form(request, design, settled, int(request.number("figure", 0, 10**6)))


def _edit(request: Fields, progress: OnProgress) -> Reply:
    """A change is taken only if it can be drawn. A design as it was opened is always taken."""
    edits = [Fields(edit) for edit in request.get("edits", list, [])]
    design, figure = edited(request.draft(), edits, int(request.number("figure", 0, 10**6)))
    reply: Reply = {"design": write_design(design)}
    try:
        drawing = _preview(design, progress)
        settled, reply["picture"] = drawing.design, pictures.picture(drawing)
    except GearartError as error:
        if edits:
            raise
        settled, reply["trouble"] = design, _refusal(error)
    return reply | {"settled": write_design(settled)} | _form(request, design, settled, figure)


def _draw(request: Fields, progress: OnProgress) -> Reply:
    drawing, cautions = _full_drawing(request.design(), progress)
    return {"picture": pictures.picture(drawing), "warnings": cautions} | facts.totals(drawing)


def _measure(request: Fields, progress: OnProgress) -> Reply:
    return facts.measured(_full_drawing(request.design(), progress)[0], progress)


def _download(request: Fields, progress: OnProgress) -> Reply:
    design, form = request.design(), request.get("format", str)
    if form == "toml":  # as it stands, so that work can be saved before it fits the page
        data = write_design(design).encode()
    elif f".{form}" in suffixes("picture"):
        data = Drawing.of(render(design, progress)).encode(f".{form}")
    elif form in ("gcode", "dxf"):
        device = request.get("device", str) if form == "gcode" else None
        with without_files("the studio opens none. Type its values, as in grbl,speed=30"):
            options = read_options([Path(f"drawing.{form}")], {"device": device})
        data = Drawing.of(render(design, progress)).encode(f".{form}", **options)
    elif form == "gif":
        data = make_animation(design, AnimateOptions(), progress).encode(".gif", progress)
    elif form in ("scope.wav", "melody.wav"):
        data = make_sound(design, SoundOptions(voice=form.removesuffix(".wav")), progress).encode()
    else:
        raise BadRequest("format is unknown")
    return {"name": f"{facts.file_stem(design)}.{form}", "file": data}


def _open(request: Fields, progress: OnProgress) -> Reply:
    data = request.get("file", bytes)
    if starts_like_picture(data):
        return {"isPicture": True}
    if re.match(rb"%PDF|RIFF", data):
        raise GearartError("this file holds no design; open its .svg or .toml")
    if not starts_like_svg(data):
        return {"design": write_design(read_design(decode_design(data)))}
    try:
        design = read_design(design_text(data))
    except NoDesign:
        return {"foreign": True}
    if (found := compare_with_design(data)).is_design:
        return {"design": write_design(design)}
    note = f"this file {found.summary}"
    stored = {"design": write_design(design), "label": label(design), "note": note}
    return {"foreign": True, "stored": stored}


def _vary(request: Fields, progress: OnProgress) -> Reply:
    """A variation of the design for a grid, or with no spread a new machine of its kind."""
    draft, spread = request.draft(), request.number("spread", 0, 1)
    if not spread:
        first = draft.figures[0]
        pens = {name: v for name, v in first.values.items() if name in ("pens", "pen_width")}
        draft = Draft([FigureDraft(first.kind, pens)], draft.setup)
    search = ExploreOptions(seed=request.get("seed", int), spread=spread or None, count=1)
    job, outcomes = explore_job(draft, bool(spread), search), []
    for number in range(_TRIALS):
        progress(number / _TRIALS)
        outcomes.append(try_candidate(job, number))
    entries = [outcome for outcome in outcomes if isinstance(outcome, Entry)]
    if not entries:
        raise next(outcome for outcome in outcomes if isinstance(outcome, GearartError))
    best = max(entries, key=lambda entry: (not entry.cautions, entry.merit.score))
    png = write_small_png(best.thumbnail, imports.THUMBNAIL)
    return {"design": write_design(best.design), "label": label(best.design), "png": png}


def _frames(request: Fields, progress: OnProgress) -> Reply:
    timeline = _timeline(request, progress)
    first, step = (request.number(name, 0, timeline.turns) for name in ("first", "step"))
    turns = first + step * np.arange(int(request.number("count", 1, _MOST_FRAMES)))
    return {"shots": [*map(pictures.mechanism, timeline.shots(turns.clip(0, timeline.turns)))]}


JOBS: Mapping[str, Callable[[Fields, OnProgress], Reply]] = {
    "edit": _edit,
    "controls": _controls,
    "draw": _draw,
    "measure": _measure,
    "check": lambda request, progress: facts.checked(request.design(), progress),
    "commands": lambda request, progress: facts.commands(request.design()),
    "download": _download,
    "open": _open,
    "keep": imports.as_lines,
    "identify": imports.identify,
    "trace": imports.trace,
    "engrave": imports.engrave,
    "vary": _vary,
    "play": lambda request, progress: pictures.timed_ink(_timeline(request, progress)),
    "frames": _frames,
}
