#!/usr/bin/env python3
"""Finding the few items, among many, that a fault needs."""
import bisect
from collections.abc import Callable

MAX_CAUSES = 8


class Unrepeatable(Exception):
    """The runs do not agree with each other."""


def find_causes(items: list[str], is_wrong: Callable[[list[str]], bool]) -> list[str]:
    """A subset that is wrong, from which no one item can be dropped. The whole list must be wrong.

    The shortest prefix that is wrong ends in a cause, and any other causes lie before that one. So each takes one
    binary search. `is_wrong` is asked the same again and again, and must give the same answer.
    """
    causes: list[str] = []
    while not is_wrong(causes):
        if len(causes) == MAX_CAUSES:
            raise Unrepeatable(f"it seems to need more than {MAX_CAUSES} causes at once")
        last = bisect.bisect_left(range(1, len(items)), True, key=lambda length: is_wrong(items[:length] + causes))
        items, causes = items[:last], [items[last], *causes]
    return without_needless(causes, is_wrong)


def without_needless(causes: list[str], is_wrong: Callable[[list[str]], bool]) -> list[str]:
    """An item can hide a fault as well as cause one, and the search may then have kept too many."""
    for cause in causes:
        if is_wrong(others := without(causes, cause)):
            return without_needless(others, is_wrong)
    return causes


def without(items: list[str], unwanted: str) -> list[str]:
    return [item for item in items if item != unwanted]
