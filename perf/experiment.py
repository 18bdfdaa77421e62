#!/usr/bin/env python3
"""Interleaved runs of several configurations. The first is the baseline, whose results the others must match."""
import argparse
import json
import math
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import runs
import workloads
from intervals import CONFIDENCE, mean_ratio
from runs import Record
from tables import describe_processors
from workloads import CACHE, PERF, Workload

Item = TypeVar("Item")
# This folder is either a home's lib/perf or a checkout's perf.
DEFAULT_HOME = PERF.parent / "build/jdk17" if (PERF.parent / "CMakeLists.txt").exists() else PERF.parent.parent


class Configuration(NamedTuple):
    name: str
    home: Path
    options: list[str]
    is_second_run: bool = False

    def java(self) -> str:
        return str(self.home.absolute() / "bin/java")

    def describe(self) -> str:
        return f"{self.name}: {shlex.join([self.java(), *self.options])}" + ", second run" * self.is_second_run


def output_file(text: str) -> Path:
    """Checked now, so that no measurement is lost to a slip in the name."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"cannot write {text}")
    return path


def vm_options(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as fault:
        raise argparse.ArgumentTypeError(f"{fault} in {text}")


def parse_arguments(parser: argparse.ArgumentParser) -> tuple[argparse.Namespace, list[Workload]]:
    workloads.add_arguments(parser)
    parser.add_argument("--seconds", type=float, default=10, help="for each run (default: %(default)s)")
    parser.add_argument("--rounds", type=int, default=6, help="runs of each configuration (default: %(default)s)")
    parser.add_argument("--small", action="store_true", help="use small inputs, to try the set-up")
    parser.add_argument("--timeout", type=float, help="seconds for each run (default: scaled from the baseline)")
    parser.add_argument("--json", type=output_file, metavar="FILE", help="also write every iteration here")
    args = parser.parse_args(runs.join_option_values(sys.argv[1:]))
    if args.rounds < 2:
        parser.error("an interval needs at least 2 --rounds")
    if not all(0 <= seconds < math.inf for seconds in (args.seconds, args.timeout or 0)):
        parser.error("--seconds and --timeout must be numbers from 0 up")
    return args, workloads.choose(parser, args)


def try_start(parser: argparse.ArgumentParser, configuration: Configuration, *more_options: str) -> str:
    """Returns what the VM prints as it starts. Exits if it does not."""
    if not os.access(configuration.java(), os.X_OK):
        parser.error(f"{configuration.home} is not a home: it has no bin/java")
    with tempfile.TemporaryDirectory() as scratch:
        vm = subprocess.run([configuration.java(), *configuration.options, *more_options, "-version"], cwd=scratch,
                            env=runs.environment(), stdin=subprocess.DEVNULL,
                            capture_output=True, text=True, errors="replace")
    if vm.returncode:
        parser.exit(2, f"{configuration.describe()}\ndoes not start (a path in an option must be absolute):\n"
                       f"{vm.stdout}{vm.stderr}")
    return vm.stdout


def orders(items: list[Item], rounds: int) -> Iterator[list[Item]]:
    """The order of each round. Every second one mirrors the one before, which cancels a steady drift in speed."""
    shuffler = random.Random(0)
    order = items
    for number in range(rounds):
        yield order
        order = shuffler.sample(items, len(items)) if number % 2 else order[::-1]


class Experiment:
    def __init__(self, configurations: list[Configuration], chosen: list[Workload], args: argparse.Namespace):
        self.configurations = configurations
        self.baseline = configurations[0]
        self.workloads = chosen
        self.args = args
        # Both by workload and then by configuration. A pair that has failed is not run again.
        self.results: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
        self.failures: dict[str, dict[str, str]] = defaultdict(dict)

    def has_passed(self, workload: str, *configurations: str) -> bool:
        return not any(name in self.failures[workload] for name in (self.baseline.name, *configurations))

    def run_once(self, workload: Workload, configuration: Configuration) -> Record:
        jar = workloads.build(workload, self.baseline.home / "bin/javac")
        command = runs.command_line(configuration.java(), configuration.options, workload, jar, self.args.small,
                                    self.args.seconds)
        reference = next(iter(self.results[workload.name][self.baseline.name]), None)
        log = CACHE / f"{workload.name}.{configuration.name}.log".replace("/", "_")
        limit = self.args.timeout or runs.time_limit(self.args.seconds, reference)
        result = runs.run(command, log, limit, configuration.is_second_run)
        runs.check(result, reference or result, "wrong result")
        return result

    def take_turn(self, workload: Workload, configuration: Configuration) -> str:
        try:
            result = self.run_once(workload, configuration)
        except runs.FAILURES as failure:
            self.failures[workload.name][configuration.name] = str(failure)
            return f"FAILED: {failure}"
        self.results[workload.name][configuration.name].append(result)
        return f"{result['steady_ms']:.1f} ms"

    def run(self) -> None:
        for number, order in enumerate(orders(self.configurations, self.args.rounds), 1):
            for workload in self.workloads:
                for configuration in order:
                    if self.has_passed(workload.name, configuration.name):
                        outcome = self.take_turn(workload, configuration)
                        print(f"round {number}, {workload.name}, {configuration.name}: {outcome}", file=sys.stderr)

    def ratio_cell(self, names: list[str], key: str, above: str, below: str) -> str:
        """The ratio of two configurations over those workloads. Runs are paired by round."""
        if not all(self.has_passed(name, above, below) for name in names):
            return "failed"
        pairs = [list(zip(self.results[name][above], self.results[name][below])) for name in names]
        interval = mean_ratio([[upper[key] / lower[key] for upper, lower in rounds] for rounds in pairs])
        mark = "~" if any(runs.is_estimated(key, *pair) for rounds in pairs for pair in rounds) else ""
        bold = "**" if interval.excludes_one() else ""
        return f"{mark}{bold}{interval.estimate:.2f}{bold} ({interval.low:.2f}–{interval.high:.2f})"

    def describe(self) -> str:
        inputs = " on small inputs" if self.args.small else ""
        return (f"{self.args.rounds} rounds of {self.args.seconds:g} s{inputs}; {describe_processors()}.\n"
                f"Brackets hold the {CONFIDENCE:.0%} confidence interval, and a ratio is bold if that excludes 1.")

    def finish(self) -> int:
        """Lists the failures, writes --json, and returns the exit status."""
        for workload, failures in self.failures.items():
            for configuration, why in failures.items():
                print(f"FAILED: {workload}, {configuration}: {why}")
        if self.args.json:
            commands = {one.name: [one.java(), *one.options] for one in self.configurations}
            everything = {"configurations": commands, "runs": self.results, "failures": self.failures}
            self.args.json.write_text(json.dumps(everything))
        return int(any(self.failures.values()))
