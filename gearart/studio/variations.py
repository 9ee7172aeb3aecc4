"""One cell of the sheet of variations."""

from gearart.design.draft import Draft, FigureDraft
from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import GearartError, OnProgress
from gearart.formats.png import write_small_png
from gearart.tools.explore import ExploreOptions
from gearart.tools.explore.trial import Entry, explore_job, try_candidate
from .imports import THUMBNAIL
from .requests import Fields

_TRIALS = 3  # of which the best is shown
_MOST_TRIALS = 12
_NEARER = 0.7  # of the spread, after each trial that cannot be drawn


def vary(request: Fields, progress: OnProgress) -> dict[str, object]:
    """A variation of the design, or with no spread a new machine of its kind."""
    draft, spread = request.draft(), request.number("spread", 0, 1)
    if not spread:
        first = draft.figures[0]
        pens = {name: v for name, v in first.values.items() if name in ("pens", "pen_width")}
        draft = Draft([FigureDraft(first.kind, pens)], draft.setup)
    entries: list[Entry] = []
    for number in range(_MOST_TRIALS):
        progress(number / _MOST_TRIALS)
        search = ExploreOptions(seed=request.get("seed", int), spread=spread or None, count=1)
        outcome = try_candidate(explore_job(draft, bool(spread), search), number)
        if isinstance(outcome, Entry):
            entries.append(outcome)
        elif outcome.field == "page":  # its true size is too large
            draft = Draft(draft.figures, draft.setup | {"fit": True})
        else:
            spread *= _NEARER
        if entries and number + 1 >= _TRIALS:
            break
    if isinstance(outcome, GearartError) and not entries:
        raise outcome
    best = max(entries, key=lambda entry: (not entry.cautions, entry.merit.score))
    png = write_small_png(best.thumbnail, THUMBNAIL)
    return {"design": write_design(best.design), "label": label(best.design), "png": png}
