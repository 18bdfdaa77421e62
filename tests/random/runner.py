#!/usr/bin/env python3
"""Run random programs in each of Lungo's tiers, and compare their results with the interpreter's."""
import argparse
import itertools
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Iterator

from modes import CACHE_MODES, REFERENCE, TIER_MODES, Fault, Outcome, first_fault, run_mode
from program import TEST_COUNT, class_name, source

HERE = Path(__file__).resolve().parent
BATCH_SIZE = 20  # Programs to a javac call, and to a JVM.


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", type=Path, default=HERE.parent.parent / "build/jdk17/bin/java",
                        help="Lungo's launcher (default: the build's)")
    parser.add_argument("--jdk", type=Path, default=Path("/usr/lib/jvm/java-17-openjdk-amd64"),
                        help="the stock JDK, for javac")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first seed (default: random)")
    parser.add_argument("--cache", action="store_true", help="in place of the tiers, run twice on one code cache")
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("--count", type=int, default=BATCH_SIZE, help="how many programs (default: %(default)s)")
    amount.add_argument("--minutes", type=float, help="start new programs for this long")
    arguments = parser.parse_args()
    if arguments.seed < 0 or arguments.count < 1 or (arguments.minutes is not None and arguments.minutes <= 0):
        parser.error("the seed must not be negative, and the count and the minutes must be positive")
    for tool in (arguments.java, arguments.jdk / "bin/javac"):
        if not tool.is_file():
            parser.error(f"{tool} is missing")
    return arguments


def batches(first: int, count: int, minutes: float | None) -> Iterator[range]:
    if minutes is None:
        for start in range(first, first + count, BATCH_SIZE):
            yield range(start, min(start + BATCH_SIZE, first + count))
        return
    deadline = time.monotonic() + minutes * 60
    for start in itertools.count(first, BATCH_SIZE):
        yield range(start, start + BATCH_SIZE)
        if time.monotonic() >= deadline:
            return


def source_file(folder: Path, seed: int) -> Path:
    return folder / f"{class_name(seed)}.java"


def compile_programs(jdk: Path, folder: Path, seeds: range) -> None:
    for seed in seeds:
        source_file(folder, seed).write_text(source(seed), "utf-8")
    files = [HERE / "Batch.java", *(source_file(folder, seed) for seed in seeds)]
    options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-Xlint:none", "-d", str(folder)]
    if subprocess.run([jdk / "bin/javac", *options, *files], cwd=folder).returncode != 0:
        sys.exit(f"javac refused a generated program; the sources are in {folder}")


def describe(fault: Fault, mode: str, outcome: Outcome, folder: Path) -> str:
    log = folder / f"{mode}.log"
    log.write_text(outcome.output, "utf-8")
    return (f"FAILED: seed {fault.seed}, mode {mode}: {fault.description}\n"
            f"  source:  {source_file(folder, fault.seed)}\n"
            f"  output:  {log}\n"
            f"  command: {shlex.join(outcome.command)}")


def check_batch(java: Path, folder: Path, seeds: range, modes: list[str]) -> Counter[str]:
    """Exits at the first fault, and leaves the folder. Returns how many test methods each mode compiled."""
    outcomes: dict[str, Outcome] = {}
    for mode in (REFERENCE, *modes):
        outcomes[mode] = run_mode(java, mode, folder, seeds)
        if fault := first_fault(mode, outcomes[mode], outcomes[REFERENCE], seeds):
            sys.exit(describe(fault, mode, outcomes[mode], folder))
    return Counter({mode: len(outcomes[mode].compiled_methods()) for mode in modes})


def main() -> None:
    arguments = parse_arguments()
    compiled: Counter[str] = Counter()
    programs = 0
    modes = list(CACHE_MODES if arguments.cache else TIER_MODES)
    for seeds in batches(arguments.seed, arguments.count, arguments.minutes):
        folder = Path(tempfile.mkdtemp(prefix="lungo-random-"))
        compile_programs(arguments.jdk.absolute(), folder, seeds)
        compiled += check_batch(arguments.java.absolute(), folder, seeds, modes)
        shutil.rmtree(folder)
        programs += len(seeds)
        print(f"seeds {seeds[0]} to {seeds[-1]} agree", flush=True)
    counts = ", ".join(f"{mode} {count}" for mode, count in compiled.items())
    print(f"All {programs} programs agree. Of {programs * TEST_COUNT} test methods, these were compiled: {counts}")


if __name__ == "__main__":
    main()
