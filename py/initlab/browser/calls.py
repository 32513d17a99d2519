"""What every part of the page's Python shares."""

from collections.abc import Callable

Progress = Callable[[float], object]


class Part:
    """One view's state in a worker. The page may call each public method, as "module.method"."""

    def __init__(self, progress: Progress = lambda _: None) -> None:
        self.progress = progress
