"""See why a network's signal vanishes or explodes.

>>> import initlab
>>> report = initlab.probe(layers="256*31", method="he,xavier", batch=32)
>>> [run["verdict"]["forward"] for run in report["runs"]]
['stable', 'vanishing']
"""

from typing import TYPE_CHECKING

from initlab.analysis.probe import probe
from initlab.messages import SettingError
from initlab.training.race import train

if TYPE_CHECKING:
    from initlab.checking import check

__all__ = ["SettingError", "check", "probe", "train"]


def __getattr__(name: str) -> object:
    """`check` loads on first use: it needs subprocesses, and the page starts sooner without them."""
    if name != "check":
        raise AttributeError(f"module 'initlab' has no attribute {name!r}")
    from initlab.checking import check

    return check
