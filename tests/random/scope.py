#!/usr/bin/env python3
"""What the code at one place in a program may use.

Every method has `n`, the number of the test's call, which nothing assigns, and `h`, its running checksum.
"""
from dataclasses import dataclass, replace
from random import Random
from typing import Iterator, NamedTuple

CALLS = 1200  # Of each test method.
WARM_CALLS = 320  # By then every mode has compiled it.


class Variable(NamedTuple):
    name: str
    java_type: str
    is_assignable: bool = True
    is_capturable: bool = False


class Helper(NamedTuple):
    name: str
    result: str
    parameters: list[str]  # After `n`.


@dataclass(frozen=True)
class Scope:
    random: Random
    serials: Iterator[int]
    theme: tuple[str, ...] = ()  # The types to declare. Each method has a few, so that its variables meet.
    result: str = "Object"
    variables: tuple[Variable, ...] = ()
    helpers: tuple[Helper, ...] = ()  # Only earlier methods, so nothing recurses.
    loop_labels: tuple[str, ...] = ()
    trips: int = 1  # About how often the loops that start here may turn, multiplied together.
    is_caught: bool = False  # A handler in this method takes every exception.

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def new_name(self, stem: str) -> str:
        return f"{stem}{next(self.serials)}"

    def adding(self, *variables: Variable) -> "Scope":
        return replace(self, variables=self.variables + variables)

    def readable(self, java_type: str) -> list[str]:
        return [variable.name for variable in self.variables if variable.java_type == java_type]

    def assignable(self, java_type: str) -> list[str]:
        return [variable.name for variable in self.variables
                if variable.java_type == java_type and variable.is_assignable]

    def helpers_returning(self, java_type: str) -> list[Helper]:
        return [helper for helper in self.helpers if helper.result == java_type]
