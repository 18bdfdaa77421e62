#!/usr/bin/env python3
"""Blocks, and the statements that hold them. `size` is about how many statements to make.

Every jump is under an `if`, so javac finds nothing unreachable. Nothing assigns a loop's counter or limit.
"""
from dataclasses import replace
from typing import Callable

from expander import expand, fill, fold
from java_types import ARRAYS, LOCKABLES, NUMBERS, REFERENCES
from scope import CALLS, WARM_CALLS, Scope, Variable

Lines = list[str]

EXCEPTIONS = ["NullPointerException", "IndexOutOfBoundsException", "ClassCastException", "ArithmeticException",
              "ArrayStoreException", "NegativeArraySizeException", "IllegalStateException"]
LONG_LOOP_TRIPS = 3000  # Enough to enter compiled code in the middle of a loop.


def declaration(scope: Scope, java_type: str) -> tuple[Variable, str]:
    is_final = scope.chance(0.25)
    variable = Variable(scope.new_name("v"), java_type, is_assignable=not is_final, is_capturable=is_final)
    return variable, f"{java_type} {variable.name} = {expand(scope, java_type)};"


def block(scope: Scope, size: int, declared_types: tuple[str, ...] = ()) -> Lines:
    """It opens with variables of those types, and ends by adding its variables to the checksum."""
    lines: Lines = []
    outer_count = len(scope.variables)
    pending = list(declared_types)
    while pending or size > 0:
        if pending or scope.chance(0.15):
            variable, line = declaration(scope, pending.pop(0) if pending else scope.random.choice(scope.theme))
            scope = scope.adding(variable)
            lines.append(line)
        elif size > 1 and scope.chance(0.5):
            share = scope.random.randint(2, min(size, 7))
            lines += compound(scope, share - 1)
            size -= share
        else:
            lines.append(simple(scope))
            size -= 1
    return lines + [fold(scope, variable) for variable in scope.variables[outer_count:]]


def simple(scope: Scope) -> str:
    if scope.loop_labels and scope.chance(0.2):
        jump = scope.random.choice(["break", "continue"])
        return fill(scope, f"if (<boolean>) {jump} {scope.random.choice(scope.loop_labels)};")
    if scope.chance(0.05):
        return f"if ({expand(scope, 'rare')}) {{ {leave(early_result(scope))} }}"
    if scope.chance(0.1):
        return fold(scope, scope.random.choice(scope.variables))
    return expand(scope, "statement")


def early_result(scope: Scope) -> str:
    objects = [variable.name for variable in scope.variables if variable.java_type in REFERENCES]
    return scope.random.choice(objects) if objects and scope.result == "Object" else expand(scope, scope.result)


def leave(result: str) -> str:
    return f"trace = trace * 31 + h; return {result};"


def compound(scope: Scope, size: int) -> Lines:
    makers: list[tuple[int, Callable[[Scope, int], Lines]]] = [(3, branch), (1, switch), (3, attempt)]
    if scope.trips >= 3:
        makers.append((4, counted_loop))
        if variables_of(scope, ARRAYS):
            makers.append((3, array_loop))
    if variables_of(scope, LOCKABLES):
        makers.append((3, locked))
    [maker] = scope.random.choices([maker for _, maker in makers], [weight for weight, _ in makers])
    return maker(scope, size)


def variables_of(scope: Scope, java_types: list[str]) -> list[Variable]:
    return [variable for variable in scope.variables if variable.java_type in java_types]


def branch(scope: Scope, size: int) -> Lines:
    opening = fill(scope, "if (<rare>) {" if scope.chance(0.3) else "if (<boolean>) {")
    if size == 1 or scope.chance(0.4):
        return [opening, *block(scope, size), "}"]
    return [opening, *block(scope, size // 2), "} else {", *block(scope, size - size // 2), "}"]


def switch(scope: Scope, size: int) -> Lines:
    spacing = scope.random.choice([1, 1, 1000])  # A table, or a search.
    keys = scope.random.sample(range(-2, 8), min(size + 1, 5))
    labels = [f"case {key * spacing}" for key in keys]
    if scope.chance(0.6):
        labels[scope.random.randrange(len(labels))] = "default"
    lines = [fill(scope, f"switch (<int> % 8 * {spacing}) {{")]
    for label in labels:
        ending = ["break;"] if scope.chance(0.75) else []
        lines += [f"{label}: {{", *block(scope, max(size // len(labels), 1)), *ending, "}"]
    return lines + ["}"]


def attempt(scope: Scope, size: int) -> Lines:
    catches_all = scope.chance(0.7)
    inside = replace(scope, is_caught=scope.is_caught or catches_all)
    lines = ["try {", *block(inside, size - size // 2), expand(inside, "fault"), *block(inside, size // 2)]
    if scope.chance(0.4):
        name = scope.new_name("e")
        cell = Variable(f"{name}.cell", "Cell", is_assignable=False)
        lines += [f"}} catch (Thrown {name}) {{", fold(scope, cell), *block(scope.adding(cell), 1)]
    caught = scope.random.sample(EXCEPTIONS, scope.random.randint(0, 2))
    if catches_all:
        caught.append("RuntimeException")
    for number, exception in enumerate(caught):
        lines += [f"}} catch ({exception} {scope.new_name('e')}) {{", f"h = h * 31 + {number + 1};"]
        lines += block(scope, scope.random.randint(0, 1))
    if not caught or scope.chance(0.3):
        lines += ["} finally {", "trace += h;", expand(scope, "statement")]
    return lines + ["}"]


def locked(scope: Scope, size: int) -> Lines:
    lockables = variables_of(scope, LOCKABLES)
    lock, probed = scope.random.choice(lockables), scope.random.choice(lockables)
    body = locked(scope, size) if scope.chance(0.3) else block(scope, size)
    if scope.chance(0.6):
        probe = f"if (<rare>) h += (Thread.holdsLock({lock.name}) ? 1 : 2) + (Thread.holdsLock({probed.name}) ? 4 : 8);"
        body.append(fill(scope, probe))
    return [f"synchronized ({lock.name}) {{", *body, "}"]


def loop(scope: Scope, header: str, counter: Variable, trips: int, size: int, first_line: str = "") -> Lines:
    label = scope.new_name("loop")
    inside = replace(scope.adding(counter), loop_labels=(*scope.loop_labels, label), trips=scope.trips // trips)
    opening = [fill(inside, first_line)] if first_line else []
    return [f"{label}: for ({header}) {{", *opening, *block(inside, size), "}"]


def counted_loop(scope: Scope, size: int) -> Lines:
    java_type, box = ("long", "Long") if scope.chance(0.2) else ("int", "Integer")
    counter = Variable(scope.new_name("i"), java_type, is_assignable=False)
    limit = scope.new_name("limit")
    trips = scope.random.randint(2, min(scope.trips, 12))
    stride = scope.random.choice([1, 1, 1, 2, 3, 7])
    span = trips * stride
    spans = [str(span), fill(scope, f"(<int> >>> 1) % {span + 1}")]
    low = scope.random.choice(["0", "0", "1", "-3", f"{box}.MIN_VALUE + {stride}",
                               f"{box}.MAX_VALUE - {span + stride}"])  # The last step just fails to overflow.
    if low == "0" and scope.result == "Object" and not scope.loop_labels:
        spans.append(f"(n == {scope.random.randrange(WARM_CALLS, CALLS)} ? {LONG_LOOP_TRIPS} : {span})")
    high = f"{low} + {scope.random.choice(spans)}"
    start, end, comparison, step = (low, high, "<", "+=") if scope.chance(0.6) else (high, low, ">", "-=")
    comparison += scope.random.choice(["", "="])
    bound, advance = f"(long) {limit}" if scope.chance(0.1) else limit, f"{counter.name} {step} {stride}"
    rests = [f"{counter.name} {comparison} {bound}; {advance}"] * 4 + [f"({advance}) {comparison} {bound};"]
    if stride == 1:
        rests.append(f"{counter.name} != {bound}; {advance}")
    header = f"{java_type} {counter.name} = {start}, {limit} = {end}; {scope.random.choice(rests)}"
    return loop(scope, header, counter, trips, size)


def array_loop(scope: Scope, size: int) -> Lines:
    """The counter is the index, so range checks can leave the loop. Some loops overrun their array at times."""
    array = scope.random.choice(variables_of(scope, ARRAYS))
    element = array.java_type.removesuffix("[]")
    trips = 8
    if scope.chance(0.2):
        item = Variable(scope.new_name("item"), element)
        return loop(scope, f"{element} {item.name} : {array.name}", item, trips, size, fold(scope, item))
    index = scope.new_name("i")
    margin = scope.new_name("margin")
    overrun = fill(scope, "<hazard> ? 1 : 0") if scope.chance(0.4) else "0"
    header, subscript = scope.random.choice([
        (f"{index} = 0; {index} < {array.name}.length + {margin}; {index}++", index),
        (f"{index} = 1; {index} < {array.name}.length; {index} += 2", f"{index} - 1 - {margin}"),
        (f"{index} = {array.name}.length - 1; {index} >= -{margin}; {index}--", index),
        (f"{index} = 0; {index} < {array.name}.length / 2; {index}++", f"2 * {index} + 1 + {margin}"),
    ])
    place = f"{array.name}[{subscript}]"
    accesses = [f"{place} = <{element}>;", fold(scope, Variable(place, element))]
    if element in NUMBERS:
        accesses.append(f"{place} <arithmetic>= <{element}>;")
    counter = Variable(index, "int", is_assignable=False)
    body_size = scope.random.choice([0, size])  # A bare loop can be vectorized.
    return loop(scope, f"int {margin} = {overrun}, {header}", counter, trips, body_size, scope.random.choice(accesses))
