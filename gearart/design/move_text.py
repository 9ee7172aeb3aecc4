"""Reading a figure's moves from text or tables."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gearart.errors import GearartError, show, suggest
from gearart.params.compound import Compound, FileValue, Slot
from gearart.params.units import as_typed
from gearart.params.values import FileUse, NewItem, Several
from .moves import Add, Bend, Feed, Grow, Move, Repeat, Stretch, Travel, Turn
from .picture_moves import Relief, Tone

MAX_MOVES = 100
"""Of a figure, with those of the machines that it adds."""
_ALL = Repeat, Turn, Feed, Grow, Travel, Add, Stretch, Bend, Relief, Tone
MOVES = {move.word: move for move in _ALL}


class MoveValue(FileValue[Move], Compound[Move]):
    """Text such as `turn:1/4`, or a table of one name and its values."""

    metavar = "NAME:VALUES"
    expects = f"one of {', '.join(move.form for move in MOVES.values())}"

    def read_in(self, folder: Path, raw: object) -> Move:
        if isinstance(raw, Move):
            return raw
        given: Any
        if isinstance(raw, Mapping) and len(raw) == 1:
            ((name, given),) = raw.items()
        elif isinstance(raw, str):
            name, given = [*re.split("[:\uff1a]", raw, maxsplit=1), ""][:2]
        else:
            self.refuse(raw, "is not a move")
        if not (move := MOVES.get(as_typed(name))):
            word = re.split(r"[^a-z]", as_typed(name))[0]
            remedy = (
                f"write {MOVES[word].form}"
                if word in MOVES
                else suggest(word, MOVES, f"give {self.expects}")
            )
            raise GearartError(f"{show(name)} is not a move; {remedy}")
        if isinstance(given, str) and re.search(rf"[,; ]({'|'.join(MOVES)}):", given):
            raise GearartError(
                f"{show(raw)} is several moves; give each its own --move or list item"
            )
        params = [*move.params.values()]
        values: Sequence[Any] = move.split(given)
        if len(values) != len(params) or any(isinstance(v, str) and not v.strip() for v in values):
            raise GearartError(f"{show(raw)} has the wrong count of values; write {move.form}")
        if isinstance(value := params[0].value, FileValue):
            values = [value.read_in(folder, values[0]), *values[1:]]
        return move(**dict(zip(move.params, values, strict=True)))

    def write(self, value: Move) -> object:
        return value.written()

    def short_text(self, value: Move) -> str:
        return str(value)

    def new_item(self, items: Sequence[Move]) -> object:
        return Turn.offer().text

    def new_items(self) -> Sequence[NewItem]:
        return [move.offer() for move in _ALL]

    def file_use(self, value: Move | None) -> FileUse | None:
        return value.file_use() if value else None

    def parts(self, value: Move) -> Mapping[str, Slot]:
        return value.parts()

    def with_part(self, value: Move, name: str, new: object) -> Move:
        return value.with_part(name, new)


class Moves(Several[Move]):
    def __init__(self) -> None:
        super().__init__(MoveValue(), 0, MAX_MOVES, repeated=True)
        self.expects = f"up to {MAX_MOVES}, each {self.item.expects}"

    def read(self, raw: object) -> tuple[Move, ...]:
        found = super().read(raw)
        if (total := _count(found)) > MAX_MOVES:
            problem = f"come to {total:,} with those of the machines added"
            raise GearartError(f"{problem}, and the limit is {MAX_MOVES}; give fewer")
        return found

    def relative_to(self, folder: Path, raw: object) -> object:
        return [self.item.relative_to(folder, item) for item in self._items(raw)]


def _count(own: Sequence[Move]) -> int:
    return len(own) + sum(_count(move.figure.moves) for move in own if isinstance(move, Add))
