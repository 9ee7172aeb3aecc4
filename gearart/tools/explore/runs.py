"""The names of one run's files, in a folder that may hold earlier runs."""

import re
from pathlib import Path
from typing import NamedTuple

from gearart.tools.saving.outputs import old_content

_DESIGN = re.compile(r"(\d{3,9})\.(?:toml|svg)")
_SHEET = re.compile(r"sheet(?:-(\d{1,9}))?\.(?:svg|png)")
_SHOWN = re.compile(rb", designs \d+ to (\d{3,9})</title>")


class RunNames(NamedTuple):
    sheet: str = "sheet"
    first: int = 1

    @classmethod
    def after_those_in(cls, folder: Path) -> "RunNames":
        """A number that a sheet shows is not used again, even if its design was deleted."""
        paths = [*folder.glob("*")]
        numbers = [int(found[1]) for p in paths if (found := _DESIGN.fullmatch(p.name.lower()))]
        sheets = {p: found for p in paths if (found := _SHEET.fullmatch(p.name.lower()))}
        numbers += (int(last) for path in sheets for last in _SHOWN.findall(old_content(path)))
        run = 1 + max((int(found[1] or 1) for found in sheets.values()), default=0)
        return cls(f"sheet-{run}" if run > 1 else "sheet", 1 + max(numbers, default=0))

    @property
    def sheets(self) -> list[str]:
        return [f"{self.sheet}.svg", f"{self.sheet}.png"]

    def numbers(self, designs: int) -> list[str]:
        return [f"{number:03}" for number in range(self.first, self.first + designs)]

    def title(self, about: str, designs: int) -> str:
        return f"{about}, designs {self.first:03} to {self.numbers(designs)[-1]}"
