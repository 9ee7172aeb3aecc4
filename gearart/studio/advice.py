"""Errors and warnings about a design, each with its figure and the remedies that were tried."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from gearart.design.design import Design
from gearart.errors import GearartError, OnProgress, held_warnings, no_progress
from gearart.render.limits import simulating
from gearart.render.plan import Plan
from gearart.render.strokes import Rendering
from gearart.tools.check import verdict_on
from gearart.tools.check.remedies import larger_page, overridden
from .pictures import figure_boxes
from .wording import for_the_page, full_path, in_words, split_path, title

Item = dict[str, object]
Overrides = Mapping[str, str]

_ABOUT_ROOM = "page", "margin", "caption"
_ROUNDING = 0.05  # mm
_WEAR, _MOVE = "paper-wear", "move"


def item(level: str, topic: str, field: str, text: str, figures: Iterable[int]) -> Item:
    """`level` is error or warning."""
    about = {"level": level, "topic": topic, "path": full_path(field), "figures": [*figures]}
    return about | {"text": for_the_page(text), "remedies": []}


def remedy(changes: Overrides, figure: int | None, label: str = "") -> Item:
    return {"label": label or in_words(changes, figure), "changes": dict(changes)}


def downloadable(design: Design, changes: Overrides) -> Overrides | None:
    """The changes, with a larger page if they need one, or None if they leave nothing to plot."""
    with suppress(GearartError), held_warnings():
        changed = overridden(design, changes)
        if _can_be_plotted(changed):
            return changes
        if _can_be_plotted(changed.replace(page=(page := larger_page(changed)))):
            return {**changes, "page": page}
    return None


def _can_be_plotted(design: Design) -> bool:
    with suppress(GearartError), simulating(design, no_progress, preview=True):
        plan = Plan(design, preview=False)
        plan.layout.check(must_fit=True)
        plan.caption.check()
        return True
    return False


def on_drawing(drawing: Rendering, cautions: Sequence[str], design: Design | None) -> list[Item]:
    """The warnings of a rendering. They get remedies if the `design` that it came from is given."""
    items = []
    for field, _, problem in (caution.partition(": ") for caution in cautions):
        figure, path = split_path(field)
        if field in _ABOUT_ROOM:
            text = problem.rpartition("; ")[0] if design else problem
            text += ", so it cannot be plotted" * (field == "page" and bool(design))
            level = "error" if field == "page" else "warning"
            outside = dict(_past_margin(drawing))
            found = item(level, "page", field, text or problem, outside)
            found["remedies"] = [*_more_room(design, outside)] if design else []
        else:
            is_named = path and (
                figure is None or path != drawing.design.figures[figure].machine.kind
            )
            text = f"{title(path)}: {problem}" if is_named else problem
            found = item("warning", "drawing", field, text, [figure] if figure is not None else [])
        items.append(found)
    return items


def _past_margin(drawing: Rendering) -> Iterator[tuple[int, complex | None]]:
    """Each such figure, with the least shift that brings it inside if there is one. Its y is up."""
    margin = drawing.design.margin + drawing.design.tolerance
    for index, box in enumerate(figure_boxes(drawing)):
        if not box:
            continue
        spare = [
            (box[n] - margin, side - margin - box[n + 2]) for n, side in enumerate(drawing.page)
        ]
        if min(map(min, spare)) < -3 * drawing.design.tolerance:
            x, y = (min(0, after) - min(0, before) for before, after in spare)
            yield index, complex(x, -y) if min(map(sum, spare)) > -_ROUNDING else None


def _more_room(design: Design, outside: Mapping[int, complex | None]) -> Iterator[Item]:
    moves = {}
    for index, shift in outside.items():
        figure = design.figures[index]
        if shift and not (design.fit or any(s.path[0] == "position" for s in figure.sweeps)):
            place = complex(*figure.position) + shift
            moves[f"figure.{index + 1}.position"] = f"{place.real:.2f}mm,{place.imag:.2f}mm"
    if moves and len(moves) == len(outside) and downloadable(design, moves) == moves:
        yield remedy(moves, None, f"Move {'them' if len(moves) > 1 else 'it'} inside the margin")
    if (fitted := downloadable(design, {"fit": "true"})) and "page" not in fitted:
        yield remedy(fitted, None, "Fit it all inside the margin")
    with suppress(GearartError):
        if larger := downloadable(design, {"page": larger_page(design)}):
            yield remedy(larger, None)


def on_machine(design: Design, is_heavy: bool | None, progress: OnProgress) -> Item:
    """The verdict of `check`. Where the ink was measured, that outranks its guess from the laps."""
    verdict = verdict_on(design, progress)
    tried = cache(lambda *changes: downloadable(design, dict(changes)))
    items, notes, takes_more = [], [*map(for_the_page, verdict.notes)], False
    for finding in verdict.findings:
        progress(1)
        if finding.rule == _WEAR and is_heavy is not None:
            laps = finding.problem.partition(", and past")[0]
            notes += [] if is_heavy else [f"{laps}, but passes no spot too often"]
            continue
        if finding.rule == _MOVE and finding.severity == "warning":  # nothing is amiss
            notes.append(for_the_page(finding.problem))
            takes_more = True
            continue
        figure = split_path(finding.field)[0] if design.figures[1:] else 0
        owners = [] if figure is None else [figure]
        found = item(finding.severity, "real machine", finding.field, finding.problem, owners)
        if changes := finding.changes and tried(*finding.changes.items()):
            found["remedies"] = [remedy(changes, figure)]
        items.append(found)
    if not verdict.drawable:
        tone, words = "bad", "Not drawable"
    elif not any(figure.machine.has_rules for figure in design.figures):
        tone, words = "", "No rules to check"
    elif items or is_heavy:
        tone, words = "warn", "Drawable, with care"
    elif takes_more:
        tone, words = "warn", "Drawable, with more parts"
    else:
        tone, words = "good", "Drawable"
    return {"tone": tone, "words": words, "advice": items, "notes": notes}
