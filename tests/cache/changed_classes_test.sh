#!/bin/bash
# Code is not used once its class, an inlined callee or a layout has changed, in a jar that looks the same.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

pack() {
    "$checkout/tests/cache/edit.py" "$1" "$programs" app.jar
    looks=${looks:-$(stat --format '%s %Y' app.jar)}
    [[ $(stat --format '%s %Y' app.jar) == "$looks" ]] || fail "the jar looks different"
}

pack original
run "[3333000, 1111000, 5000]" -cp app.jar Editions
run "[3333000, 1111000, 5000]" -cp app.jar Editions
for method in own inlining reading; do
    expect_cached "Editions::$method"
done

pack callee
run "[3333000, 2222000, 5000]" -cp app.jar Editions
expect_compiled Editions::inlining
expect_cached Editions::own

pack layout
run "[3333000, 1111000, 5000]" -cp app.jar Editions
expect_compiled Editions::reading
expect_cached Editions::own

pack own
run "[4444000, 1111000, 5000]" -cp app.jar Editions
expect_compiled Editions::own
