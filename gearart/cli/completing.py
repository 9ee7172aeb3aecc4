"""What Tab offers for a value."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click
from click.shell_completion import CompletionItem

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def offering(words: Iterable[str] = (), files: bool = False) -> Completer:
    """A shell lists either words or files, so files that start like a word are listed as words."""

    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [word for word in words if word.startswith(typed)]
        if files and not found:
            return [CompletionItem(typed, type="file")]
        near = Path().iterdir() if files else ()
        found += (
            p.name for p in near if p.name.startswith(typed) and p.suffix in (".toml", ".svg")
        )
        return [*map(CompletionItem, found)]

    return complete


FILES = offering(files=True)
