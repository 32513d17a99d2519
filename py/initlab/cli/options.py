"""What every command has: a language, and a choice of output."""

import argparse
import re
from collections.abc import Callable
from typing import Any

from initlab.messages import LANGUAGES

Commands = Any  # what add_subparsers returns; argparse keeps its type private


def command(
    commands: Commands, name: str, about: str, run: Callable[[argparse.Namespace], int]
) -> tuple[argparse.ArgumentParser, Any]:
    """The command's parser, and its group of outputs that exclude each other."""
    parser = commands.add_parser(name, help=about, description=about)
    # Before Python 3.14, argparse takes -1e-3 for a flag. As a value, it gets the message about its range.
    parser._negative_number_matcher = re.compile(r"-[.,]?\d")
    parser.set_defaults(run=run)
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, default="en")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the whole report as JSON")
    return parser, output
