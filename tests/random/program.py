#!/usr/bin/env python3
"""Makes a whole program from a seed. As a command, it prints the program of that seed."""
import argparse
import itertools
from dataclasses import replace
from pathlib import Path
from random import Random
from string import Template

from blocks import Lines, block, leave
from expander import expand, fold
from java_types import (ARRAYS, BOXES, CALLABLES, COMPILED_PREFIX, DATA, PRIMITIVES, SHAPE_CLASSES, WHOLES,
                        shared_field)
from scope import CALLS, Helper, Scope, Variable

TEST_COUNT = 4
HELPER_COUNT = 3
TEST_PARAMETERS = [Variable("a", "int"), Variable("b", "long"), Variable("c", "float"), Variable("d", "double")]
SHARED_TYPES = PRIMITIVES + DATA + CALLABLES
OBJECT_TYPES = ["Cell"] * 5 + ["Point", "Holder", "int[]"] * 2 + ["Cell[]", "Object", "StringBuilder"] + BOXES


def class_name(seed: int) -> str:
    return f"Seed{seed}"


def test_names() -> list[str]:
    return [f"test{number}" for number in range(TEST_COUNT)]


def method(scope: Scope, opening: str, parameters: list[Variable], size: int, declared: tuple[str, ...] = ()) -> Lines:
    scope = scope.adding(*parameters)
    signature = ", ".join(["int n", *(f"{parameter.java_type} {parameter.name}" for parameter in parameters)])
    body = block(scope, size, declared)
    folds = [fold(scope, parameter) for parameter in parameters]
    result = "null" if scope.result == "Object" else expand(scope, scope.result)
    return [f"{opening}({signature}) {{", "long h = 0;", *body, *folds, leave(result), "}", ""]


def shape_class(scope: Scope, number: int) -> Lines:
    name = f"{COMPILED_PREFIX}Shape{number}"
    scope = replace(scope.adding(Variable("size", "int")), theme=("int", "Cell", "Point"))
    lines = [f"static class {name} extends Base {{", f"{name}(int size) {{ super(size); }}", ""]
    parameters = [Variable("x", "int"), Variable("cell", "Cell")]
    lines += method(replace(scope, result="int"), "public int apply", parameters, scope.random.randint(0, 1))
    if scope.chance(0.4):
        lines += method(replace(scope, result="long"), "long weight", [Variable("x", "long")], 0)
    return lines + ["}", ""]


def shape_factory() -> Lines:
    cases = [f"if (kind == {number}) return new {COMPILED_PREFIX}Shape{number}(size);"
             for number in range(SHAPE_CLASSES)]
    return ["static Shape shape(int kind, int size) {", *cases, "throw new AssertionError(kind);", "}", ""]


def helper_method(scope: Scope) -> tuple[Helper, Lines]:
    types = [kind for kind in OBJECT_TYPES if kind != "Object"] + WHOLES * 4 + ["double"]
    helper = Helper(scope.new_name("helper"), scope.random.choice(types), scope.random.choices(types, k=2))
    parameters = [Variable(scope.new_name("p"), java_type) for java_type in helper.parameters]
    inside = replace(scope, theme=(helper.result, *helper.parameters), result=helper.result, trips=3)
    return helper, method(inside, f"static {helper.result} {helper.name}", parameters, scope.random.randint(1, 3))


def test_theme(random: Random) -> list[str]:
    """Most methods are mainly about objects; the others about numbers, arrays or calls."""
    [main_types] = random.choices([OBJECT_TYPES, PRIMITIVES, ARRAYS, CALLABLES + ["Cell"]], [6, 1, 2, 2])
    return random.choices(main_types, k=random.randint(2, 4)) + [random.choice(SHARED_TYPES)]


def test_method(scope: Scope, name: str) -> Lines:
    theme = tuple(test_theme(scope.random))
    inside = replace(scope, theme=theme, trips=48)
    return method(inside, f"static Object {name}", TEST_PARAMETERS, scope.random.randint(5, 12), theme)


def generated_classes(scope: Scope) -> Lines:
    lines = [f"static class {COMPILED_PREFIX} {{"]
    caller = scope
    for _ in range(HELPER_COUNT):
        helper, text = helper_method(caller)
        caller = replace(caller, helpers=(*caller.helpers, helper))
        lines += text
    for name in test_names():
        lines += test_method(caller, name)
    lines += ["}", ""]
    for number in range(SHAPE_CLASSES):
        lines += shape_class(scope, number)
    return lines + shape_factory()


def initial_value(scope: Scope, java_type: str) -> str:
    """It cannot throw, and loads only the first kind of shape."""
    fixed = {"Shape": "shape(0, 1)", "IntUnaryOperator": "x -> x + 1"}
    return fixed.get(java_type) or expand(scope, java_type, depth=0)


def indented(lines: Lines, level: int) -> str:
    result = []
    for line in lines:
        level -= line.startswith("}")
        result.append("    " * level + line if line else "")
        level += line.endswith("{")
    return "\n".join(result).rstrip()


def source(seed: int) -> str:
    scope = Scope(Random(seed), itertools.count())
    resets = [f"{shared_field(kind)} = {initial_value(scope, kind)};" for kind in SHARED_TYPES]
    cases = [f"case {number} -> {COMPILED_PREFIX}.{name}(n, a, b, c, d);" for number, name in enumerate(test_names())]
    return Template(Path(__file__).with_name("Program.java.in").read_text("utf-8")).substitute(
        seed=seed,
        name=class_name(seed),
        calls=CALLS,
        test_count=TEST_COUNT,
        generated=indented(generated_classes(scope), 1),
        shared_fields=indented([f"static {kind} {shared_field(kind)};" for kind in SHARED_TYPES], 1),
        shared_resets=indented(resets, 2),
        shared_names=", ".join(shared_field(kind) for kind in SHARED_TYPES),
        test_cases=indented(cases, 4))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print the random program of a seed.")
    parser.add_argument("seed", type=int)
    print(source(parser.parse_args().seed), end="")
