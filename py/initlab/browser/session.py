"""One worker's Python. It passes each call to the part that its name begins with."""

import json
from importlib import import_module
from typing import Any

from initlab.browser.calls import Part, Progress
from initlab.messages import SettingError


class Session:
    def __init__(self, progress: Progress = lambda _: None) -> None:
        self._progress = progress
        self._parts: dict[str, Part] = {}

    def part(self, name: str) -> Any:
        """The `Calls` of the module of this name, which loads on first use."""
        if name not in self._parts:
            self._parts[name] = import_module(f"initlab.browser.{name}").Calls(self._progress)
        return self._parts[name]

    def call(self, name: str, arguments_json: str) -> str:
        """`name` is as in "explore.probe"."""
        part, _, method = name.partition(".")
        try:
            return dumps({"value": getattr(self.part(part), method)(*json.loads(arguments_json))})
        except SettingError as error:
            return dumps({"problem": error.as_problem()})
        except MemoryError:
            return dumps({"problem": SettingError("memory").as_problem()})


def dumps(value: object) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"), check_circular=False)
