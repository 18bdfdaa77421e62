#!/usr/bin/env python3
"""The types that programs use. Program.java.in defines the classes."""

WHOLES = ["int", "long"]
REALS = ["float", "double"]
NARROWS = ["byte", "short", "char"]
NUMBERS = WHOLES + REALS + NARROWS
PRIMITIVES = NUMBERS + ["boolean"]

PRIMITIVE_ARRAYS = [f"{element}[]" for element in PRIMITIVES]
ARRAYS = PRIMITIVE_ARRAYS + ["Cell[]"]
LOCKABLES = ["Cell", "Point", "Holder", "int[]"]
BOXES = ["Integer", "Long"]
DATA = ["Cell", "Point", "Holder", "StringBuilder"] + BOXES + ARRAYS
CALLABLES = ["Shape", "IntUnaryOperator"]  # Their methods never use one, so nothing recurses.
REFERENCES = DATA + CALLABLES + ["Object"]

SHAPE_CLASSES = 4
COMPILED_PREFIX = "UnderTest"  # Starts the name of each class with generated methods.


def shared_field(java_type: str) -> str:
    """The static field of that type."""
    return "shared" + java_type[0].upper() + java_type[1:].replace("[]", "s") + ("Box" if java_type in BOXES else "")
