"""Running the examples in a page of the manual."""

import re
import shlex
import subprocess
from pathlib import Path
from unittest import mock

from click.testing import CliRunner
from vpype_cli import cli as vpype_main

from gearart.studio import server

ROOT = Path(__file__).parents[1]


def blocks(text):
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def run_examples(text, cli, folder):
    for language, code in blocks(text):
        if language == "toml":
            named = re.match(r"# (\S+\.toml)\n", code)
            (folder / (named[1] if named else "design.toml")).write_text(code)
        elif language == "csv":
            (folder / "parts.csv").write_text(code)
        elif language == "console":
            command, shown = code.removeprefix("$ gearart ").split("\n", 1)
            printed = cli(command).out
            assert re.fullmatch(re.escape(shown).replace(r"\.\.\.", ".*"), printed, re.DOTALL)
        elif language == "python":
            exec(code, {"__name__": "__main__"})
        else:
            subprocess.run(["sh", "-n"], input=code, text=True, check=True)
            for program, *words in (
                shlex.split(re.sub(r" +# .*", "", line)) for line in code.splitlines()
            ):
                if program == "gearart":
                    with mock.patch.multiple(server, serve=mock.DEFAULT, listening=mock.DEFAULT):
                        outcome = cli("", *words)  # a studio would serve for ever
                    assert (outcome.status, outcome.err) == (0, "")
                elif program == "vpype":
                    assert CliRunner().invoke(vpype_main, words).exit_code == 0, words
