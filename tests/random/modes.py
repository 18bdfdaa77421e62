#!/usr/bin/env python3
"""Runs compiled programs in one of Lungo's modes, and compares what they print with the reference."""
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from java_types import COMPILED_PREFIX
from program import class_name, test_names

REFERENCE = "interpreter"
COMPILING = ["-Xbatch", "-XX:+VerifyIR", f"-XX:CompileOnly={COMPILED_PREFIX}", "-XX:+PrintCompilation"]
TIER_MODES = {
    "quick": [*COMPILING, "-XX:TieredStopAtLevel=1", "-XX:CompileThreshold=200"],
    "peak": [*COMPILING, "-XX:-TieredCompilation", "-XX:CompileThreshold=100"],
    "hostile": [*COMPILING, "-XX:CompileThreshold=300", "-XX:DeoptimizeEvery=20", "-XX:CollectEvery=50"],
}
# CompileOnly would turn the cache off, so these compile the library too. The folder lies beside the classes.
CACHING = ["-Xbatch", "-XX:+PrintCompilation", "-XX:-TieredCompilation", "-XX:CompileThreshold=100",
           "-XX:CodeCacheDir=cache"]
WARM = "warm"
CACHE_MODES = {"cold": CACHING, WARM: [*CACHING, "-XX:DeoptimizeEvery=20", "-XX:CollectEvery=50"]}
MODES = {REFERENCE: ["-client"], **TIER_MODES, **CACHE_MODES}
TIMEOUT_SECONDS = 30  # For the JVM, and as much again for each program.

CHECKSUM = re.compile(r"^Seed(\d+) (test\d+) ([0-9a-f]+)$", re.MULTILINE)
COMPILED_TEST = re.compile(rf" Seed(\d+)\${COMPILED_PREFIX}::(test\d+) \(")
CACHED_TEST = re.compile(f" cached{COMPILED_TEST.pattern}")

Method = tuple[int, str]  # A seed, and the name of a test method.


class Outcome(NamedTuple):
    command: list[str]
    output: str
    status: int | None  # None after a timeout.

    def checksums(self) -> dict[Method, str]:
        return {(int(seed), name): checksum for seed, name, checksum in CHECKSUM.findall(self.output)}

    def compiled_methods(self) -> set[Method]:
        return {(int(seed), name) for seed, name in COMPILED_TEST.findall(self.output)}

    def ending(self) -> str:
        return "a hang" if self.status is None else f"exit code {self.status}"


class Fault(NamedTuple):
    seed: int
    description: str


def run_mode(java: Path, mode: str, classes: Path, seeds: range) -> Outcome:
    command = [str(java), *MODES[mode], "-cp", str(classes), "Batch", *map(class_name, seeds)]
    try:
        process = subprocess.run(command, cwd=classes, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                 env=os.environ | {"XDG_CACHE_HOME": os.devnull},
                                 timeout=TIMEOUT_SECONDS * (1 + len(seeds)))
    except subprocess.TimeoutExpired as timeout:
        return Outcome(command, (timeout.stdout or b"").decode(errors="replace"), None)
    return Outcome(command, process.stdout.decode(errors="replace"), process.returncode)


def first_fault(mode: str, outcome: Outcome, reference: Outcome, seeds: range) -> Fault | None:
    found, expected = outcome.checksums(), reference.checksums()
    compiled_seeds = {seed for seed, _ in outcome.compiled_methods()}
    for seed in seeds:
        for name in test_names():
            method = (seed, name)
            if method not in found:
                return Fault(seed, f"{name} did not finish: {outcome.ending()}")
            if found[method] != expected[method]:
                return Fault(seed, f"{name} gave {found[method]}, but the {REFERENCE} {expected[method]}")
        if mode != REFERENCE and seed not in compiled_seeds:
            return Fault(seed, "no test method was compiled")
    if mode == WARM and not CACHED_TEST.search(outcome.output):
        return Fault(seeds[0], "no test method came from the cache")
    if outcome.status != 0:
        return Fault(seeds[-1], f"{outcome.ending()} after the last method")
    return None
