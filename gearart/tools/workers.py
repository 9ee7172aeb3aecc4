"""Running independent jobs on every core."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from gearart.errors import GearartError
from gearart.params import Omitted, param
from gearart.params.values import Whole

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def workers_param() -> Any:
    return param("Processes to share the work.", Whole(1, 60), default=Omitted("one for each core"))


@contextmanager
def process_map(workers: int | None, jobs: int) -> Iterator[Mapper]:
    """Yields a `map` that keeps its order. Leaving stops the workers, whatever they are doing."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(workers or cores or 1, jobs, 60)
    if count <= 1:
        yield map
        return

    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    # Forking is unsafe beside the thread that paints the progress bar.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    def mapped(job: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        with worker_environment():
            futures = [pool.submit(job, item) for item in items]
        return (future.result() for future in futures)

    try:
        yield mapped
    except BrokenExecutor:
        raise GearartError(
            "a worker was stopped, perhaps for lack of memory; give --workers 1", "workers"
        ) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        # One may have died halfway through a result, and the pool would wait for the rest.
        cast(Any, pool)._result_queue._writer.close()  # noqa: SLF001
        pool.shutdown()


@contextmanager
def worker_environment() -> Iterator[None]:
    """Workers started inside ignore Ctrl-C even while importing, and keep NumPy to one thread."""
    from multiprocessing import resource_tracker

    if os.name == "posix":  # started by the first worker, it would let Ctrl-C through again
        resource_tracker.ensure_running()
    added = _ONE_THREAD.keys() - os.environ.keys()
    os.environ.update({name: _ONE_THREAD[name] for name in added})
    mask = getattr(signal, "pthread_sigmask", lambda how, signals: ())
    before = mask(getattr(signal, "SIG_BLOCK", 0), {signal.SIGINT})
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]
        mask(getattr(signal, "SIG_SETMASK", 0), before)


def _start_worker() -> None:
    """A pool's worker would wait for ever if its parent were killed."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    ignore_ctrl_c()
    threading.Thread(target=follow_parent, daemon=True).start()


def ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
