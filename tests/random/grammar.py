#!/usr/bin/env python3
"""Weighted templates for expressions and for statements that hold no block. expander.py fills their holes.

An expression has exactly its type. Every array has at least three elements. Only a <hazard> brings a null, a bad
index or a bad cast, so most calls run to their end.
"""
from collections import defaultdict

from java_types import (ARRAYS, BOXES, COMPILED_PREFIX, DATA, LOCKABLES, NARROWS, NUMBERS, PRIMITIVE_ARRAYS,
                        PRIMITIVES, REALS, REFERENCES, SHAPE_CLASSES, WHOLES, shared_field)

Rules = dict[str, list[tuple[float, str]]]

RULES: Rules = defaultdict(list)
LEAVES: Rules = defaultdict(list)  # For when the depth is used up. They have no cycle.

CONSTANTS = {
    "int": "0 1 2 3 7 10 31 32 33 127 128 255 1000 65535 65536 (-1) (-2) (-7) (-128) (-129) 0x55555555 0x40000000 "
           "Integer.MIN_VALUE Integer.MAX_VALUE",
    "long": "0L 1L 2L 3L 10L 63L 64L 127L 128L (-1L) (-5L) (-129L) 0x7fffffffL 0x80000000L 0xffffffffL 0x100000000L "
            "0x123456789abcdefL Long.MIN_VALUE Long.MAX_VALUE",
    "float": "0f (-0f) 1f (-1f) 2f 0.5f 0.1f 3f 0x1p24f 0x1p31f (-0x1p63f) Float.NaN Float.MIN_VALUE Float.MAX_VALUE "
             "Float.POSITIVE_INFINITY Float.NEGATIVE_INFINITY",
    "double": "0d (-0d) 1d (-1d) 2d 0.5 0.1 3d 0x1p53 0x1p31 (-0x1p63) Double.NaN Double.MIN_VALUE Double.MAX_VALUE "
              "Double.POSITIVE_INFINITY Double.NEGATIVE_INFINITY",
    "byte": "((byte)0) ((byte)1) ((byte)-1) Byte.MIN_VALUE Byte.MAX_VALUE",
    "short": "((short)0) ((short)255) ((short)-1) Short.MIN_VALUE Short.MAX_VALUE",
    "char": "'a' ((char)0) ((char)255) ((char)256) ((char)0x8000) Character.MAX_VALUE",
    "boolean": "true false",
}
CELL_FIELDS = {number: number[0] for number in NUMBERS}


def rule(symbol: str, weight: float, *templates: str) -> None:
    """Each template gets that weight."""
    RULES[symbol] += [(weight, template) for template in templates]


def leaf(symbol: str, weight: float, *templates: str) -> None:
    LEAVES[symbol] += [(weight, template) for template in templates]
    rule(symbol, weight, *templates)


def words(symbol: str, text: str) -> None:
    leaf(symbol, 1, *text.split())


def add_operators() -> None:
    words("arithmetic", "+ - *")
    words("bitwise", "& | ^")
    words("shift", "<< >> >>>")
    words("division", "/ %")
    words("equality", "== !=")
    words("comparison", "== != < <= > >=")
    words("logical", "&& || & | ^")
    words("slot", "0 1 2")


def add_any_type() -> None:
    for kind in PRIMITIVES + REFERENCES:
        leaf(kind, 8, f"<{kind} var>")
        rule(kind, 2, f"(<boolean> ? <{kind}> : <{kind}>)", f"<{kind} call>")
        rule(kind, 0.5, f"(<rare> ? <{kind}> : <{kind}>)")
        rule("statement", 2 if kind in PRIMITIVES else 4, f"<{kind} target> = <{kind}>;")
        rule("statement", 1, f"<{kind} call>;")
        if kind != "Object":
            rule(kind, 0.5, shared_field(kind))
    for kind in PRIMITIVES:
        words(f"{kind} constant", CONSTANTS[kind])
        leaf(kind, 3, f"<{kind} constant>")
        rule("statement", 0.2, f"{shared_field(kind)} = <{kind}>;")


def add_numbers() -> None:
    for kind in WHOLES + REALS:
        rule(kind, 8, f"(<{kind}> <arithmetic> <{kind}>)")
        rule(kind, 0.7, f"(-<{kind}>)", f"Math.abs(<{kind}>)", f"Math.min(<{kind}>, <{kind}>)",
             f"Math.max(<{kind}>, <{kind}>)")
        rule(kind, 0.7, *(f"(({kind}) <{source}>)" for source in NUMBERS if source != kind))
        rule("boolean", 3 if kind in WHOLES else 1.5, f"(<{kind}> <comparison> <{kind}>)")
        rule("int", 0.3, f"{'Integer' if kind == 'int' else kind.title()}.compare(<{kind}>, <{kind}>)")
    for kind in WHOLES:
        rule(kind, 3, f"(<{kind}> <bitwise> <{kind}>)", f"(<{kind}> <shift> <int>)")
        rule(kind, 1, f"(~<{kind}>)", f"(<{kind}> <division> (<{kind}> | 1))", f"(<{kind}> <division> <divisor>)")
        rule(kind, 0.5, f"(<{kind}> <division> (<hazard> ? <{kind}> & 1 : <divisor>))", f"(<{kind} target>++)")
        rule("statement", 1, f"<{kind} target> <bitwise>= <{kind}>;", f"<{kind} target> <shift>= <int>;")
    for kind in REALS:
        rule(kind, 3, f"(<{kind}> / <{kind}>)")
        rule(kind, 0.5, f"(<{kind}> % <{kind}>)")
    for kind in NARROWS:
        leaf(kind, 3, f"(({kind}) <int>)")
        rule(kind, 1, f"(({kind}) <long>)", f"(({kind}) <float>)", f"(({kind}) <double>)", f"(--<{kind} target>)")
        rule("statement", 1, f"<{kind} target> <shift>= <int>;")
    for kind in NUMBERS:
        rule("statement", 2, f"<{kind} target> <arithmetic>= <{kind}>;")
    words("divisor", "1 2 3 7 8 10 641 65536 (-1) (-3) (-4) Integer.MIN_VALUE Integer.MAX_VALUE")
    leaf("int", 2, "n")
    rule("double", 0.5, "Math.sqrt(<double>)")
    leaf("boolean", 6, "((<int> & 3) == 0)", "(<int> <comparison> <int>)")
    rule("boolean", 2, "(!<boolean>)", "(<boolean> <logical> <boolean>)", "<rare>")


def add_arrays() -> None:
    for array in ARRAYS:
        element = array.removesuffix("[]")
        chosen = f"<{array} var#1>"
        places = [f"<{array} var>[<slot>]", f"{chosen}[(<int> >>> 1) % {chosen}.length]"]
        leaf(array, 4, f"(new {array} {{<{element}>, <{element}>, <{element}>}})")
        rule(array, 2, f"<{array} var>.clone()")
        leaf(element, 4, places[0])
        rule(element, 2, places[1])
        rule(element, 0.5, f"<{array} var>[<hazard> ? <int> : <slot>]")
        rule("int", 0.5, f"<{array} var>.length")
        rule("statement", 3, *(f"{place} = <{element}>;" for place in places))
        rule("statement", 1, f"System.arraycopy(<{array} var>, <int> & 1, <{array} var>, <int> & 1, 2);",
             f"System.arraycopy({chosen}, 0, {chosen}, 1, {chosen}.length - 1);",
             f"System.arraycopy(<{array}>, 0, <{array} var>, 0, 3);")
        rule("fault", 1, f"<{array} var>[<hazard> ? <int> : <slot>] = <{element}>;",
             f"System.arraycopy(<{array} var>, <hazard> ? <int> : 0, <{array} var>, 0, 3);")
        if element in NUMBERS:
            rule("statement", 2, f"<{array} var>[<slot>] <arithmetic>= <{element}>;")
    for array in PRIMITIVE_ARRAYS:
        element = array.removesuffix("[]")
        rule(array, 2, f"(new {element}[3 + <slot>])", f"(new {element}[3 + (<int> & 31)])")
        rule(array, 0.3, f"(new {element}[<hazard> ? -1 : 4])")
    rule("fault", 1, "((Object[]) <Cell[] var>)[<slot>] = <hazard> ? <Point> : <Cell>;")


def add_objects() -> None:
    leaf("Cell", 3, "new Cell(<int>)", "new Cell(<int>, <long>, <double>)")
    rule("Cell", 2, "<Cell>.nextOrThis()", "new Cell(<int>).link(<Cell>)")
    rule("Cell", 5, "<Holder var>.cell")
    leaf("Point", 5, "new Point(<int>, <long>)")
    rule("Point", 5, "<Point>.plus(<Point>)", "<Holder var>.point")
    leaf("Holder", 5, "new Holder(<Cell>, <Point>, <int[]>)")
    rule("int[]", 4, "<Holder var>.ints")
    for kind, field in CELL_FIELDS.items():
        leaf(kind, 3, f"<Cell var>.{field}")
        rule(kind, 0.5, f"<Cell>.{field}")
        rule("statement", 1, f"<Cell var>.{field} = <{kind}>;", f"<Cell var>.{field} += <{kind}>;")
    leaf("int", 3, "<Point var>.x", "<Holder var>.cell.i", "<Holder var>.ints[<slot>]")
    leaf("long", 3, "<Point var>.y()", "<Holder var>.point.y")
    rule("int", 1.5, "<Cell var>.add(<int>)", "<Cell var>.nextOrThis().i")
    rule("statement", 3, "<Cell var>.next = <Cell>;", "<Cell var>.nextOrThis().i += <int>;", "<Cell var>.add(<int>);",
         "<Holder var>.cell = <Cell>;", "<Holder var>.cell.i ^= <int>;", "<Holder var>.ints = <int[]>;",
         "<Holder var>.ints[<slot>] += <int>;", "<Holder var>.box = <Integer>;", "<Cell[] var>[<slot>].l += <long>;",
         "<Point target#1> = <Point target#1>.plus(<Point>);", "<Cell target#1> = new Cell(<Cell target#1>.i + 1);")


def add_identities() -> None:
    leaf("Object", 1, "((Object) <Cell>)", "((Object) <Point>)", "((Object) <Integer>)", "((Object) <int[]>)")
    for kind in DATA:
        rule("boolean", 3, f"(<{kind} var> <equality> <{kind}>)")
        rule("boolean", 0.5, f"(<{kind} var> == escaped)")
        rule(kind, 0.3, f"(<hazard> ? null : <{kind}>)")
        rule("Object", 1, f"((Object) <{kind} var>)")
        rule("statement", 1, f"h = h * 31 + (<{kind} var> == <{kind}> ? 1 : 2);")
    for kind in ["Cell", "Point", "Integer", "int[]"]:
        rule("boolean", 1, f"(<Object var> instanceof {kind})")
        rule(kind, 3, f"(<Object var#1> instanceof {kind} ? ({kind}) <Object var#1> : <{kind}>)")
        rule(kind, 0.4, f"(({kind}) (<hazard> ? <Object> : (Object) <{kind}>))")
    for kind in LOCKABLES:
        rule("statement", 1, f"if (<rare>) h += Thread.holdsLock(<{kind} var>) ? 3 : 5;")


def add_escapes() -> None:
    for kind in DATA + ["Shape", "IntUnaryOperator"]:
        rule("statement", 1.5, f"if (<rare>) {shared_field(kind)} = <{kind} var>;",
             f"if (<rare>) publish(<{kind} var>);", f"if (<rare>) h += digest(<{kind} var>, 4);")
    # After an escape, a write by one name must be seen by the other.
    rule("statement", 2, "if (<rare>) { sharedCell = <Cell var>; sharedCell.i++; }",
         "if (<rare>) { sharedInts = <int[] var>; sharedInts[<slot>]--; }",
         "if (<rare>) { sharedHolder = <Holder var>; sharedHolder.cell.l++; }",
         "if (<rare>) escaped = <Object var>;")


def add_library_classes() -> None:
    for box, kind in zip(BOXES, WHOLES):
        leaf(box, 2, f"{box}.valueOf(<{kind}>)", f"{box}.valueOf(<{kind}> % 200)")
        rule(box, 3, f"(({box}) (<{box} var> + 1))", f"{box}.valueOf(<{box} var>.{kind}Value())")
        leaf(kind, 4, f"(({kind}) <{box} var>)")
        rule("boolean", 2, f"<{box} var>.equals(<{box}>)")
        rule("boolean", 0.3, f"({box}.valueOf(<{kind} var#1>) == {box}.valueOf(<{kind} var#1>))")
        rule("statement", 3, f"<{box} target> += <{kind}>;", f"<{box} target>++;")
    rule("Integer", 4, "<Holder var>.box")
    leaf("StringBuilder", 4, "new StringBuilder()", 'new StringBuilder("text")')
    for kind in ["int", "long", "char", "boolean"]:
        rule("StringBuilder", 1.5, f"<StringBuilder>.append(<{kind}>)")
        rule("statement", 2, f"<StringBuilder var>.append(<{kind}>);")
    rule("int", 2, "<StringBuilder var>.length()")
    rule("char", 4, "<StringBuilder var>.append('x').charAt(<hazard> ? <int> : 0)")
    rule("statement", 2, "<StringBuilder var>.setLength(<slot>);")


def add_calls() -> None:
    shapes = [f"((Shape) new {COMPILED_PREFIX}Shape{number}(<int>))" for number in range(SHAPE_CLASSES)]
    leaf("Shape", 1, *shapes)
    rule("Shape", 3, "shape(n % (2 + <slot>), <int>)", "shape(<rare> ? <int> & 3 : <slot>, <int>)")
    leaf("IntUnaryOperator", 5, "<lambda>")
    calls = {"int": ["<Shape var>.apply(n, <int>, <Cell>)", "<IntUnaryOperator var>.applyAsInt(<int>)"],
             "long": ["((Base) <Shape var>).weight(n, <long>)"]}
    for kind, templates in calls.items():
        rule(kind, 6, *templates)
        rule("statement", 8, *(f"h = h * 31 + {template};" for template in templates))


def add_faults() -> None:
    rule("fault", 3, "if (<hazard>) throw new Thrown(<Cell>);")
    rule("fault", 1, "if (<hazard>) throw new IllegalStateException();", "h += <int> / (<hazard> ? 0 : <divisor>);",
         "h += <long> % (<hazard> ? 0 : <divisor>);", "(<hazard> ? null : <Cell>).i = <int>;",
         "h += ((Point) (<hazard> ? <Object> : (Object) <Point>)).x;")
    rule("statement", 2, "<fault>")


def add_checksums() -> None:
    """`fold T` is what the checksum takes of a value, which stands at the @. Most forms let nothing escape."""
    for kind in WHOLES + NARROWS + BOXES:
        leaf(f"fold {kind}", 1, "@")
    leaf("fold float", 1, "Float.floatToIntBits(@)")
    leaf("fold double", 1, "Double.doubleToLongBits(@)")
    leaf("fold boolean", 1, "(@ ? 1 : 2)")
    for element in PRIMITIVES:
        [(_, fold)] = LEAVES[f"fold {element}"]
        leaf(f"fold {element}[]", 1, " + 7L * ".join(fold.replace("@", f"@[{slot}]") for slot in range(3)),
             "Arrays.hashCode(@)")
    leaf("fold Cell", 1, "@.i + 3 * @.l + @.nextOrThis().i",
         "@.i + @.l + @.b + @.s + @.c + Float.floatToIntBits(@.f) + Double.doubleToLongBits(@.d)")
    leaf("fold Cell[]", 1, "@[0].i + @[1].l + 3 * @[2].i")
    leaf("fold Point", 1, "@.x + 3 * @.y")
    leaf("fold Holder", 1, "@.cell.i + @.cell.l + @.point.y + @.ints[<slot>] + @.box")
    leaf("fold StringBuilder", 1, "@.length()", "@.toString().hashCode()")
    leaf("fold Shape", 1, "((Base) @).weight(n, 1)")
    leaf("fold IntUnaryOperator", 1, "@.applyAsInt(n)")
    leaf("fold Object", 1, "(@ instanceof Cell ? ((Cell) @).i : @ instanceof Point ? 1 : 2)")


for add_rules in (add_operators, add_any_type, add_numbers, add_arrays, add_objects, add_identities, add_escapes,
                  add_library_classes, add_calls, add_faults, add_checksums):
    add_rules()
