#!/usr/bin/env python3
"""Telling a right run from a wrong one."""
import itertools
from typing import NamedTuple

from program import Outcome

SHOWN_BYTES = 100


def show(line: bytes | None) -> str:
    if line is None:
        return "absent"
    return repr(line[:SHOWN_BYTES].decode(errors="replace")) + "..." * (len(line) > SHOWN_BYTES)


def first_difference(output: bytes, expected: bytes) -> str | None:
    """The kind of line ending does not count."""
    for number, (line, wanted) in enumerate(itertools.zip_longest(output.splitlines(), expected.splitlines()), 1):
        if line != wanted:
            return f"line {number} of the output is {show(line)}, not {show(wanted)}"
    return None


class Expectation(NamedTuple):
    """What is None may be anything."""
    status: int | None
    output: bytes | None
    text: bytes | None = None

    def symptom(self, outcome: Outcome) -> str | None:
        """What is wrong, or None if nothing is."""
        if outcome.cut_short:
            return outcome.cut_short
        if self.status is not None and outcome.status != self.status:
            return f"the exit status is {outcome.status}, not {self.status}"
        if self.text is not None and self.text not in outcome.output:
            return f"the output lacks {show(self.text)}"
        return None if self.output is None else first_difference(outcome.output, self.output)
