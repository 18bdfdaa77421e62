#!/usr/bin/env python3
"""Fills the holes of templates.

    <T>         an expression of type T, or any other symbol of grammar.py
    <T var>     a variable in scope; <T target> is one that may be assigned
    <T call>    a call of a helper method that returns T
    <rare>      a condition that is false, or nearly always, until the method has been compiled
    <hazard>    the condition of an exception: true for a few calls, or for many where it is caught
    <lambda>    an IntUnaryOperator
    <...#1>     the same text as the template's other holes of that name
"""
import re
from dataclasses import replace

from grammar import LEAVES, RULES
from java_types import CALLABLES
from scope import CALLS, WARM_CALLS, Scope, Variable

HOLE = re.compile(r"<([A-Za-z][\w\[\] ]*)(#\d)?>")
DEPTH = 2


def fill(scope: Scope, template: str, depth: int = DEPTH) -> str:
    repeated: dict[str, str] = {}

    def text_for(hole: re.Match[str]) -> str:
        if not hole[2]:
            return expand(scope, hole[1], depth)
        if hole[0] not in repeated:
            repeated[hole[0]] = expand(scope, hole[1], depth)
        return repeated[hole[0]]

    return HOLE.sub(text_for, template)


def expand(scope: Scope, symbol: str, depth: int = DEPTH) -> str:
    java_type, _, role = symbol.partition(" ")
    if role == "var":
        return scope.random.choice(scope.readable(java_type))
    if role == "target":
        return scope.random.choice(scope.assignable(java_type))
    if role == "call":
        helper = scope.random.choice(scope.helpers_returning(java_type))
        arguments = [expand(scope, parameter, depth - 1) for parameter in helper.parameters]
        return f"{helper.name}({', '.join(['n', *arguments])})"
    if symbol == "rare":
        return rare_condition(scope)
    if symbol == "hazard":
        return hazard_condition(scope)
    if symbol == "lambda":
        return lambda_expression(scope)
    if symbol in ("statement", "fault"):
        return fill(scope, choose(scope, RULES[symbol]), depth)
    return fill(scope, choose(scope, (RULES if depth > 0 else LEAVES)[symbol]), depth - 1)


def choose(scope: Scope, rules: list[tuple[float, str]]) -> str:
    weights, templates = zip(*rules)
    while True:  # Every symbol has a template that needs no variable.
        template: str = scope.random.choices(templates, weights)[0]
        if all(can_fill(scope, hole[1]) for hole in HOLE.finditer(template)):
            return template


def can_fill(scope: Scope, symbol: str) -> bool:
    java_type, _, role = symbol.partition(" ")
    if role == "var":
        return bool(scope.readable(java_type))
    if role == "target":
        return bool(scope.assignable(java_type))
    if role == "call":
        return bool(scope.helpers_returning(java_type))
    return True


def seldom_condition(scope: Scope) -> str:
    start = scope.random.randrange(WARM_CALLS, CALLS)
    period = scope.random.choice([17, 37, 61, 97])
    periodic = f"n % {period} == {scope.random.randrange(period)}"
    return scope.random.choices([f"(n == {start})", f"(n > {start} && {periodic})", f"({periodic})"], [2, 4, 1])[0]


def rare_condition(scope: Scope) -> str:
    if scope.chance(0.15):  # Soon common enough to bring a recompile.
        return f"(n > {scope.random.randrange(WARM_CALLS, CALLS)})"
    if scope.chance(0.25):  # In a loop, this need not hold on the first trip.
        return f"({seldom_condition(scope)} && {expand(scope, 'boolean', 0)})"
    return seldom_condition(scope)


def hazard_condition(scope: Scope) -> str:
    if not scope.is_caught:
        return seldom_condition(scope)
    if scope.chance(0.4):  # Never a constant: javac 17 crashes on `(true ? null : cell).i`.
        return f"(n > 0 && {expand(scope, 'boolean', 0)})"
    return rare_condition(scope)


def lambda_expression(scope: Scope) -> str:
    parameter = Variable(scope.new_name("x"), "int")
    captured = [variable for variable in scope.variables
                if variable.is_capturable and variable.java_type not in CALLABLES]
    inside = replace(scope, variables=(parameter, *captured), helpers=(), is_caught=False)
    return fill(inside, f"((IntUnaryOperator) {parameter.name} -> {parameter.name} <arithmetic> <int>)")


def fold(scope: Scope, variable: Variable) -> str:
    """The statement that adds a variable to the checksum."""
    value = expand(scope, f"fold {variable.java_type}").replace("@", variable.name)
    return f"h = h * 31 + {value};"
