#!/usr/bin/env python3
"""Running one workload on one JVM, and checking its results."""
import json
import os
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from workloads import CACHE, Failure, Workload

Record = dict[str, Any]
OVERTIME = 4  # Harness.OVERTIME: a slow JVM gets this many times --seconds to reach ten iterations
PATIENCE = 100  # and, on top of that, this many times the reference's first iteration
FAILURES = (Failure, OSError, ValueError, ZeroDivisionError)  # The last two come from garbled timings.


def command_line(java: str, options: list[str], workload: Workload, jar: Path, is_small: bool,
                 seconds: float) -> list[str]:
    arguments = [str(workload.folder / "data"), "small" if is_small else "full", str(seconds)]
    return [java, "-server", f"-Xmx{workload.heap}", *options, "-jar", str(jar), *arguments]


def time_limit(seconds: float, reference: Record | None) -> float:
    return OVERTIME * seconds + (max(30, PATIENCE * float(reference["first_s"])) if reference else 300)


def stock_jdk(home: Path) -> Path:
    """The JDK whose class library a Lungo home runs."""
    return (home / "release").readlink().parent


def environment(cache_home: str = os.devnull) -> dict[str, str]:
    """For a JVM, which must neither read nor fill the user's code cache."""
    return {**os.environ, "LC_ALL": "C.UTF-8", "TZ": "UTC", "XDG_CACHE_HOME": cache_home}


def run(command: list[str], log: Path, limit: float, is_second_run: bool = False) -> Record:
    """Time a run on an empty code cache, or on the one that the same command has just left."""
    with tempfile.TemporaryDirectory(dir=CACHE) as cache_home:
        first = run_once(command, log, limit, cache_home)
        if not is_second_run:
            return first
        second = run_once(command, log, limit, cache_home)
    check(first, second, "first run")
    return second


def run_once(command: list[str], log: Path, limit: float, cache_home: str) -> Record:
    """Run one JVM in a scratch directory, keeping its output in `log`, and summarise its iterations."""
    iterations: list[Record] = []
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch, log.open("w") as kept:
        print(shlex.join(command), file=kept, flush=True)
        start = time.monotonic()
        child = subprocess.Popen(command, cwd=scratch, env=environment(cache_home),
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=kept,
                                 text=True, errors="replace", start_new_session=True)
        watchdog = threading.Timer(limit, os.killpg, (child.pid, signal.SIGKILL))
        watchdog.start()
        try:
            for line in child.stdout or ():
                print(line, end="", file=kept, flush=True)
                if line.startswith("iteration ") and line.endswith("}\n"):
                    iterations.append({**json.loads(line.split(" ", 1)[1]), "at_s": time.monotonic() - start})
            os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        finally:  # not reaped yet, so the group id is still ours: end any load generator left behind
            watchdog.cancel()
            os.killpg(child.pid, signal.SIGKILL)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode or not iterations:
        late = time.monotonic() - start >= limit
        why = f"timed out at {limit:.0f} s" if late else f"exit status {child.returncode}"
        raise Failure(f"{why} after {len(iterations)} iterations; see {log}")
    ten, tail = iterations[:10], iterations[-max(1, len(iterations) // 3):]
    steady = {key: statistics.median(i[key] for i in tail) for key in tail[0] if key not in ("checksum", "at_s")}
    return {"first_s": ten[0]["at_s"], "ten_s": ten[-1]["at_s"] + (10 - len(ten)) * ten[-1]["ms"] / 1000,
            "steady_ms": steady.pop("ms"), "rss_mb": usage.ru_maxrss / 1024, "extras": steady,
            "cpu_s": usage.ru_utime + usage.ru_stime, "iterations": iterations}


def check(result: Record, reference: Record, label: str) -> None:
    """Every iteration must have the checksum of the reference's first."""
    expected = reference["iterations"][0]["checksum"]
    for number, iteration in enumerate(result["iterations"], 1):
        if iteration["checksum"] != expected:
            raise Failure(f"{label}: iteration {number} has checksum {iteration['checksum']}, not {expected}")


def is_estimated(key: str, *results: Record) -> bool:
    return key == "ten_s" and any(len(result["iterations"]) < 10 for result in results)


def join_option_values(words: list[str]) -> list[str]:
    """Turns `--java-options -Xint` into one word, or argparse would take the value for an option of its own."""
    joined = []
    rest = iter(words)
    for word in rest:
        joined.append(f"{word}={next(rest, '')}" if word.startswith("--") and word.endswith("options") else word)
    return joined


def exit_with(main: Callable[[], int]) -> NoReturn:
    """Signals unwind the stack, so that run() ends its JVM."""
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    sys.exit(main())
