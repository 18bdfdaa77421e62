#!/usr/bin/env python3
"""Running the user's command with more VM options."""
import os
import signal
import subprocess
import threading
import time
from pathlib import Path
from typing import NamedTuple

MAX_OUTPUT = 256 << 20  # A wrong loop may print for ever.


class Outcome(NamedTuple):
    output: bytes
    status: int
    seconds: float
    cut_short: str | None  # Why it was ended, if it was.


def quoted(option: str) -> str:
    """For a VM options file, which has quotes but no escapes."""
    return '"' + option.replace('"', '"\'"\'"') + '"'


class Program:
    def __init__(self, command: list[str], scratch: Path, time_limit: float):
        self.command = command
        self.scratch = scratch
        self.time_limit = time_limit
        self.errors = scratch / "errors"

    def environment(self, options: list[str]) -> dict[str, str]:
        """_JAVA_OPTIONS wins over the command line, and reaches a VM that a script starts. The VM prints its value,
        so that stays the same and only the file changes."""
        crash_options = [f"-XX:ErrorFile={self.scratch}/crash", "-XX:-CreateCoredumpOnCrash"]
        file = self.scratch / "options"
        file.write_bytes(os.fsencode("\n".join(map(quoted, crash_options + options))))
        words = os.environ.get("_JAVA_OPTIONS", "") + " " + quoted(f"-XX:VMOptionsFile={file}")
        return {**os.environ, "_JAVA_OPTIONS": words}

    def run(self, options: list[str]) -> Outcome:
        start = time.monotonic()
        with self.errors.open("wb") as errors:
            child = subprocess.Popen(self.command, env=self.environment(options), stdin=subprocess.DEVNULL,
                                     stdout=subprocess.PIPE, stderr=errors, start_new_session=True)
        assert child.stdout
        watchdog = threading.Timer(self.time_limit, os.killpg, (child.pid, signal.SIGKILL))
        watchdog.start()
        try:
            output = child.stdout.read(MAX_OUTPUT)
            if len(output) < MAX_OUTPUT:
                os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        finally:  # It is not reaped yet, so the group's id is still ours.
            watchdog.cancel()
            os.killpg(child.pid, signal.SIGKILL)
            child.stdout.close()
            status = child.wait()
        seconds = time.monotonic() - start
        cut_short = None
        if len(output) == MAX_OUTPUT:
            cut_short = f"it prints more than {MAX_OUTPUT >> 20} MB"
        elif seconds >= self.time_limit:
            cut_short = f"it does not end within {self.time_limit:.3g} s (see --timeout)"
        return Outcome(output, status if status >= 0 else 128 - status, seconds, cut_short)
