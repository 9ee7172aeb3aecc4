"""Processes that do the studio's work, so that stale or endless work can be stopped."""

import asyncio
import gc
import multiprocessing
import os
import sys
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from gearart.tools.workers import ignore_ctrl_c, worker_environment
from .jobs import Answer, answer, warm_up

MAX_SECONDS = 120
MAX_WAITING = 32
_LIVE_WORKERS = 3  # one for the preview, while the others finish or drop stale work
_BACKGROUND_WORKERS = 2
_NICENESS = 5  # of those, so that a preview gets a core first
_GRACE = 0.5  # seconds for a job to stop by itself, before its process is replaced
_LOST = 503, b"The work was stopped, perhaps for lack of memory; try a lighter design."


class _Stale(BaseException):
    """Unwinds a job that nobody waits for."""


def _work(pipe: Connection, stale: Any, done: Any, is_background: bool) -> None:
    def progress(fraction: float) -> None:
        done.value = fraction
        if stale.value:
            raise _Stale

    ignore_ctrl_c()
    if is_background and sys.platform != "win32":
        os.nice(_NICENESS)
    warm_up()
    gc.freeze()  # or a collection would look through every module, in the midst of a drag
    reply: Answer = _LOST  # the first says only that it is ready
    with suppress(EOFError, OSError):
        while True:
            pipe.send(reply)
            try:
                job, body = pipe.recv()
                reply = answer(job, body, progress)
            except _Stale:
                reply = _LOST


class _Worker:
    def __init__(self, is_background: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.stale = context.RawValue("b")
        self.done = context.RawValue("d")
        self.ticket = ""
        self._pipe, theirs = context.Pipe()
        given = theirs, self.stale, self.done, is_background
        self.process = context.Process(target=_work, args=given, daemon=True)
        with worker_environment():
            self.process.start()
        theirs.close()

    def ask(self, question: tuple[str, bytes] | None) -> Answer | None:
        """The process's next reply, or None if it has ended."""
        try:
            if question:
                self._pipe.send(question)
            reply: Answer = self._pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            return None
        return reply


class Pool:
    """Downloads and searches have a pool in the background, so that editing never waits for one."""

    def __init__(self, is_background: bool) -> None:
        self._is_background = is_background
        # The last one used is taken first, as it may still hold the design's curves.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._workers: set[_Worker] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._closed = asyncio.Event()
        self._waiting = 0

    def start(self) -> None:
        """Bring the workers up to their number."""
        count = _BACKGROUND_WORKERS if self._is_background else _LIVE_WORKERS
        while len(self._workers) < count and not self._closed.is_set():
            self._workers.add(worker := _Worker(self._is_background))
            self._starting.add(task := asyncio.create_task(self._add_when_ready(worker)))
            task.add_done_callback(self._starting.discard)

    async def start_after(self, other: "Pool") -> None:
        await other.ready()
        self.start()

    async def ready(self) -> None:
        await asyncio.gather(*self._starting)

    def progress(self) -> dict[str, float]:
        """How far each job with a ticket has got."""
        return {worker.ticket: worker.done.value for worker in self._workers if worker.ticket}

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers:
            worker.process.kill()

    async def _add_when_ready(self, worker: _Worker) -> None:
        await asyncio.to_thread(worker.ask, None)
        self._idle.put_nowait(worker)

    async def run(
        self, job: str, body: bytes, hung_up: Awaitable[object], ticket: str = ""
    ) -> Answer:
        ends = [asyncio.ensure_future(hung_up), asyncio.ensure_future(self._closed.wait())]
        self._waiting += 1
        try:
            if self._waiting > MAX_WAITING:
                return 503, b"The studio has too much to do; close some of its tabs."
            idle = asyncio.create_task(self._idle.get())
            await asyncio.wait([idle, *ends], return_when=asyncio.FIRST_COMPLETED)
            if idle.cancel():
                return _LOST
            idle.result().ticket = ticket
            return await self._run_on(idle.result(), job, body, ends)
        finally:
            self._waiting -= 1
            for end in ends:
                end.cancel()

    async def _run_on(
        self, worker: _Worker, job: str, body: bytes, ends: Sequence[asyncio.Future[Any]]
    ) -> Answer:
        worker.stale.value = worker.done.value = 0
        work = asyncio.create_task(asyncio.to_thread(worker.ask, (job, body)))
        ended, _ = await asyncio.wait(
            [work, *ends], timeout=MAX_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        worker.ticket = ""
        if not work.done():
            worker.stale.value = True
            await asyncio.wait([work], timeout=_GRACE)
        if work.done() and work.result():
            self._idle.put_nowait(worker)
        else:
            worker.process.kill()
            self._workers.remove(worker)
            self.start()
        if not ended:
            problem = f"That takes over {MAX_SECONDS} s, which is the studio's limit"
            return 503, f"{problem}; lighten the design, or use the command line.".encode()
        return await work or _LOST
