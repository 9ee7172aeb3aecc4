import asyncio
import json
import os
import signal
import socket

import httpx
import pytest

from gearart import Design, Spiro
from gearart.design.toml import write_design
from gearart.studio import pool
from gearart.studio.app import MAX_REQUEST
from gearart.studio.server import listening
from tests.studio.asking import bare, running, unpacked

LIGHT = {"design": bare("spiro"), "figure": 0}
HEAVY = {"design": write_design(Design(Spiro(ring=39989, wheel=19997)))}


@pytest.fixture(scope="module")
def client():
    with running() as (_, url), httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


def test_it_listens_on_loopback_alone():
    with listening([0]) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_gives_way_to_the_next_or_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with listening([port, 0]) as listener:
            assert listener.getsockname()[1] != port
        status, _, err = cli(f"studio --no-browser --port {port}")
    assert status == 2 and f"port: {port} is in use" in err


@pytest.mark.parametrize("words", ["missing.toml", "--ring 96", "spiro --ring 0"])
def test_a_bad_source_is_refused_before_it_serves(cli, words):
    assert cli(f"studio --no-browser --port 0 {words}")[:2] == (2, "")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:9", "origin": "http://localhost:9"}, 200),
        ({"host": "example.test"}, 403),
        ({"host": "127.0.0.1.example.test"}, 403),
        ({"origin": "http://example.test"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_it_answers_only_its_own_page(client, headers, status):
    assert client.post("/private/edit", json=LIGHT, headers=headers).status_code == status
    assert client.get("/private/main.js", headers=headers).status_code == status


def test_it_serves_only_its_own_files(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert client.get("/private/gallery/nested-lace.png").status_code == 200
    for path in ("..%2fapp.py", "gallery/nested-lace.toml", "gallery/..%2f..%2fREADME.md"):
        assert client.get(f"/private/{path}").status_code == 404


def test_odd_and_large_requests_are_refused(client):
    for body in (b"", b"[]", b'{"design": 5}', b"[" * 100_000):
        assert client.post("/private/draw", content=body).status_code == 400
    assert client.post("/private/draw", content=bytes(MAX_REQUEST + 1)).status_code == 413
    unannounced = (bytes(1_000_000) for _ in range(MAX_REQUEST // 1_000_000 + 1))
    assert client.post("/private/draw", content=unannounced).status_code == 413


def test_stale_and_endless_work_is_stopped(monkeypatch):
    """With one worker, the next job can be done only if the last one has ended."""
    monkeypatch.setattr(pool, "_LIVE_WORKERS", 1)

    async def scenario():
        workers, never = pool.Pool(is_background=False), asyncio.Event().wait
        heavy, light = (json.dumps(request).encode() for request in (HEAVY, LIGHT))
        workers.start()
        try:
            answers = [await workers.run("edit", light, never())]
            answers += [await workers.run("draw", heavy, asyncio.sleep(0.1))]
            answers += [await workers.run("edit", light, never())]
            monkeypatch.setattr(pool, "MAX_SECONDS", 0.1)
            return [*answers, await workers.run("draw", heavy, never())]
        finally:
            workers.close()

    first, stale, after, endless = asyncio.run(scenario())
    assert (first[0], stale[0], after, endless[0]) == (200, 503, first, 503)
    assert b"the studio's limit" in endless[1]


def test_it_opens_its_source_and_stops_cleanly_on_ctrl_c():
    with running("rotors", "--title", "Mine") as (process, url):
        opening = unpacked(httpx.post(f"{url}private/start", trust_env=False).content)
        assert 'title = "Mine"' in opening["source"]
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when the workers have gone too.
        out, err = process.communicate(timeout=30)
        assert (out, err.strip(), process.returncode) == ("", "Stopped.", 130)
