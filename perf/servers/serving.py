#!/usr/bin/env python3
"""Starting a server through scripts/server, loading it in rounds, and watching its processes."""
import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from runs import Record, environment
from workloads import PERF, Failure

SERVERS = ["spring", "netty", "kafka", "spark"]
CONTROL = str(PERF.parent / "scripts/server")


def fetch(name: str) -> None:
    subprocess.run([CONTROL, "fetch", name], check=True)


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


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
            self.__exit__()
            raise Failure("it did not start")
        self.seconds_to_start = time.monotonic() - start
        return self

    def __exit__(self, *exception: object) -> None:
        subprocess.run([CONTROL, "stop", str(self.folder)])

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

    def load(self, seconds: float) -> Iterator[Record]:
        """Each round's figures, as it ends."""
        command = [CONTROL, "load", *self.place, str(seconds)]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True) as load:
            for line in load.stdout or ():
                if line.startswith("round "):
                    yield json.loads(line.removeprefix("round ")) | {"rss_mb": self.resident_mb()}
        if load.returncode:
            raise Failure(f"the load failed; see the logs in {self.folder}")
