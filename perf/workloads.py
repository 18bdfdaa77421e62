#!/usr/bin/env python3
"""The sets of workloads: their manifests, the packages that they need, and their jars."""
import argparse
import hashlib
import os
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import NamedTuple

PERF = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "lungo-compare"


class Failure(Exception):
    """A workload did not build, crashed, timed out or gave a wrong result."""


class Workload(NamedTuple):
    name: str
    folder: Path
    heap: str
    main: str
    packages: list[str]
    jars: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", help="apps, kernels, or a folder with a manifest.toml")
    parser.add_argument("--only", action="append", metavar="NAME", help="run this workload (repeatable)")
    parser.add_argument("--packages", action="store_true", help="print the Debian packages needed")


def read_set(manifest_file: Path) -> dict[str, Workload]:
    manifest = tomllib.loads(manifest_file.read_text(encoding="utf-8-sig"))
    return {name: Workload(name, manifest_file.parent, manifest["heap"], row["main"], row["packages"], row["jars"])
            for name, row in manifest["workloads"].items()}


def is_installed(package: str) -> bool:
    query = ["dpkg-query", "-W", "-f=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout.startswith("installed")


def choose(parser: argparse.ArgumentParser, args: argparse.Namespace) -> list[Workload]:
    """The workloads that the arguments name. Exits for --packages, and if they cannot be run."""
    manifests = [file for folder in (Path(args.set), PERF / args.set) if (file := folder / "manifest.toml").is_file()]
    if not manifests:
        parser.error(f"no manifest.toml in {args.set}")
    try:
        known = read_set(manifests[0].resolve())
    except KeyError as key:
        parser.error(f"{manifests[0]} lacks {key}")
    except ValueError as fault:
        parser.error(f"{manifests[0]}: {fault}")
    if not set(args.only or ()) <= set(known):
        parser.error(f"--only takes one of: {', '.join(known)}")
    chosen = [known[name] for name in dict.fromkeys(args.only or known)]
    packages = sorted({"openjdk-17-jdk-headless", *(package for one in chosen for package in one.packages)})
    if args.packages:
        print(*packages)
        parser.exit()
    if missing := [package for package in packages if not is_installed(package)]:
        parser.exit(2, f"missing packages; run:\n  apt-get install -y --no-install-recommends {' '.join(missing)}\n")
    return chosen


def build(workload: Workload, javac: Path) -> Path:
    """Return the workload's executable jar, compiling it unless the cache has it."""
    sources = [PERF / "Harness.java", workload.folder / f"src/{workload.main}.java"]
    jars = [str(Path("/usr/share/java") / name) for name in workload.jars]
    key = hashlib.sha256(b"".join(map(Path.read_bytes, sources)) + repr(jars).encode()).hexdigest()
    jar = CACHE / f"{workload.main}-{key[:12]}.jar"
    if jar.exists():
        return jar
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as out:
        # Interpreted, since the JVM's compiler may be the thing under test.
        options = ["-J-Xint", "-proc:none", "-encoding", "UTF-8", "-cp", ":".join([out, *jars])]
        compiler = subprocess.run([javac, *options, "-d", out, *sources], capture_output=True, text=True,
                                  env=os.environ | {"XDG_CACHE_HOME": os.devnull})
        if compiler.returncode:
            raise Failure(f"javac failed\n{compiler.stderr}")
        with zipfile.ZipFile(Path(out, "new.jar"), "w", zipfile.ZIP_DEFLATED) as archive:
            header = f"Manifest-Version: 1.0\nMain-Class: {workload.main}\nClass-Path: "
            archive.writestr("META-INF/MANIFEST.MF", header + "\n  ".join(jars) + "\n")
            for compiled in sorted(Path(out).glob("*.class")):
                archive.write(compiled, compiled.name)
        Path(out, "new.jar").replace(jar)
    return jar
