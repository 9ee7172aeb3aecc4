"""A design in a few words, for captions and labels."""

from .design import Design
from .figure import PLACEMENT, Figure

PLACING = ("rotation", "scale")
_MOST_FIGURES = 3


def recipe(design: Design, placing: tuple[str, ...] = PLACING) -> str:
    """`placing` names the figure's own values to give, where they are not at their defaults."""
    is_alone = len(design.figures) == 1
    recipes = list(dict.fromkeys(_figure_recipe(f, is_alone, placing) for f in design.figures))
    rest = len(recipes) - _MOST_FIGURES
    return "; ".join(recipes[:_MOST_FIGURES] + [f"and {rest} more"] * (rest > 0))


def label(design: Design) -> str:
    """Short enough for a thumbnail."""
    first, *others = design.figures
    count = first.copy_count * first.around
    copies = f" x{count}" * (count > 1)
    turn = f" at {first.rotation:g}\N{DEGREE SIGN}" * bool(first.rotation and not first.sweep)
    return (
        f"{first.machine.short_label() or first.machine.kind}{turn}{copies}{' ...' * bool(others)}"
    )


def _figure_recipe(figure: Figure, is_alone: bool, placing: tuple[str, ...]) -> str:
    """Among several figures, sizes and counts would bury what each is."""
    facts = figure.machine.recipe_phrases()
    for name in placing:
        is_telling = name == "rotation" or (is_alone and not figure.fills_page)
        if is_telling and not figure.is_default(name) and name not in figure.swept_keys:
            facts[name] = f"{name} {vars(figure)[name]:g}"
    for sweep in (s for s in figure.sweep if is_alone or s.path[0] not in PLACEMENT):
        facts[sweep.key] = f"{sweep.key.replace('_', '-')} {' to '.join(sweep.ends)}"
    counts = [f"{figure.copy_count} copies"] * bool(figure.sweep)
    counts += [f"{figure.around} around"] * (figure.around > 1 and "around" not in facts)
    return f"{figure.machine.kind} {', '.join([*facts.values(), *counts * is_alone])}".strip()
