"""Runs work in other processes, in order, and carries on when one of them dies."""

import contextlib
import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")
C = TypeVar("C")

_context: Any  # a worker's own


def _start(context: object) -> None:
    import multiprocessing

    global _context
    _context = context
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process decides what Ctrl-C does
    gc.set_threshold(50_000)

    def die_with(parent: Any) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=die_with, args=(multiprocessing.parent_process(),), daemon=True).start()


@contextlib.contextmanager
def rare_collections() -> Iterator[None]:
    """A match makes thousands of objects and frees them all; collecting every 700 only wastes time."""
    before = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _run(work: Callable[[list[T], Any], list[R]], chunk: list[T]) -> list[R]:
    return work(chunk, _context)


def in_workers(
    work: Callable[[list[T], C], list[R]], chunks: Iterable[list[T]], context: C, count: int
) -> Iterator[tuple[T, R | None]]:
    """Each task with its result, in order. None is for a task that killed a worker even on its own."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    def new_pool() -> "ProcessPoolExecutor":
        # Spawning is all that Windows has, so it is used, and tested, everywhere.
        return ProcessPoolExecutor(min(count, 61), multiprocessing.get_context("spawn"), _start, (context,))

    pool = new_pool()
    remaining = iter(chunks)
    queue: deque[list[T]] = deque()
    futures: deque[Future[list[R]]] = deque()
    try:
        while True:
            try:
                while len(queue) < 3 * count and (chunk := next(remaining, None)):
                    queue.append(chunk)
                    futures.append(pool.submit(_run, work, chunk))
                if not queue:
                    return
                results = futures.popleft().result()
                yield from zip(queue.popleft(), results, strict=True)
            except BrokenExecutor:
                pool.shutdown()
                pool = new_pool()
                for task in [task for chunk in queue for task in chunk]:
                    try:
                        yield task, pool.submit(_run, work, [task]).result()[0]
                    except BrokenExecutor:
                        pool = new_pool()
                        yield task, None
                queue.clear()
                futures.clear()
    finally:
        pool.shutdown(cancel_futures=True)
