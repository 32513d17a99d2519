"""`initlab probe` and `initlab train`."""

import argparse
import json
from collections.abc import Sequence

from initlab import probe, train
from initlab.cli.options import Commands, command
from initlab.init.schemes import SCHEMES
from initlab.messages import say
from initlab.output import tables
from initlab.settings.table import CHOICES, PROBE_SETTINGS, TRAIN_SETTINGS, Settings

_HELP = {
    "layers": "sizes; '784,256*8,10' has eight layers of width 256",
    "method": "one to four of " + ", ".join(n if s.scale else f"{n}:VALUE" for n, s in SCHEMES.items()),
    "gain": "multiplies each weight's std",
    "bias_std": "std of the biases",
    "seed": "any non-negative integer",
    "batch": "rows at a time",
    "steps": "training steps",
    "lr": "learning rate",
    "momentum": "momentum; for adam, its beta 1",
    **{name: ", ".join(choices) for name, choices in CHOICES.items()},
}


def add(commands: Commands) -> None:
    parser, output = command(commands, "probe", "Follow a signal through a fresh network.", _report)
    _add_settings(parser, PROBE_SETTINGS)
    parser.add_argument("--seeds", default="0", help="also measure the spread over this many seeds")
    libraries = ("numpy", "pytorch", "keras", "jax")
    output.add_argument(
        "--code", type=str.lower, choices=libraries, help="print code that makes these weights"
    )
    parser, _ = command(commands, "train", "Train one network from each method's start.", _report)
    _add_settings(parser, TRAIN_SETTINGS)


def _add_settings(parser: argparse.ArgumentParser, settings: Sequence[str]) -> None:
    defaults = Settings().as_text()
    for setting in settings:
        flags = dict.fromkeys((f"--{setting.replace('_', '-')}", f"--{setting}"))
        words = "+" if setting in ("layers", "method") else 1  # unquoted: --layers 784 256 10
        parser.add_argument(*flags, nargs=words, help=f"{_HELP[setting]} (default {defaults[setting]})")


def _report(args: argparse.Namespace) -> int:
    settings = {name: " ".join(words) for name in TRAIN_SETTINGS if (words := getattr(args, name, None))}
    report = probe(seeds=args.seeds, **settings) if args.command == "probe" else train(**settings)
    if args.json:
        print(json.dumps(report, allow_nan=False))
    elif library := getattr(args, "code", None):
        note = f"# {say(f'code.trap.{library}', lang=args.lang)}"
        missing = f"# {say('code.no_lsuv', lang=args.lang)}\n"
        print(
            note,
            *(f"# {run['method']}\n{run['code'].get(library, missing)}" for run in report["runs"]),
            sep="\n",
        )
    else:
        print(tables.as_text(report.tables(args.lang)))
    return 0
