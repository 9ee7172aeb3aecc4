"""The files that a verb writes, and its report of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import click

from gearart.formats.files import unused_name
from gearart.tools.saving.outputs import Outputs
from .terminal import echo_json, wrote


@dataclass(frozen=True)
class VerbOutputs(Outputs):
    """What -o, --overwrite and --json ask for."""

    names: Sequence[str] = ()
    as_json: bool = False

    @property
    def paths(self) -> list[Path]:
        return [*map(Path, self.names)]

    def checked(self, suffixes: Sequence[str], stem: str | None = None) -> Self:
        """Refuse what cannot be written. With no -o, `stem` names a file in the first format."""
        default = [] if stem is None else [unused_name(stem, suffixes[0])]
        named = replace(self, names=self.names or default)
        self.check(named.paths, suffixes)
        return named

    def folder(self, default: str) -> Path:
        """The last -o, or else a new folder named after `default`."""
        return Path(self.names[-1] if self.names else unused_name(default, ""))

    def write_all(self, encode: Callable[[str], bytes]) -> None:
        self.write_each(self.paths, encode)

    def report(self, facts: Mapping[str, object], summary: str) -> None:
        if self.as_json:
            echo_json({"files": self.names, **facts})
        else:
            click.echo(f"{wrote(self.names)}: {summary}")
