"""Talking to the studio as its page does, with a server or without."""

import base64
import contextlib
import json
import signal
import struct
import subprocess
import sys

import numpy as np

from gearart.design.toml import write_design
from gearart.studio.jobs import answer
from gearart.studio.requests import Fields


def unpacked(data):
    (length,) = struct.unpack_from("<I", data)
    blob = data[4 + length :]

    def filled(table):
        if place := table.get("$floats"):
            return np.frombuffer(blob, "<f4", place[1], place[0])
        if place := table.get("$bytes"):
            return blob[place[0] :][: place[1]]
        return table

    return json.loads(data[4 : 4 + length], object_hook=filled)


def ask(job, design, **request):
    text = design if isinstance(design, str) else write_design(design)
    status, data = answer(job, json.dumps({"design": text, "figure": 0, **request}).encode())
    assert status == 200, data
    return unpacked(data)


def as_file(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "data": base64.b64encode(data).decode()}


def about_file(job, content, name="mine.svg", **request):
    return ask(job, "", file=as_file(name, content), **request)


def changed(design, **edit):
    reply = ask("edit", design, edits=[edit])
    assert "refusal" not in reply, (edit, reply["refusal"])
    return read(reply["design"])


def edited(design, *edits):
    """Each edit is a path with a value, or with an action after an exclamation mark."""
    for path, *value in edits:
        path, _, action = path.partition("!")
        design = changed(design, path=path, action=action, value=next(iter(value), None))
    return design


def mended(design, remedy):
    return edited(design, ("!mend", remedy["changes"]))


def machine_of(design):
    return design.figures[0].machine


def read(text):
    return Fields({"design": text}).design()


def bare(kind):
    return f'format = 1\n[[figure]]\nkind = "{kind}"'


@contextlib.contextmanager
def running(*words):
    """A studio's process, and its address."""
    process = subprocess.Popen(
        [sys.executable, "-m", "gearart", "studio", "--port", "0", "--no-browser", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        try:
            (url,) = (word for word in process.stdout.readline().split() if "http" in word)
            yield process, url
        finally:
            process.terminate()


def controls(design, **request):
    def walk(nodes):
        for node in nodes:
            yield node["path"], node
            yield from walk(node.get("children", ()))

    return dict(walk(ask("edit", design, **request)["form"]["sections"]))
