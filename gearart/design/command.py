"""A design as the options that would draw it."""

import re
from collections.abc import Iterable, Iterator

from gearart.mechanics.shapes import drawn
from gearart.params import Model, Params
from gearart.params.values import Several, stated
from .design import SETUP, Design
from .figure import placement_of
from .pens import Pen

# What sh, zsh, fish, cmd and PowerShell all read alike, bare or between double quotes.
_BARE = re.compile(r"--?[a-z][a-z-]*|[\w./][\w./:=+,@-]*|-\d+", re.ASCII)
_LONGEST = 1000  # characters of one value
_UNQUOTABLE = re.compile(r"""["$`\\!%\u201c-\u201e\n]|^$""")


def as_command(words: Iterable[str]) -> str | None:
    """A line to paste into any usual shell, or None if some word has no such spelling."""
    words = list(words)
    if any(map(_UNQUOTABLE.search, words)):
        return None
    return " ".join(word if _BARE.fullmatch(word) else f'"{word}"' for word in words)


def as_words(design: Design) -> list[str] | None:
    """The kind and its options. Values at their defaults are left out.

    None where it takes a file: several figures, a kit, joints, many points, another design, lists
    within a list, or a pen that only a table can state.
    """
    figure, *others = design.figures
    pens = [*figure.pens, *filter(None, [design.caption_pen, figure.hatch_pen])]
    written = [*figure.machine.to_table().values(), *(m.written() for m in figure.moves)]
    written += [
        design.caption_font.written(),
        str(figure.along),
        *(s.written() for s in figure.sweeps),
    ]
    needs_file = any(map(_needs_file, written)) or len(figure.clip or "") > _LONGEST
    if others or needs_file or not all(map(_can_be_typed, pens)):
        return None
    left_out = figure.swept_keys | SETUP.keys()
    words = [figure.machine.kind]
    for model, params in (
        (figure.machine, figure.machine.params),
        (figure, placement_of(type(figure.machine))),
    ):
        words += _options(model, {name: p for name, p in params.items() if name not in left_out})
    if figure.fit:  # --fit is the page's
        words += ["--set", "figure.1.fit=true"]
    return [*words, *_options(design, SETUP)]


def _can_be_typed(pen: Pen) -> bool:
    has_separator = set(pen.name or "") & set(",;[")
    return not has_separator and pen.to_table().keys() <= {"color", "name", "width"}


def _needs_file(written: object) -> bool:
    if isinstance(written, str):
        return written.startswith(drawn.PREFIX) or len(written) > _LONGEST
    tables = (t for t in (written if isinstance(written, list) else [written]) if type(t) is dict)
    return any(isinstance(value, list | dict) for table in tables for value in table.values())


def _options(model: Model, params: Params) -> Iterator[str]:
    for name, p in params.items():
        value, kind = vars(model)[name], stated(p.value)
        if (model.is_default(name) and not p.always_named) or value is None:
            continue
        if isinstance(value, bool):
            yield f"--{p.flag}" if value else f"--no-{p.flag}"
            continue
        if isinstance(kind, Several) and isinstance(kind.write(value), list):
            items = [_text(item, kind.item.write(item)) for item in value]
            texts = (items if kind.repeated else [",".join(items)]) if items else ["none"]
        elif isinstance(written := kind.write(value), dict) and kind.repeated:
            texts = [f"{key}={item}" for key, item in written.items()]
        else:
            texts = [_text(value, written)]
        for text in texts:
            yield from (f"--{p.flag}", text)


def _text(value: object, written: object) -> str:
    if isinstance(value, Pen):
        ink = f"{value.color}@{value.width}mm" if value.width else value.color
        return f"{value.name}={ink}" if value.name else ink
    if isinstance(written, dict):
        return ",".join(f"{key}={item}" for key, item in written.items())
    return str(written)
