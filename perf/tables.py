#!/usr/bin/env python3
"""Printing measurements as Markdown."""
import os
import re
from pathlib import Path

COLUMNS = {"steady_ms": "Steady, ms", "first_s": "First iteration, s", "ten_s": "First ten, s",
           "rss_mb": "Peak RSS, MB"}


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cell.replace("|", r"\|") for cell in cells), "|", flush=True)


def print_headings(headings: list[str]) -> None:
    print_row(headings)
    print_row(["---"] + ["--:"] * (len(headings) - 1))


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    print_headings(headings)
    for cells in rows:
        print_row(cells)
    print(flush=True)


def describe_processors() -> str:
    model = re.findall(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)[0]
    return f"{len(os.sched_getaffinity(0))} cores of {model}"
