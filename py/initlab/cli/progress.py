"""Progress and the time left, on a terminal."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from initlab.messages import say

EVERY = 1.0  # seconds
SPEED = 2e10  # multiply-adds a second, to go by until some of the work is done


def seconds_left(total: float, done: float, took: float, since: float) -> float:
    """`done` of the `total` cost took `took` seconds, and `since` more have passed."""
    speed = done / took if done and took else SPEED
    return max((total - done) / speed - since, 1)


@contextmanager
def shown(total: float, lang: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell each finished piece's cost. A thread draws, as a piece may take minutes."""
    began = last = monotonic()
    done, finished = 0.0, threading.Event()

    def advance(cost: float) -> None:
        nonlocal done, last
        done, last = done + cost, monotonic()

    def draw() -> None:
        line = ""
        while not finished.wait(EVERY):
            left = round(seconds_left(total, done, last - began, monotonic() - last))
            clock = f"{left // 3600}:{left // 60 % 60:02}:{left % 60:02}"
            line = say("progress.left", {"percent": int(100 * done / total), "time": clock}, lang).ljust(
                len(line)
            )
            print(line, end="\r", file=sys.stderr, flush=True)
        if line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)

    drawer = threading.Thread(target=draw if sys.stderr.isatty() else None)
    drawer.start()
    try:
        yield advance
    finally:
        finished.set()
        drawer.join()
