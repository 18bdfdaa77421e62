#!/usr/bin/env python3
"""Printing measurements as Markdown."""
import os
import re
from pathlib import Path

COLUMNS = {"steady_ms": "Steady, ms", "first_s": "First iteration, s", "ten_s": "First ten, s",
           "rss_mb": "Peak RSS, MB"}


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    for cells in [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]:
        print("|", " | ".join(cell.replace("|", r"\|") for cell in cells), "|")
    print(flush=True)


def describe_processors() -> str:
    model = re.findall(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)[0]
    return f"{len(os.sched_getaffinity(0))} cores of {model}"
