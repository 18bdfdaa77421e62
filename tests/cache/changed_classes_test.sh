#!/bin/bash
# Code is not used once its class, an inlined callee or a layout has changed, in a jar that looks the same.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

# pack SED_SCRIPT: app.jar holds that edition. Its name, size and time never change.
pack() {
    sed "$1" "$checkout/tests/cache/Editions.java" > Editions.java
    "$stock_jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d classes Editions.java
    "$stock_jdk/bin/jar" --create --no-compress --date 2020-01-01T00:00:00Z --file app.jar -C classes .
    touch --date 2020-01-01 app.jar
    looks=${looks:-$(stat --format '%s %Y' app.jar)}
    [[ $(stat --format '%s %Y' app.jar) == "$looks" ]] || fail "the jar looks different"
}

pack ""
run "[3333000, 1111000, 5000]" -cp app.jar Editions
run "[3333000, 1111000, 5000]" -cp app.jar Editions
for method in own inlining reading; do
    expect_cached "Editions::$method"
done

pack s/1111/2222/
run "[3333000, 2222000, 5000]" -cp app.jar Editions
expect_compiled Editions::inlining
expect_cached Editions::own

pack s/short/long/
run "[3333000, 1111000, 5000]" -cp app.jar Editions
expect_compiled Editions::reading
expect_cached Editions::own

pack s/3333/4444/
run "[4444000, 1111000, 5000]" -cp app.jar Editions
expect_compiled Editions::own
