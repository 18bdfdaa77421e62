#!/usr/bin/env python3
"""edit.py EDITION CLASSES JAR: packs an edition of the programs. Every one gives a jar of the same size and time."""
import os
import sys
import zipfile
from pathlib import Path


def sipush(number: int) -> bytes:
    return b"\x11" + number.to_bytes(2, "big")


EDITS = {
    "own": ("Editions.class", sipush(3333), sipush(4444)),
    "callee": ("Editions$Callee.class", sipush(1111), sipush(2222)),
    "layout": ("Editions$Parent.class", b"\x01\x00\x01S", b"\x01\x00\x01J"),  # The fields' descriptor.
    "instance": ("Laziness$Late.class", b"\x00\x28\x00", b"\x00\x20\x00"),  # The method's flags.
}
TIME = 1_600_000_000


def main(edition: str, classes: str, jar: str) -> None:
    files = {path.name: path.read_bytes() for path in sorted(Path(classes).glob("*.class"))}
    if edition != "original":
        name, old, new = EDITS[edition]
        assert files[name].count(old) == 1
        files[name] = files[name].replace(old, new)
    with zipfile.ZipFile(jar, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents)
    os.utime(jar, (TIME, TIME))


if __name__ == "__main__":
    main(*sys.argv[1:])
