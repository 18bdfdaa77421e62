#!/usr/bin/env python3
"""Starting a server through scripts/server, loading it in rounds, and watching its processes."""
import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

from runs import Record, environment
from workloads import PERF, Failure

SERVERS = ["spring", "netty", "kafka", "spark"]
CONTROL = str(PERF.parent / "scripts/server")


def fetch(name: str) -> None:
    subprocess.run([CONTROL, "fetch", name], check=True)


def free_port() -> str:
    """One whose successor is free too. They lie below those that the kernel gives to outgoing connections."""
    for port in range(20000, 32000, 2):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            with socket.create_server(("127.0.0.1", port + 1)):
                return str(port)
    raise Failure("no port is free")


class Server:
    """Runs inside a `with` block, from an empty folder and an empty code cache."""

    def __init__(self, name: str, home: Path, folder: Path) -> None:
        self.folder = folder
        self.place = [name, str(folder), free_port()]
        self.environment = environment(str(folder / "cache")) | {"JAVA_HOME": str(home)}
        self.seconds_to_start = 0.0

    def __enter__(self) -> "Server":
        shutil.rmtree(self.folder, ignore_errors=True)
        start = time.monotonic()
        if subprocess.run([CONTROL, "start", *self.place], env=self.environment).returncode:
            self.stop()
            raise Failure("it did not start")
        self.seconds_to_start = time.monotonic() - start
        self.loader = subprocess.Popen([CONTROL, "load", *self.place], env=self.environment, stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, text=True, start_new_session=True)
        return self

    def __exit__(self, *exception: object) -> None:
        self.signal_all(signal.SIGCONT)
        self.loader.communicate()
        self.stop()

    def stop(self) -> None:
        subprocess.run([CONTROL, "stop", str(self.folder)])

    def signal_all(self, number: int) -> None:
        """To the server and its load, as far as they still run."""
        for group in self.loader.pid, *map(int, self.leaders()):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(group, number)

    def leaders(self) -> list[str]:
        """The process ids of what was started."""
        return (self.folder / "groups").read_text().split()

    def resident_mb(self) -> float:
        """The sum over the server's processes."""
        listing = subprocess.run(["ps", "-o", "rss=", "-g", ",".join(self.leaders())], capture_output=True, text=True)
        return sum(map(int, listing.stdout.split())) / 1024

    def processor_seconds(self) -> float:
        """Of the leaders, in user and system mode."""
        states = (Path("/proc", leader, "stat").read_text().rpartition(")")[2].split() for leader in self.leaders())
        return sum(int(state[11]) + int(state[12]) for state in states) / os.sysconf("SC_CLK_TCK")

    def round(self) -> Record:
        assert self.loader.stdin and self.loader.stdout
        with contextlib.suppress(BrokenPipeError):
            print(file=self.loader.stdin, flush=True)
        for line in self.loader.stdout:
            if line.startswith("round "):
                return dict(json.loads(line.removeprefix("round ")))
        raise Failure(f"the load failed; see the logs in {self.folder}")

    def load(self, seconds: float) -> list[Record]:
        """The figures of as many rounds as start in that time."""
        rounds, end = [], time.monotonic() + seconds
        while time.monotonic() < end:
            rounds.append(self.round())
        return rounds
