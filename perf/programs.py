#!/usr/bin/env python3
"""Running a folder of Java programs on Lungo and on the HotSpot of the same release.

A program prints `NAME: FIGURE` lines, in which less is better. A line `// options: ...` gives it VM options.
It may use the classes in support/, and load a C file of its folder as a library of the same name.
"""
import argparse
import re
import shlex
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from runs import environment, stock_jdk
from tables import print_table
from workloads import PERF


class Program(NamedTuple):
    source: Path
    cases: str  # It runs those whose names contain this.


class Pair(NamedTuple):
    hotspot: float
    lungo: float

    def ratio(self) -> float:
        return self.hotspot / self.lungo

    def cell(self) -> str:
        return f"{rounded(self.hotspot)} / {rounded(self.lungo)} = **{self.ratio():.2f}**"


def rounded(figure: float) -> str:
    return f"{figure:.3g}" if figure < 100 else f"{figure:,.0f}"


def parse_arguments(description: str, folder: Path, home: str, rounds: int) -> argparse.Namespace:
    def program(text: str) -> Program:
        name, _, cases = text.partition(":")
        if not (folder / f"{name}.java").is_file():
            raise argparse.ArgumentTypeError(f"{folder} has no program {name}")
        return Program(folder / f"{name}.java", cases)

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--home", type=Path, default=PERF.parent / home, help=f"Lungo's ({home})")
    parser.add_argument("--only", action="append", type=program, metavar="PROGRAM[:TEXT]",
                        help="one program, or its cases whose names contain TEXT; may be repeated")
    parser.add_argument("--rounds", type=int, default=rounds,
                        help=f"a figure is the median of this many runs ({rounds})")
    args = parser.parse_args()
    args.only = args.only or [Program(source, "") for source in sorted(folder.glob("*.java"))]
    return args


@contextmanager
def built(args: argparse.Namespace) -> Iterator[Path]:
    """A scratch folder with the programs' classes and libraries."""
    stock = stock_jdk(args.home)
    sources = sorted({program.source for program in args.only})
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([stock / "bin/javac", "--add-modules=jdk.incubator.vector", "-nowarn", "-encoding", "UTF-8",
                        "-d", folder, "-sourcepath", PERF / "support", *sources], check=True)
        for library in sources[0].parent.glob("*.c"):
            subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-I{stock}/include", f"-I{stock}/include/linux",
                            "-o", f"{folder}/lib{library.stem}.so", library], check=True)
        yield Path(folder)


def run_program(home: Path, program: Program, folder: Path, options: list[str]) -> dict[str, float]:
    own = re.search(r"^// options: (.*)$", program.source.read_text("utf-8"), re.MULTILINE)
    command = [str(home.absolute() / "bin/java"), *shlex.split(own[1] if own else ""), *options,
               f"-Dcases={program.cases}", f"-Djava.library.path={folder}", "-cp", str(folder), program.source.stem]
    output = subprocess.run(command, cwd=folder, env=environment(), stdout=subprocess.PIPE, text=True, check=True)
    lines = (line.rsplit(": ", 1) for line in output.stdout.splitlines())
    return {name: float(figure) for name, figure in lines}


def measure(args: argparse.Namespace, folder: Path, options: list[str]) -> dict[str, Pair]:
    samples: defaultdict[str, list[Pair]] = defaultdict(list)
    for program in args.only * args.rounds:
        peer = run_program(stock_jdk(args.home), program, folder, options)
        ours = run_program(args.home, program, folder, options)
        for name in peer:
            samples[name].append(Pair(peer[name], ours[name]))
    return {name: Pair(statistics.median(pair.hotspot for pair in pairs),
                       statistics.median(pair.lungo for pair in pairs)) for name, pairs in samples.items()}


def print_pairs(pairs: dict[str, Pair]) -> None:
    print_table(["", "HotSpot / Lungo"], [[name, pair.cell()] for name, pair in pairs.items()])
