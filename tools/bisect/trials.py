#!/usr/bin/env python3
"""Runs of the program with parts of the compiler switched off, and their verdicts."""
import re
import sys
from pathlib import Path
from typing import NamedTuple

from expectation import Expectation
from program import Program
from search import Unrepeatable

LLVM_OPTIMIZER = "LLVM's optimizer"
CONFIRMATIONS = 2


class Setting(NamedTuple):
    methods: frozenset[str] | None = None  # Those that may be compiled, or None for all.
    skipped: frozenset[str] = frozenset()  # Passes, and perhaps LLVM_OPTIMIZER.
    is_quick_only: bool = False
    is_batch: bool = True

    def describe(self) -> str:
        parts = [f"methods: {'all' if self.methods is None else len(self.methods)}"]
        parts += ["quick code alone"] * self.is_quick_only + ["in the background"] * (not self.is_batch)
        return "; ".join(parts + [f"without {', '.join(sorted(self.skipped))}"] * bool(self.skipped))


class Passes(NamedTuple):
    optional: list[str]
    skipped_by_user: list[str]

    @staticmethod
    def from_listing(output: bytes) -> "Passes | None":
        """Reads what -XX:+PrintPasses prints before the program's own output."""
        lines = re.search(r"(?m)^optional:(.*)\nskipped:(.*)$", output.decode(errors="replace"))
        return Passes(*(re.findall(r"[^ ,]+", line) for line in lines.groups())) if lines else None

    def options_to_skip(self, skipped: frozenset[str]) -> list[str]:
        options = ["-XX:LLVMPasses="] if LLVM_OPTIMIZER in skipped else []
        if names := sorted(skipped - {LLVM_OPTIMIZER}):
            options.append(f"-XX:SkipPasses={','.join(self.skipped_by_user + names)}")
        return options


def method_record(program: Program) -> Path:
    return program.scratch / "recorded"


def record_option(program: Program) -> str:
    return f"-XX:RecordMethodList={method_record(program)}"


def only_option(program: Program, methods: frozenset[str]) -> str:
    file = program.scratch / "allowed"
    file.write_text("".join(f"{method}\n" for method in methods), "utf-8", "surrogateescape")
    return f"-XX:CompileOnlyFile={file}"


class Trials:
    def __init__(self, program: Program, expectation: Expectation, passes: Passes, repeats: int):
        self.program = program
        self.expectation = expectation
        self.passes = passes
        self.repeats = repeats
        self.verdicts: dict[Setting, str | None] = {}
        self.run_count = 0

    def options(self, setting: Setting) -> list[str]:
        options = [record_option(self.program) if setting.methods is None
                   else only_option(self.program, setting.methods)]
        if setting.is_batch:
            options.append("-Xbatch")
        if setting.is_quick_only:
            options += ["-XX:+TieredCompilation", "-XX:TieredStopAtLevel=3"]
        return options + self.passes.options_to_skip(setting.skipped)

    def run(self, setting: Setting) -> str | None:
        """The symptom of the first wrong run among the repeats, or None."""
        for _ in range(self.repeats):
            symptom = self.expectation.symptom(self.program.run(self.options(setting)))
            self.run_count += 1
            print(f"run {self.run_count} ({setting.describe()}): {'wrong' if symptom else 'right'}", file=sys.stderr)
            if symptom:
                return symptom
        return None

    def symptom(self, setting: Setting) -> str | None:
        if setting not in self.verdicts:
            self.verdicts[setting] = self.run(setting)
        return self.verdicts[setting]

    def is_wrong(self, setting: Setting) -> bool:
        return self.symptom(setting) is not None

    def confirm(self, setting: Setting) -> None:
        """A search blames something even for a fault that comes by chance, so its key runs must repeat."""
        was_wrong = self.is_wrong(setting)
        if any(bool(self.run(setting)) != was_wrong for _ in range(CONFIRMATIONS)):
            raise Unrepeatable(f"one setting ({setting.describe()}) gave both right and wrong results")

    def recorded_methods(self) -> list[str]:
        """Those that the runs with all methods have compiled, in the order in which they got hot."""
        return list(dict.fromkeys(method_record(self.program).read_text("utf-8", "surrogateescape").splitlines()))
