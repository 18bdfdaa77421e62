#!/usr/bin/env python3
"""Run one test case against a JVM. README.md, beside this file, describes the two kinds of case."""
import argparse
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HIDDEN = ("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
ENV = {name: value for name, value in os.environ.items() if name not in HIDDEN} | {"LC_ALL": "C.UTF-8"}


class Case(NamedTuple):
    argv: list[str]
    status: int
    texts: list[str]  # Each must occur in stdout or stderr.


def header(source: str, key: str) -> str:
    match = re.search(rf"^// {key}: (.*)$", source, re.MULTILINE)
    return match[1] if match else ""


def program_case(java: list[str], path: Path, classes: Path, libraries: Path) -> Case:
    source = path.read_text("utf-8")
    paths = [f"-Djava.library.path={libraries.resolve()}", "-cp", str(classes.resolve())]
    options = [word.replace("{NATIVE}", str(libraries.resolve())) for word in shlex.split(header(source, "options"))]
    argv = [*java, *options, *paths, path.stem]
    texts = ["ALL CHECKS PASSED"] if "Check.passed()" in source else []
    return Case(argv, int(header(source, "exit") or 0), texts)


def command_case(java: list[str], table: Path, wanted: str, fixtures: Path, release: int) -> Case:
    prelude = (f"cp -a {shlex.quote(str(fixtures.resolve()))}/. .\n"
               f"export JAVA={shlex.quote(java[0])} OPTIONS={shlex.quote(' '.join(java[1:]))}\n"
               f'java() {{ {shlex.join(java)} "$@"; }}\n')
    text = table.read_text("utf-8").replace("{RELEASE}", str(release)).replace("{CLASS_VERSION}", str(release + 44))
    for line in text.splitlines():
        if line.split(" ", 1)[0] == wanted:
            _, status, texts, command = (cell.strip() for cell in line.split(" | ", 3))
            return Case(["bash", "-c", prelude + command], int(status), texts.split(" && "))
    sys.exit(f"{table} has no case named {wanted}")


def run(case: Case, timeout: float, cache_home: str) -> list[str]:
    """Run the case in a scratch directory, print its output, and return the reasons why it failed."""
    causes: list[str] = []
    with tempfile.TemporaryDirectory() as directory, tempfile.TemporaryFile() as log:
        process = subprocess.Popen(case.argv, cwd=directory, env=ENV | {"XDG_CACHE_HOME": cache_home},
                                   stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
        try:
            status = process.wait(timeout)
            if status != case.status:
                how = f"killed by signal {-status}" if status < 0 else f"exit code {status}"
                causes.append(f"{how}, expected exit code {case.status}")
        except subprocess.TimeoutExpired:
            causes.append(f"timed out after {timeout:g} s")
        finally:
            try:
                os.killpg(process.pid, signal.SIGKILL)  # The case's own process group.
            except ProcessLookupError:
                pass
            process.wait()
        log.seek(0)
        output = log.read().decode("utf-8", "replace")
    print(output, end="")
    if "CHECK FAILED" in output:
        causes.append("a check failed")
    return causes + [f"output lacks {text!r}" for text in case.texts if text not in output]


def run_twice(case: Case, timeout: float) -> list[str]:
    """The second run finds the code cache that the first has filled."""
    with tempfile.TemporaryDirectory() as cache_home:
        return run(case, timeout, cache_home) or [f"warm: {cause}" for cause in run(case, timeout, cache_home)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", required=True, type=Path, help="the launcher under test")
    parser.add_argument("--java-options", default="", help="options put first on each command line")
    parser.add_argument("--release", type=int, default=17, help="that of its JDK (17)")
    parser.add_argument("--timeout", type=float, default=120, help="in seconds (120)")
    kinds = parser.add_subparsers(dest="kind", required=True)
    program = kinds.add_parser("program", help="a self-checking Java program")
    program.add_argument("source", type=Path)
    program.add_argument("classes", type=Path)
    program.add_argument("libraries", type=Path)
    command = kinds.add_parser("command", help="a line of a table of shell commands")
    command.add_argument("table", type=Path)
    command.add_argument("name")
    command.add_argument("fixtures", type=Path)
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    java = [os.environ.get("TEST_JAVA") or str(args.java.absolute()), *shlex.split(args.java_options),
            *shlex.split(os.environ.get("TEST_OPTIONS", ""))]
    if args.kind == "program":
        case = program_case(java, args.source, args.classes, args.libraries)
    else:
        case = command_case(java, args.table, args.name, args.fixtures, args.release)
    causes = run_twice(case, args.timeout) if os.environ.get("TEST_WARM") else run(case, args.timeout, os.devnull)
    if causes:
        print(f"FAILED: {'; '.join(causes)}\n{shlex.join(case.argv)}")
    return 1 if causes else 0


if __name__ == "__main__":
    sys.exit(main())
