"""Lists every public name and flag. `python -m tests.promises` adds new ones to promises.txt."""

import dataclasses
import inspect
from pathlib import Path

import click

import gearart
from gearart.cli import gearart as command
from gearart.params import Model
from gearart.values import stated

FILE = Path(__file__).with_name("promises.txt")


def arguments(name, call):
    """Those that can be given by position come with their place."""
    given = [p for p in inspect.signature(call).parameters.values() if p.name != "self"]
    for place, p in enumerate(given):
        if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{name}(#{place}{f' {p.name}' * (p.kind is p.POSITIONAL_OR_KEYWORD)})"
        elif p.kind is p.KEYWORD_ONLY:
            yield f"{name}({p.name}=)"


def members(name, cls):
    own = (base for base in cls.__mro__ if base.__module__.startswith("gearart"))
    names = {key for base in own for key in vars(base)}
    names |= {f.name for f in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    for key in (key for key in names if not key.startswith("_")):
        yield f"{name}.{key}"
        if inspect.isfunction(member := getattr(cls, key, None)):
            yield from arguments(f"{name}.{key}", member)
    if issubclass(cls, Model):
        yield from arguments(name, cls)
        for key, p in cls._params.items():
            yield from (f"{name}.{key} = {word}" for word in stated(p.value).choices)


def current():
    found = set()
    for name in gearart.__all__:
        thing = getattr(gearart, name)
        found |= {name, *(members if inspect.isclass(thing) else arguments)(name, thing)}
    context = click.Context(command)
    verbs = {verb: command.get_command(context, verb) for verb in command.list_commands(context)}
    flags = {
        verb: {flag for p in own.params for flag in (*p.opts, *p.secondary_opts) if flag[0] == "-"}
        for verb, own in verbs.items()
    }
    shared = flags["draw"] & flags["check"]
    for verb, own in flags.items():
        rest = own - shared | {"SOURCE"} if shared <= own else own
        found |= {f"gearart {verb}", *(f"gearart {verb} {flag}" for flag in rest)}
    return found | {f"gearart SOURCE {flag}" for flag in shared}


def kept():
    return set(FILE.read_text().splitlines())


if __name__ == "__main__":
    FILE.write_text("".join(f"{line}\n" for line in sorted(current() | kept())))
