"""Lists the public names and flags. `python -m tests.promises` adds new ones to promises.txt.

A method or attribute is promised only once the manual shows it, so add those lines by hand.
"""

import inspect
from pathlib import Path

import click

import gearart
from gearart.cli import gearart as command
from gearart.params import Model
from gearart.params.values import stated

FILE = Path(__file__).with_name("promises.txt")


def arguments(name, call):
    """Those that can be given by position come with their place."""
    given = [p for p in inspect.signature(call).parameters.values() if p.name != "self"]
    for place, p in enumerate(given):
        if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{name}(#{place}{f' {p.name}' * (p.kind is p.POSITIONAL_OR_KEYWORD)})"
        elif p.kind is p.KEYWORD_ONLY:
            yield f"{name}({p.name}=)"


def members():
    for name, cls in inspect.getmembers(gearart, inspect.isclass):
        keys = {*dir(cls), *getattr(cls, "__dataclass_fields__", ())}
        for key in (key for key in keys if not key.startswith("_")):
            yield f"{name}.{key}"
            if inspect.isfunction(member := getattr(cls, key, None)):
                yield from arguments(f"{name}.{key}", member)


def parameters(name, model):
    yield from arguments(name, model)
    for key, p in model.params.items():
        yield f"{name}.{key}"
        yield from (f"{name}.{key} = {word}" for word in stated(p.value).choices)


def names_and_flags():
    found = set(gearart.__all__)
    for name in gearart.__all__:
        if not inspect.isclass(thing := getattr(gearart, name)):
            found |= {*arguments(name, thing)}
        elif issubclass(thing, Model):
            found |= {*parameters(name, thing)}
    context = click.Context(command)
    verbs = {verb: command.get_command(context, verb) for verb in command.list_commands(context)}
    flags = {
        verb: {
            flag
            for p in own.get_params(click.Context(own, help_option_names=[]))
            for flag in (*p.opts, *p.secondary_opts)
            if flag[0] == "-"
        }
        for verb, own in verbs.items()
    }
    declared = {verb: {flag for p in own.params for flag in p.opts} for verb, own in verbs.items()}
    shared = flags["draw"] & flags["check"]
    for verb, own in flags.items():
        # A verb may declare an option of its own in place of a figure's, as explore does --seed.
        in_place = (declared[verb] - declared["draw"]) & shared
        rest = own - shared | in_place | {"SOURCE"} if shared <= own else own
        found |= {f"gearart {verb}", *(f"gearart {verb} {flag}" for flag in rest)}
    return found | {f"gearart SOURCE {flag}" for flag in shared}


def kept():
    return set(FILE.read_text().splitlines())


if __name__ == "__main__":
    FILE.write_text("".join(f"{line}\n" for line in sorted(names_and_flags() | kept())))
