#!/usr/bin/env python3
"""A seeded draw from OpenJDK's microbenchmarks: one method from each of some source files, compiled for JMH."""
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from workloads import CACHE, PERF

JMH = [f"org.openjdk.jmh:jmh-{part}:1.37" for part in ("core", "generator-annprocess")]
JARS = CACHE / "jmh"
ANNOTATION = re.compile(r"^\s*@Benchmark\b", re.MULTILINE)
JAVAC_OPTIONS = ["-nowarn", "-Xmaxerrs", "10000", "--add-modules=jdk.incubator.vector,jdk.incubator.foreign",
                 "--add-exports=java.base/sun.security.util=ALL-UNNAMED",
                 "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"]


class Benchmark(NamedTuple):
    name: str
    parameters: list[str]  # Each is NAME=VALUE.

    def __str__(self) -> str:
        return " ".join([self.name.removeprefix("org.openjdk.bench."), *self.parameters])


def fetch_sources() -> Path:
    cache = Path(os.environ.get("JTREG_CACHE") or CACHE.parent / "lungo-jtreg")
    cache.mkdir(parents=True, exist_ok=True)
    subprocess.run([PERF.parent / "tests/jtreg/prepare-source", cache / "src", "17"], check=True)
    subprocess.run([PERF.parent / "scripts/fetch-jars", JARS, *JMH], check=True)
    return cache / "src/test/micro"


def keep_one_method(source: Path, chance: random.Random) -> None:
    parts = ANNOTATION.split(source.read_text("utf-8"))
    kept = chance.randrange(1, len(parts))
    source.write_text("".join(parts[:kept]) + "@Benchmark" + "".join(parts[kept:]), "utf-8")


def compile_what_compiles(stock: Path, folder: Path, sources: list[Path]) -> None:
    """Some need more of OpenJDK's build than is here."""
    while True:
        command = [str(stock / "bin/javac"), *JAVAC_OPTIONS, "-cp", f"{JARS}/*", "-sourcepath", str(folder / "src"),
                   "-d", str(folder / "classes"), *map(str, sources)]
        javac = subprocess.run(command, capture_output=True, text=True)
        if javac.returncode == 0:
            return
        faulty = set(re.findall(r"^(\S+\.java):\d+: error", javac.stderr, re.MULTILINE))
        rest = [source for source in sources if str(source) not in faulty]
        if rest == sources:
            raise RuntimeError(javac.stderr)
        shutil.rmtree(folder / "classes", ignore_errors=True)
        sources = rest


def prepare(stock: Path, seed: int, count: int) -> list[str]:
    """Returns the command that starts JMH on the draw."""
    folder = CACHE / f"micro-{seed}-{count}"
    if not (folder / "ready").exists():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(fetch_sources(), folder / "src")
        chance = random.Random(seed)
        sources = [file for file in sorted(folder.rglob("*.java")) if ANNOTATION.search(file.read_text("utf-8"))]
        sources = chance.sample(sources, min(len(sources), count + count // 4))
        for source in sources:
            keep_one_method(source, chance)
        compile_what_compiles(stock, folder, sources)
        (folder / "ready").touch()
    return [str(stock / "bin/java"), "-Djmh.blackhole.mode=COMPILER", "-Djmh.ignoreLock=true",
            "-cp", f"{folder}/classes:{folder}/src:{JARS}/*", "org.openjdk.jmh.Main"]


def benchmarks(jmh: list[str], seed: int) -> list[Benchmark]:
    """One for each top-level class, in a seeded order. A parameter gets the first or the last of its values."""
    chance = random.Random(seed)
    listing = subprocess.run([*jmh, "-lp"], capture_output=True, text=True, check=True).stdout
    found = []
    for name, lines in re.findall(r"^(org\.\S+)\n((?:  param .*\n)*)", listing, re.MULTILINE):
        choices = re.findall(r'param "(\w+)" = \{(.*)\}', lines)
        parameters = [f"{key}={values.split(', ')[chance.choice([0, -1])]}" for key, values in choices]
        found.append(Benchmark(name, parameters))
    chance.shuffle(found)
    return list({re.sub(r"(\.[A-Z]\w*)\..*", r"\1", each.name): each for each in found}.values())
