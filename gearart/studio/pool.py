"""Processes that do the studio's work, so that stale or endless work can be stopped."""

import asyncio
import multiprocessing
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from gearart.tools.workers import ignore_ctrl_c, worker_environment
from .jobs import Answer, answer, warm_up

MAX_SECONDS = 120
MAX_WAITING = 32
_WORKERS = 3  # the page keeps at most two busy with anything but its preview
_GRACE = 0.5  # seconds for a job to stop by itself, before its process is replaced
_LOST = 503, b"The work was stopped, perhaps for lack of memory; try a lighter design."


class _Stale(BaseException):
    """Unwinds a job that nobody waits for."""


def _work(pipe: Connection, stale: Any) -> None:
    def progress(fraction: float) -> None:
        if stale.value:
            raise _Stale

    ignore_ctrl_c()
    warm_up()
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
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.stale = context.RawValue("b")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, self.stale), daemon=True)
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
    def __init__(self) -> None:
        # The last one used is taken first, as it may still hold the design's curves.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._workers: set[_Worker] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._closed = asyncio.Event()
        self._waiting = 0

    def start(self) -> None:
        """Bring the workers up to their number."""
        while len(self._workers) < _WORKERS and not self._closed.is_set():
            self._workers.add(worker := _Worker())
            self._starting.add(task := asyncio.create_task(self._add_when_ready(worker)))
            task.add_done_callback(self._starting.discard)

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers:
            worker.process.kill()

    async def _add_when_ready(self, worker: _Worker) -> None:
        await asyncio.to_thread(worker.ask, None)
        self._idle.put_nowait(worker)

    async def run(self, job: str, body: bytes, hung_up: Awaitable[object]) -> Answer:
        ends = [asyncio.ensure_future(hung_up), asyncio.ensure_future(self._closed.wait())]
        self._waiting += 1
        try:
            if self._waiting > MAX_WAITING:
                return 503, b"The studio has too much to do; close some of its tabs."
            idle = asyncio.create_task(self._idle.get())
            await asyncio.wait([idle, *ends], return_when=asyncio.FIRST_COMPLETED)
            return _LOST if idle.cancel() else await self._run_on(idle.result(), job, body, ends)
        finally:
            self._waiting -= 1
            for end in ends:
                end.cancel()

    async def _run_on(
        self, worker: _Worker, job: str, body: bytes, ends: Sequence[asyncio.Future[Any]]
    ) -> Answer:
        worker.stale.value = False
        work = asyncio.create_task(asyncio.to_thread(worker.ask, (job, body)))
        ended, _ = await asyncio.wait(
            [work, *ends], timeout=MAX_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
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
